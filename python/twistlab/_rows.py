"""A task as a row of a table, the same in a dataset and in a Parquet file."""

from typing import Any

from ._native import Task

# The names are those that both Arrow and datasets know. A state's JSON has another shape on each puzzle, so it stays
# inside `task`, which is the task's whole line.
TASK_COLUMNS = {
    "id": "string",
    "kind": "string",
    "puzzle": "string",
    "distance": "int64",
    "exact": "bool",
    "prompt": "string",
    "answer": "string",
    "task": "string",
}


def task_row(task: Task) -> dict[str, Any]:
    """Give the value of each column."""
    fields = task.id, task.kind, task.puzzle.name, task.distance, task.exact, task.prompt, task.answer, task.to_json()
    return dict(zip(TASK_COLUMNS, fields, strict=True))
