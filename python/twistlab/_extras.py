"""Imports of optional libraries."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Say which extra to install if an import fails."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f"{error}: this part of twistlab needs the extra that `pip install 'twistlab[{extra}]'` installs"
        raise ModuleNotFoundError(message, name=error.name) from error
