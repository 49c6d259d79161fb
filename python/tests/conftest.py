import doctest
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import twistlab

ROOT = Path(__file__).parents[2]

# The Rust tests keep their tables there too, so they are built once.
os.environ.setdefault("TWISTLAB_CACHE", str(ROOT / "target/tmp/tables"))
os.environ.pop("TWISTLAB_NOTATION", None)


@pytest.fixture(scope="session")
def command():
    """Runs the `twistlab` command that the package installed, and gives what it printed."""

    def run(*words, status=0):
        ran = subprocess.run(
            [Path(sys.executable).with_name("twistlab"), *map(str, words)], capture_output=True, text=True, check=False
        )
        assert ran.returncode == status, ran.stderr
        return ran.stdout if status == 0 else ran.stderr

    return run


@pytest.fixture(scope="session")
def answered(command, tmp_path_factory):
    """Tasks of each kind with good and bad replies, their files, and the scores that the command gives them."""
    tasks = [task for kind in ["move", "sequence", "path"] for task in twistlab.TaskSet(kind, distance=(2, 4))[:10]]
    pairs = []
    for number, task in enumerate(tasks):
        replies = [
            f"Let me think.\n<answer>{task.answer}</answer>",
            f"<answer>{tasks[number - 1].answer}</answer>",
            "<answer>{}</answer>".format(task.answer.replace('"W"', '"Y"', 1).removesuffix("'")),
            "I don\N{RIGHT SINGLE QUOTATION MARK}t know.",
            "",
        ]
        pairs.append((task, replies[number % len(replies)]))
    folder = tmp_path_factory.mktemp("answered")
    files = folder / "tasks.jsonl", folder / "responses.jsonl"
    files[0].write_text("".join(f"{task.to_json()}\n" for task in tasks))
    files[1].write_text("".join(f"{json.dumps({'id': task.id, 'response': reply})}\n" for task, reply in pairs))
    printed = command("tasks", "score", *files)
    scores = [json.loads(line) for line in printed.splitlines()]
    return SimpleNamespace(tasks=tasks, pairs=pairs, files=files, printed=printed, scores=scores)


@pytest.fixture
def run_page(tmp_path, monkeypatch):
    """Runs the `pycon` blocks of a page as one doctest, in an empty folder."""

    def run(page, section=""):
        text = (ROOT / page).read_text(encoding="utf-8")
        if section:
            text = text.split(f"\n## {section}\n")[1].split("\n## ")[0]
        blocks = re.findall(r"^```pycon\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
        monkeypatch.chdir(tmp_path)
        test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
        failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
        assert attempted
        assert not failed

    return run
