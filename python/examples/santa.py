"""Solve the puzzles of Kaggle's Santa 2023, or any others in its layout, and print a submission.

    python santa.py puzzles.csv puzzle_info.csv --time 3600 > submission.csv

Each core takes one puzzle at a time. All get a first answer, and the rest of the time is shared out by their lengths.
"""

from __future__ import annotations

import argparse
import csv
import json
import os
import re
import sys
import time
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

import twistlab

# The state of a 33×33×33 is one long field, and its moves a far longer one.
csv.field_size_limit(2**31 - 1)


@dataclass
class Problem:
    """A row of the puzzles' file, with the moves of its type."""

    id: str
    moves: dict[str, list[int]]
    start: list[str]
    goal: list[str]
    wildcards: int


def read_rows(path: Path) -> list[dict[str, str]]:
    """Give the rows of a CSV file by the names of their columns."""
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def read_problems(puzzles: Path, puzzle_info: Path) -> list[Problem]:
    """Join the two files. The moves are written as a Python dict, which is JSON but for its quotes."""
    types = {row["puzzle_type"]: json.loads(row["allowed_moves"].replace("'", '"')) for row in read_rows(puzzle_info)}
    problems = []
    for row in read_rows(puzzles):
        if row["puzzle_type"] not in types:
            sys.exit(f"puzzle {row['id']} is a {row['puzzle_type']}, which {puzzle_info} does not have")
        start, goal = row["initial_state"].split(";"), row["solution_state"].split(";")
        problems.append(Problem(row["id"], types[row["puzzle_type"]], start, goal, int(row["num_wildcards"])))
    return problems


def solve(problem: Problem, seconds: float | None = None) -> list[str]:
    """Give the moves of a solution as the competition writes them: `-r0` undoes `r0`."""
    started = time.monotonic()
    puzzle = twistlab.Puzzle.from_definition(json.dumps({"moves": problem.moves, "solved": problem.goal}))
    start = twistlab.State(problem.start, puzzle)
    left = None if seconds is None else max(seconds - (time.monotonic() - started), 0)
    solution = twistlab.solve(start, metric="qtm", time=left)

    # twistlab writes powers as in l3 and l3', or as in r0^3 and r0^-3 where a name ends in a digit.
    names = "|".join(sorted(map(re.escape, problem.moves), key=len, reverse=True))
    steps = []
    for name, minus, power, prime in re.findall(rf"({names})\^?(-?)(\d*)('?)", str(solution.moves)):
        steps += [f"-{name}" if minus or prime else name] * int(power or 1)
    return until_near_enough(problem, steps)


def until_near_enough(problem: Problem, steps: list[str]) -> list[str]:
    """Leave off the moves that come after the goal is met but for its wildcards."""
    if not problem.wildcards:
        return steps
    state = problem.start
    for count, step in enumerate(steps):
        if sum(label != wanted for label, wanted in zip(state, problem.goal, strict=True)) <= problem.wildcards:
            return steps[:count]
        sources = problem.moves[step.removeprefix("-")]
        if step.startswith("-"):
            state = [label for _, label in sorted(zip(sources, state, strict=True))]
        else:
            state = [state[source] for source in sources]
    return steps


def use_one_thread() -> None:
    """Two puzzles side by side gain more from two cores than one does."""
    twistlab.configure(threads=1)


def first_answers(problems: list[Problem], pool: Executor) -> dict[str, list[str]]:
    """Give the moves for each id, with no time spent on making them short."""
    answers = {}
    for problem, future in [(problem, pool.submit(solve, problem)) for problem in problems]:
        try:
            answers[problem.id] = future.result()
        except twistlab.TwistlabError as error:
            print(f"puzzle {problem.id} is left out: {error}", file=sys.stderr)
    return answers


def shorten(
    problems: list[Problem], answers: dict[str, list[str]], pool: Executor, cores: int, deadline: float
) -> None:
    """Solve each again, the longest first. Time that one leaves, or takes beyond its own, is shared among the rest."""
    waiting = sorted((it for it in problems if answers.get(it.id)), key=lambda it: len(answers[it.id]))
    running: dict[Future[list[str]], tuple[Problem, float]] = {}
    while True:
        while waiting and len(running) < cores and (now := time.monotonic()) < deadline:
            free = cores * (deadline - now) - sum(max(end - now, 0) for _, end in running.values())
            share = len(answers[waiting[-1].id]) / sum(len(answers[problem.id]) for problem in waiting)
            problem, allowed = waiting.pop(), min(share * free, deadline - now)
            running[pool.submit(solve, problem, allowed)] = (problem, now + allowed)
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            problem, _ = running.pop(future)
            answers[problem.id] = min(answers[problem.id], future.result(), key=len)


def main() -> None:
    """Print the submission, and on standard error its total."""
    parser = argparse.ArgumentParser(description="Solve puzzles in the layout of Santa 2023.")
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("puzzle_info", type=Path)
    parser.add_argument("--time", type=float, default=600, help="seconds for all puzzles together")
    parser.add_argument("--cores", type=int, default=os.cpu_count() or 1)
    arguments = parser.parse_args()

    started = time.monotonic()
    problems = read_problems(arguments.puzzles, arguments.puzzle_info)
    with ProcessPoolExecutor(arguments.cores, initializer=use_one_thread) as pool:
        answers = first_answers(problems, pool)
        shorten(problems, answers, pool, arguments.cores, started + arguments.time)
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["id", "moves"])
    out.writerows([problem.id, ".".join(answers[problem.id])] for problem in problems if problem.id in answers)
    print(f"{len(answers)} of {len(problems)} solved in {sum(map(len, answers.values()))} moves", file=sys.stderr)
    sys.exit(len(answers) < len(problems))


if __name__ == "__main__":
    main()
