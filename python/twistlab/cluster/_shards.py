"""What a worker makes of one shard, and the columns of its rows."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from .._errors import InputError, TwistlabError
from .._native import Task, score_line
from .._rows import TASK_COLUMNS, task_row
from .._solve import Options, Solution, Start, try_each
from .._tasks import TaskSet
from ._inputs import Answered

Row = dict[str, Any]


class Layout(NamedTuple):
    """The type of each column; and the column that is the row's JSON line, if one is."""

    columns: Mapping[str, str]
    line: str | None = None


TASKS = Layout(TASK_COLUMNS, line="task")
SOLUTIONS = Layout(
    {
        "solution": "string",
        "length": "int64",
        "metric": "string",
        "optimal": "bool",
        "lower_bound": "int64",
        "error": "string",
    }
)
SCORES = Layout(
    {
        "id": "string",
        "correct": "bool",
        "score": "double",
        "reason": "string",
        "mistake": "string",
        "detail": "string",
        "stickers": "double",
        "first_wrong_step": "int64",
        "length": "uint64",
        "shortest": "bool",
    }
)


def generate(tasks: TaskSet, threads: int) -> list[Row]:
    """Make the tasks."""
    return [task_row(task) for task in tasks._make(threads)]


def solve(options: Options, starts: list[Start], threads: int) -> list[Row]:
    """Solve each start, or say why not."""
    return [_solution_row(result) for result in try_each(starts, options, threads)]


def score(tasks: list[Answered], threads: int) -> list[Row]:
    """Score each response, and each task that has none. That is too quick to repay threads."""
    rows = []
    for (place, line), responses in tasks:
        with _within(place):
            task = Task(line)
        if not responses:
            rows.append({"id": task.id, **json.loads(score_line(task, None))})
        for response_place, response in responses:
            with _within(response_place):
                rows.append({"id": task.id, **json.loads(score_line(task, response))})
    return rows


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _solution_row(result: Solution | TwistlabError) -> Row:
    if isinstance(result, TwistlabError):
        return {"error": str(result).splitlines()[0].removeprefix("line 1, ")}
    row = {"solution": str(result), "length": result.length, "metric": result.metric, "optimal": result.optimal}
    return row if result.optimal else {**row, "lower_bound": result.lower_bound}
