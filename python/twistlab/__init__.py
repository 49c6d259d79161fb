"""Simulate, solve, explain and draw twisty puzzles, and train and test models on them.

>>> import twistlab
>>> state = twistlab.Puzzle("2x2x2").solved().apply("R U F2")
>>> print(twistlab.solve(state))
F2 U' R'

Modules that need other libraries are imported by name: `twistlab.batch` (NumPy), `twistlab.gym` (Gymnasium),
`twistlab.huggingface` (datasets and TRL), `twistlab.inspect_eval` (Inspect) and `twistlab.cluster` (Ray).
"""

from ._errors import InputError, InternalError, NoSolutionError, TwistlabError
from ._explain import Explanation, explain
from ._native import VERSION as __version__  # noqa: N811
from ._native import Algorithm, Puzzle, State, Task
from ._picture import Picture
from ._scramble import random_state, scramble
from ._solve import Solution, configure, distance, solutions, solve, solve_many
from ._tasks import Score, TaskSet

__all__ = [
    "Algorithm",
    "Explanation",
    "InputError",
    "InternalError",
    "NoSolutionError",
    "Picture",
    "Puzzle",
    "Score",
    "Solution",
    "State",
    "Task",
    "TaskSet",
    "TwistlabError",
    "__version__",
    "configure",
    "distance",
    "explain",
    "random_state",
    "scramble",
    "solutions",
    "solve",
    "solve_many",
]

# Tracebacks and pickles then name the public place, and the private modules stay free to move.
for _name in __all__:
    if getattr(globals()[_name], "__module__", "").startswith("twistlab._"):
        globals()[_name].__module__ = __name__
