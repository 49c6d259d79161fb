"""Runs shards on Ray, and writes what they give in order."""

import json
from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from .._errors import InputError, TwistlabError
from .._extras import needing
from .._files import replacing
from .._numbers import whole, whole_or_none
from .._solve import configure
from ._shards import Layout

with needing("ray"):
    import pyarrow as pa
    import pyarrow.parquet as pq
    import ray

# A shard that kills its worker this often is at fault itself.
_RETRIES = 10
# Shards under way for each worker: enough that one slow shard stalls nobody, and few enough that memory stays flat.
_AHEAD = 4

Work = Callable[[Any, int], list[dict[str, Any]]]


@dataclass(frozen=True)
class Workers:
    """How work is shared among the processes of a cluster.

    Attributes:
        shard_size: Tasks or starts that a worker takes at a time. A shard should take from a second to a minute.
        cpus: Cores for each worker, whose threads share one copy of the tables.
        memory: Bytes for each worker's tables, which Ray reserves. By default as in `twistlab.configure`.
    """

    shard_size: int = 1000
    cpus: int = 1
    memory: int | None = None

    def __post_init__(self) -> None:
        whole("shard_size", self.shard_size, 1)
        whole("cpus", self.cpus, 1)
        whole_or_none("memory", self.memory, 1)


def run(work: Work, layout: Layout, shards: Iterable[object], out: Path, workers: Workers) -> int:
    """Write the rows that `work` gives for each shard, and count them."""
    if out.suffix not in {".jsonl", ".parquet"}:
        raise InputError(f"{out} must end in .jsonl or .parquet")
    is_parquet, count = out.suffix == ".parquet", 0
    with replacing(out) as file, closing(_in_order(shards, workers, work, layout, is_parquet)) as results:
        if is_parquet:
            with pq.ParquetWriter(file, _schema(layout.columns), compression="zstd") as writer:
                for table in results:
                    writer.write_table(table)
                    count += len(table)
        else:
            for lines in results:
                file.write(lines)
                count += lines.count(b"\n")
    return count


def _in_order(shards: Iterable[object], workers: Workers, *job: object) -> Generator[Any, None, None]:
    if not ray.is_initialized():
        ray.init()
    remote = ray.remote(num_cpus=workers.cpus, memory=workers.memory, max_retries=_RETRIES)(_on_worker)
    pending: deque[Any] = deque()

    def take() -> Any:
        try:
            return ray.get(pending.popleft())
        except ray.exceptions.RayTaskError as error:
            if isinstance(error.cause, TwistlabError):
                raise error.cause from None
            raise

    try:
        for shard in shards:
            pending.append(remote.remote(shard, workers, *job))
            # Asked each time, since nodes come and go.
            while len(pending) > _AHEAD * max(1, ray.cluster_resources().get("CPU", 1) // workers.cpus):
                yield take()
        while pending:
            yield take()
    finally:
        for shard in pending:
            ray.cancel(shard)


def _on_worker(shard: object, workers: Workers, work: Work, layout: Layout, is_parquet: bool) -> Any:
    _limit_memory(workers.memory)
    rows = work(shard, workers.cpus)
    if is_parquet:
        return pa.Table.from_pylist(rows, _schema(layout.columns))
    return "".join(f"{row[layout.line] if layout.line else _json(row)}\n" for row in rows).encode()


@lru_cache(maxsize=1)
def _limit_memory(memory: int | None) -> None:
    """Only on a change, so that a worker keeps its tables from shard to shard."""
    configure(memory=memory)


def _json(row: dict[str, Any]) -> str:
    return json.dumps(row, ensure_ascii=False, separators=(",", ":"))


def _schema(columns: Mapping[str, str]) -> Any:
    return pa.schema([(name, pa.type_for_alias(kind)) for name, kind in columns.items()])
