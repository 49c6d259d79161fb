"""Checks on whole numbers, with messages that name the argument."""

import operator
import os
from typing import SupportsIndex

from ._errors import InputError

LARGEST = 2**64 - 1


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = LARGEST) -> int:
    """Give `value` as an int, if it is a whole number in this range."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    number = operator.index(value)
    if number < least:
        raise InputError(f"{name} must be at least {least}, not {number}")
    if number > most:
        raise InputError(f"{name} must be at most {most}, not {number}")
    return number


def whole_or_none(name: str, value: SupportsIndex | None, least: int = 0) -> int | None:
    """As `whole`, for an argument that may be left out."""
    return None if value is None else whole(name, value, least)


def distance_range(distance: int | tuple[int, int], least: int = 0, most: int = LARGEST) -> tuple[int, int]:
    """Give the nearest and the farthest of one distance, or of a pair."""
    ends = distance if isinstance(distance, tuple | list) else (distance, distance)
    if len(ends) != 2:
        raise InputError(f"a range of distances is a pair (nearest, farthest), not {distance}")
    nearest = whole("distance", ends[0], least, most)
    return nearest, whole("the farthest distance", ends[1], nearest, most)


def seed_or_fresh(seed: SupportsIndex | None) -> int:
    """Give the seed, or a random one for None."""
    return int.from_bytes(os.urandom(8), "little") if seed is None else whole("seed", seed)
