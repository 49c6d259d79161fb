"""Reads input files on the calling machine, a little at a time."""

import codecs
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TypeVar

from .._errors import InputError
from .._extras import needing

with needing("ray"):
    import pyarrow as pa
    import pyarrow.parquet as pq

_Item = TypeVar("_Item")

# A line with its place, as a message names it; and a task's line with those of its responses.
Placed = tuple[str, str]
Answered = tuple[Placed, Sequence[Placed]]


def in_shards(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    """Give lists of `size` items, of which the last may be shorter."""
    items = iter(items)
    while shard := list(islice(items, size)):
        yield shard


def start_lines(path: Path) -> Iterator[str]:
    """Give each line. An empty one is a solved puzzle, unless only empty ones follow it."""
    blanks = 0
    for _, (_, line) in _lines(path):
        if line.strip():
            yield from [*[""] * blanks, line.strip()]
        blanks = 0 if line.strip() else blanks + 1


def answered(tasks: Path, responses: Path) -> Iterator[Answered]:
    """Give each task with its responses. Only the ids and places of those are held in memory."""
    waiting: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for offset, (place, line) in _lines(responses):
        if line.strip():
            waiting[_id(place, line)].append((offset, place))
    with responses.open("rb") as file:
        for task in _task_lines(tasks):
            found = []
            for offset, place in waiting.pop(_id(*task), []):
                file.seek(offset)
                found.append((place, file.readline().decode("utf-8-sig")))
            yield task, found
    for name, ((_, place), *_) in waiting.items():
        raise InputError(f"{place}: no task has the id {name!r}")


def _task_lines(path: Path) -> Iterator[Placed]:
    if path.suffix != ".parquet":
        yield from (placed for _, placed in _lines(path) if placed[1].strip())
        return
    try:
        with pq.ParquetFile(path) as file:
            if "task" not in file.schema_arrow.names:
                raise InputError(f"{path} has no column named task")
            batches = file.iter_batches(batch_size=1024, columns=["task"])
            lines = (line for batch in batches for line in batch["task"].to_pylist())
            yield from ((f"{path}, row {number}", line) for number, line in enumerate(lines, 1))
    except pa.ArrowInvalid as error:
        raise InputError(f"{path}: {error}") from None


def _lines(path: Path) -> Iterator[tuple[int, Placed]]:
    """Give each line with its offset in the file."""
    offset = 0
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            place = f"{path}, line {number}"
            try:
                yield offset, (place, line.removeprefix(codecs.BOM_UTF8).decode())
            except UnicodeDecodeError:
                raise InputError(f"{place}: this is not UTF-8") from None
            offset += len(line)


def _id(place: str, line: str) -> str:
    try:
        return str(json.loads(line)["id"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(f"{place}: this is no JSON object with an id") from None
