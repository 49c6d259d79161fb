import runpy
import sys
from itertools import islice
from pathlib import Path

import pytest

from twistlab import InputError, Task, TaskSet, huggingface
from twistlab.huggingface import dataset, reward, stream


def test_the_page(run_page):
    run_page("docs/training.md", "Hugging Face datasets and TRL")


def test_a_stream_begins_as_the_dataset_does():
    tasks = TaskSet("path", distance=(2, 4))
    rows = dataset(tasks[:50]).to_list()
    assert list(islice(stream(tasks), 50)) == rows
    assert [Task(row["task"]) for row in rows] == list(tasks[:50])
    assert rows[4]["prompt"] == [{"role": "user", "content": tasks[4].prompt}]
    assert (rows[4]["distance"], rows[4]["answer"]) == (tasks[4].distance, tasks[4].answer)


def test_the_cache_tells_sets_apart():
    sets = [TaskSet("move")[:3], TaskSet("move")[1:4], TaskSet("move", seed=1)[:3], list(TaskSet("move", "skewb")[:3])]
    for tasks in sets:
        assert list(dataset(tasks, chat=False)["prompt"]) == [task.prompt for task in tasks]


def test_pictures_come_as_images():
    tasks = TaskSet("move", state="picture")
    for row in [dataset(tasks[:2])[0], next(iter(stream(tasks)))]:
        assert [image.format for image in row["images"]] == ["PNG"] * len(tasks[0].pictures())


def test_a_dataset_needs_an_end_and_a_task():
    with pytest.raises(InputError, match="endless"):
        dataset(TaskSet("move"))
    with pytest.raises(InputError, match="no tasks"):
        dataset([])


def test_rewards_are_the_scores_of_the_command(answered):
    lines = list(dataset(answered.tasks)["task"])
    forms = [
        lambda text: text,
        lambda text: [{"role": "assistant", "content": text}],
        lambda text: [
            {"role": "assistant", "content": [{"type": "text", "text": text}]},
            {"role": "tool", "content": "R"},
        ],
    ]
    for form in forms:
        rewards = reward(completions=[form(reply) for _, reply in answered.pairs], task=lines, prompts=None)
        assert rewards == [score["score"] for score in answered.scores]


def test_grpo_trains_with_the_example(tmp_path, monkeypatch):
    calls = []

    def watched(**arguments):
        calls.append((arguments["id"], reward(**arguments)))
        return calls[-1][1]

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["grpo.py", "1"])
    monkeypatch.setattr(huggingface, "reward", watched)
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/grpo.py"))
    ((ids, rewards),) = calls
    state = example["trainer"].state
    assert state.global_step == 1
    assert set(ids) <= {task.id for task in example["tasks"][:2000]}
    assert state.log_history[0]["reward"] == pytest.approx(sum(rewards) / 2)
