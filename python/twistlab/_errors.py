"""The exceptions. An argument of the wrong type raises Python's own TypeError.

Each public class here and elsewhere sets `__module__`, so that tracebacks and pickles name its public place.
"""


class TwistlabError(Exception):
    """The base of twistlab's exceptions."""

    __module__ = "twistlab"


class InputError(TwistlabError, ValueError):
    """Input that cannot be used. The message names the cause and, in text, the place."""

    __module__ = "twistlab"


class NoSolutionError(TwistlabError):
    """Nothing was found within the limits given. It is proved that no solution is shorter than `lower_bound`."""

    __module__ = "twistlab"

    def __init__(self, message: str, lower_bound: int = 0) -> None:
        super().__init__(message)
        self.lower_bound = lower_bound


class InternalError(TwistlabError, RuntimeError):
    """A fault in twistlab, such as an answer that failed its replay and is withheld."""

    __module__ = "twistlab"
