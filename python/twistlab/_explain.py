"""What an algorithm does."""

from contextlib import suppress
from dataclasses import dataclass

from . import _native
from ._errors import InputError
from ._native import Algorithm, Puzzle
from ._picture import Picture

_METRICS = ("htm", "qtm", "stm", "qstm")
_LONGEST_WRITTEN = 10_000


@dataclass(frozen=True)
class Explanation:
    """What an algorithm does. In a notebook it shows an arrow for each piece that moves.

    Attributes:
        algorithm: The moves that are explained.
        lengths: Their length in each metric.
        order: How many times they must be made to bring every sticker back.
        effect: Where each piece goes, as `solve(effect=...)` reads it.
        commutator: The moves as a commutator or a conjugate, if they are one.
    """

    __module__ = "twistlab"

    algorithm: Algorithm
    lengths: dict[str, int]
    order: int
    effect: str
    commutator: str | None

    def _repr_svg_(self) -> str | None:
        with suppress(InputError):
            return Picture(self.algorithm).to_svg()
        return None


def explain(moves: Algorithm | str, puzzle: Puzzle | str | None = None, *, notation: str | None = None) -> Explanation:
    """Say what `moves` do. Text is read for `puzzle`, by default the 3×3×3."""
    algorithm = as_algorithm(moves, puzzle, notation)
    lengths = {metric: algorithm.length(metric) for metric in _METRICS}
    return Explanation(algorithm, lengths, *_native.explain(algorithm, _LONGEST_WRITTEN))


def as_algorithm(moves: Algorithm | str, puzzle: Puzzle | str | None, notation: str | None) -> Algorithm:
    """Read moves unless that is done, and refuse those of another puzzle."""
    if not isinstance(moves, Algorithm):
        return Algorithm(moves, puzzle, notation)
    if puzzle is not None and Puzzle(puzzle) != moves.puzzle:
        raise InputError(f"these moves are for the {moves.puzzle}, not for the {puzzle}")
    return moves
