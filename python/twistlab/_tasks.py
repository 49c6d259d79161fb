"""Sets of tasks for language models, and scores."""

from __future__ import annotations

import copy
import json
import logging
import operator
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple, SupportsIndex, overload

from ._errors import InputError
from ._native import Puzzle, Task, TaskMaker
from ._numbers import LARGEST, distance_range, whole

# Iteration makes more tasks at a time while that stays this quick, and within this many stickers.
_BATCH_SECONDS = 0.1
_BATCH_STICKERS = 50_000


@dataclass(frozen=True)
class Score:
    """How good a reply is: the fields that `twistlab tasks score` prints.

    Attributes:
        correct: Whether the answer is exactly right.
        score: From 0 to 1, with partial credit for a state or a sequence.
        reason: "correct", "wrong", "unreadable" or "empty".
        mistake: The kind of a wrong answer, such as "reversed".
        detail: A sentence for a person, unless the answer is right.
        stickers: The share of stickers that are right.
        first_wrong_step: In a sequence, counted from 1.
        length: The length of a path.
        shortest: Whether a right path is a shortest one, where the distance is proved.
    """

    __module__ = "twistlab"

    correct: bool
    score: float
    reason: str
    mistake: str | None = None
    detail: str | None = None
    stickers: float | None = None
    first_wrong_step: int | None = None
    length: int | None = None
    shortest: bool | None = None


def score_from_json(fields: str) -> Score:
    """Serve `Task.score` in the extension."""
    return Score(**json.loads(fields))


class _Settings(NamedTuple):
    kind: str
    puzzle: Puzzle
    distance: tuple[int, int] | None
    seed: int
    notation: str | None
    metric: str | None
    state: str
    rules: str
    end: str


@lru_cache(maxsize=16)
def _maker(source: tuple[Any, ...] | str) -> TaskMaker:
    """Slices and unpickled copies of a set share what it has worked out."""
    return TaskMaker.suite(source) if isinstance(source, str) else TaskMaker(_Settings(*source))


class TaskSet:
    """An endless sequence of tasks, made when they are asked for: those of `twistlab tasks generate`.

    `tasks[i]` depends on the settings and i alone, on any machine and in any release. A slice is a TaskSet again, so
    `tasks[:1000]` is a finite set and `tasks[1000:]` an endless one that shares no number with it.

    Args:
        kind: "move" asks for the state after one move, "sequence" for the state after each of several, and "path" for
            moves that lead from one state to another.
        puzzle: A puzzle or its name.
        distance: A proved distance, or a pair (nearest, farthest) whose distances take turns. By default (1, 8) for a
            path and (2, 6) for a sequence; a move starts from a random state.
        seed: Each gives other tasks.
        notation: By default "layers" on cubes, unless the metric calls for "standard".
        metric: By default "qstm" with layers, and else "htm".
        state: How prompts show states.
        rules: How prompts tell what moves do.
        end: Where paths lead: to the solved puzzle, or from one random state to another.
    """

    __module__ = "twistlab"

    def __init__(
        self,
        kind: Literal["move", "sequence", "path"],
        puzzle: Puzzle | str = "3x3x3",
        *,
        distance: int | tuple[int, int] | None = None,
        seed: int = 0,
        notation: str | None = None,
        metric: str | None = None,
        state: Literal["json", "net", "picture"] = "json",
        rules: Literal["stated", "examples"] = "stated",
        end: Literal["solved", "random"] = "solved",
    ) -> None:
        distances = None if distance is None else distance_range(distance)
        self._open((kind, Puzzle(puzzle), distances, whole("seed", seed), notation, metric, state, rules, end))

    @classmethod
    def suite(cls, name: str = "twistlab-1") -> TaskSet:
        """Give a standard suite, which never changes."""
        tasks = cls.__new__(cls)
        tasks._open(name)
        return tasks

    def _open(self, source: tuple[Any, ...] | str) -> None:
        # Plain values alone, since these attributes are what a pickle stores.
        self._source = source
        self._indexes = range(_maker(source).count() or LARGEST)
        self._is_endless = self._indexes.stop == LARGEST

    @overload
    def __getitem__(self, index: SupportsIndex) -> Task: ...
    @overload
    def __getitem__(self, index: slice) -> TaskSet: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Task | TaskSet:
        parts = (index.start, index.stop, index.step) if isinstance(index, slice) else (index,)
        if self._is_endless and any(part is not None and operator.index(part) < 0 for part in parts):
            raise IndexError("an endless set has no end to count from")
        if not isinstance(index, slice):
            try:
                number = self._indexes[index]
            except IndexError:
                raise IndexError(f"there is no task {index} in this set") from None
            return _maker(self._source).make([number], None)[0]
        tasks = copy.copy(self)
        tasks._indexes, tasks._is_endless = self._indexes[index], self._is_endless and index.stop is None
        return tasks

    def __len__(self) -> int:
        # Not a TypeError, which list() would pass over, and then fill all memory.
        if self._is_endless:
            raise InputError("this set of tasks is endless: take a slice of it, such as tasks[:1000]")
        return len(self._indexes)

    def __bool__(self) -> bool:
        return bool(self._indexes)

    def __iter__(self) -> Iterator[Task]:
        self._note_repeats()
        return self._make(threads=None)

    def _make(self, threads: int | None) -> Iterator[Task]:
        maker, left, size = _maker(self._source), self._indexes, 1
        while left:
            started = time.monotonic()
            tasks, left = maker.make(left[:size], threads), left[size:]
            if time.monotonic() - started < _BATCH_SECONDS:
                size = max(1, min(2 * size, _BATCH_STICKERS // tasks[0].puzzle.sticker_count))
            yield from tasks

    def _note_repeats(self) -> None:
        if self._indexes.step == 1 and not self._is_endless:
            for sentence in _maker(self._source).repeats(self._indexes.start, self._indexes.stop):
                logging.getLogger("twistlab").warning(sentence)

    def __repr__(self) -> str:
        start, stop, step = self._indexes.start, self._indexes.stop, self._indexes.step
        what = self._source if isinstance(self._source, str) else f"{self._source[0]} on the {self._source[1]}"
        return f"<TaskSet {what} [{start}:{'' if self._is_endless else stop}{'' if step == 1 else f':{step}'}]>"
