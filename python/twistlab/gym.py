"""Gymnasium environments. Importing this module registers `twistlab/Puzzle-v0`, which serves every puzzle."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError
from ._extras import needing
from ._native import Puzzle, State
from ._numbers import distance_range, whole
from ._picture import Picture
from .batch import Simulator

with needing("gym"):
    import gymnasium
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

__all__ = ["Curriculum", "PuzzleEnv", "PuzzleVectorEnv"]

_EPISODE_STEPS = 100
_FARTHEST = 255
_METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 2}
# A tiny puzzle is often solved by chance, and one that always is has no episodes.
_MOST_DRAWS = 100

Stickers = NDArray[np.uint8]


@dataclass
class Curriculum:
    """A proved distance that rises by 1 whenever the agent solves enough of its episodes.

    Give it to an environment as its `distance`.

    Attributes:
        distance: Where episodes start now.
        farthest: The distance at which it stays.
        success_rate: The share of episodes that must be solved.
        episodes: How many are judged together: the next that start, once all of them have ended.
    """

    distance: int = 1
    farthest: int = 10
    success_rate: float = 0.8
    episodes: int = 200
    _started: int = field(default=0, init=False, repr=False)
    _first: int = field(default=0, init=False, repr=False)
    _ended: int = field(default=0, init=False, repr=False)
    _solved: int = field(default=0, init=False, repr=False)

    def __post_init__(self) -> None:
        whole("farthest", self.farthest, whole("distance", self.distance, 1), _FARTHEST)
        whole("episodes", self.episodes, 1)
        if not 0 <= self.success_rate <= 1:
            raise InputError(f"success_rate must be from 0 to 1, not {self.success_rate}")

    def _number(self, count: int) -> NDArray[np.int64]:
        """Give numbers to episodes that start."""
        self._started += count
        return np.arange(self._started - count, self._started)

    def _record(self, numbers: NDArray[np.int64], solved: NDArray[np.bool_]) -> None:
        # Chosen by their start, since the first episodes to end are the solved ones.
        judged = solved[(self._first <= numbers) & (numbers < self._first + self.episodes)]
        self._ended += len(judged)
        self._solved += int(judged.sum())
        if self._ended >= self.episodes:
            if self._solved / self._ended >= self.success_rate and self.distance < self.farthest:
                self.distance += 1
            self._judge_afresh()

    def _judge_afresh(self) -> None:
        self._first, self._ended, self._solved = self._started, 0, 0


Distance = int | tuple[int, int] | Curriculum | None


class _Episodes:
    """What the single and the vector environment share: how episodes start, and how they are seen."""

    def __init__(
        self, count: int, puzzle: Puzzle | str, metric: str, distance: Distance, render_mode: str | None
    ) -> None:
        if render_mode not in {None, *_METADATA["render_modes"]}:
            raise InputError(f"render_mode must be ansi, rgb_array or None, not {render_mode!r}")
        self.simulator = Simulator(puzzle, metric)
        self.distance = distance
        self.render_mode = render_mode
        self._stickers: Stickers | None = None
        # For each episode its proved distance, and its number in a curriculum while it runs; or -1.
        self._started_at, self._numbers = np.full(count, -1), np.full(count, -1)

    @property
    def distance(self) -> Distance:
        """Where episodes start from now on."""
        return self._distance

    @distance.setter
    def distance(self, distance: Distance) -> None:
        _ends(distance)
        if isinstance(distance, Curriculum):
            # Episodes that it has seen start elsewhere, as before a checkpoint, may never end.
            distance._judge_afresh()
        self._distance = distance

    def _spaces(self) -> tuple[gymnasium.Space[Stickers], gymnasium.Space[np.int64]]:
        simulator = self.simulator
        stickers = gymnasium.spaces.Box(0, simulator.sticker_values - 1, (simulator.puzzle.sticker_count,), np.uint8)
        return stickers, gymnasium.spaces.Discrete(len(simulator.actions))

    def _start(self, which: NDArray[np.intp], random: np.random.Generator) -> Stickers:
        """Start these episodes, and give their states, none of which is solved."""

        def scramble(count: int, distances: NDArray[np.int64] | None) -> Stickers:
            return self.simulator.scramble(count, distances, seed=random.bit_generator.random_raw())

        if (ends := _ends(self.distance)) is not None:
            self._started_at[which] = random.integers(*ends, len(which), endpoint=True)
            if isinstance(self.distance, Curriculum):
                self._numbers[which] = self.distance._number(len(which))
            return scramble(len(which), self._started_at[which])
        self._started_at[which] = -1
        states = scramble(len(which), None)
        for _ in range(_MOST_DRAWS):
            (solved,) = self.simulator.is_solved(states).nonzero()
            if not len(solved):
                return states
            states[solved] = scramble(len(solved), None)
        raise InputError(f"the {self.simulator.puzzle} is always solved")

    def _end(self, which: NDArray[np.intp], solved: NDArray[np.bool_]) -> None:
        if isinstance(self.distance, Curriculum):
            self.distance._record(self._numbers[which], solved)
        self._numbers[which] = -1

    def _give_up(self) -> NDArray[np.intp]:
        """End the episodes that still run as failed, and give the places of all."""
        every = np.arange(len(self._numbers))
        self._end(every, np.zeros(len(every), np.bool_))
        return every

    def _present(self) -> Stickers:
        if self._stickers is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._stickers

    def _frame(self, state: State) -> Any:
        return str(state) if self.render_mode == "ansi" else Picture(state).to_array()


class PuzzleEnv(_Episodes, gymnasium.Env[Stickers, np.int64]):
    """One puzzle to solve, a move a step. The reward is 1 for the move that solves it, and else 0.

    Observations and actions are those of `simulator`. `info["distance"]` is the proved distance at which the episode
    started, or -1. `reset(options={"state": state})` starts from a given State.

    Args:
        puzzle: A puzzle or its name.
        metric: The actions are the moves that count 1 in it: "htm", "qtm", "stm" or "qstm".
        distance: How many actions from solved an episode starts, proved: a number, a pair (nearest, farthest) or a
            Curriculum. None is a uniformly random state. The attribute of this name can be set at any time.
        render_mode: "ansi" for the net as text, or "rgb_array".
    """

    metadata = _METADATA

    def __init__(
        self,
        puzzle: Puzzle | str = "3x3x3",
        *,
        metric: str = "htm",
        distance: Distance = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(1, puzzle, metric, distance, render_mode)
        self.metadata = dict(_METADATA)
        self.observation_space, self.action_space = self._spaces()

    @property
    def state(self) -> State:
        """The state that the puzzle is in."""
        return self.simulator.to_states(self._present())[0]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Stickers, dict[str, Any]]:
        """Start an episode."""
        super().reset(seed=seed)
        _refuse_options(options, known={"state"})
        # Gymnasium's time limit is a wrapper, so only here does it show that an episode failed.
        only = self._give_up()
        if options and "state" in options:
            stickers, self._started_at[0] = self.simulator.to_array([options["state"]]), -1
        else:
            stickers = self._start(only, self.np_random)
        self._stickers = stickers.ravel()
        return self._stickers.copy(), self._info()

    def step(self, action: np.int64 | int) -> tuple[Stickers, float, bool, bool, dict[str, Any]]:
        """Make the move `simulator.actions[action]`."""
        _check_actions(action, shape=())
        self._stickers = self.simulator.apply(self._present(), action)
        is_solved = bool(self.simulator.is_solved(self._stickers))
        if is_solved:
            self._end(np.array([0]), np.array([True]))
        return self._stickers.copy(), float(is_solved), is_solved, False, self._info()

    def render(self) -> Any:
        """Draw the puzzle as `render_mode` says."""
        return self.render_mode and self._frame(self.state)

    def _info(self) -> dict[str, Any]:
        return {"distance": int(self._started_at[0])}


class PuzzleVectorEnv(_Episodes, VectorEnv[Stickers, NDArray[np.int64], NDArray[Any]]):
    """`num_envs` of PuzzleEnv, stepped in one call, and cut off after `max_episode_steps`.

    An episode that has ended starts again at the next step, whose action it ignores.
    """

    def __init__(
        self,
        num_envs: int = 1,
        puzzle: Puzzle | str = "3x3x3",
        *,
        metric: str = "htm",
        distance: Distance = None,
        max_episode_steps: int = _EPISODE_STEPS,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs = whole("num_envs", num_envs, 1)
        super().__init__(self.num_envs, puzzle, metric, distance, render_mode)
        self.metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.max_episode_steps = whole("max_episode_steps", max_episode_steps, 1, 2**31 - 1)
        self.single_observation_space, self.single_action_space = self._spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def states(self) -> list[State]:
        """The state that each puzzle is in."""
        return self.simulator.to_states(self._present())

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Stickers, dict[str, Any]]:
        """Start an episode in each environment."""
        super().reset(seed=seed)
        _refuse_options(options, known=set())
        self._stickers = self._start(self._give_up(), self.np_random)
        self._steps = np.zeros(self.num_envs, np.int32)
        self._ended = np.empty(0, np.intp)
        return self._stickers.copy(), self._info()

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Stickers, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        """Make a move in each environment."""
        _check_actions(actions, shape=(self.num_envs,))
        stickers, ended = self.simulator.apply(self._present(), actions), self._ended
        if len(ended):
            stickers[ended] = self._start(ended, self.np_random)
        self._stickers = stickers
        self._steps += 1
        self._steps[ended] = 0
        solved, truncated = self.simulator.is_solved(stickers), self._steps >= self.max_episode_steps
        (self._ended,) = (solved | truncated).nonzero()
        self._end(self._ended, solved[self._ended])
        return stickers.copy(), solved.astype(np.float32), solved, truncated, self._info()

    def render(self) -> tuple[Any, ...] | None:
        """Draw each puzzle as `render_mode` says."""
        return tuple(map(self._frame, self.states)) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        return {"distance": self._started_at.copy(), "_distance": np.ones(self.num_envs, np.bool_)}


def _ends(distance: Distance) -> tuple[int, int] | None:
    plain = distance.distance if isinstance(distance, Curriculum) else distance
    return None if plain is None else distance_range(plain, 1, _FARTHEST)


def _check_actions(actions: Any, shape: tuple[int, ...]) -> None:
    """Refuse what the simulator would take for a sequence, or for one move to make everywhere."""
    if isinstance(actions, str):
        raise TypeError("an action is a number: its place in simulator.actions")
    if np.shape(actions) != shape:
        raise InputError(f"actions must have the shape {shape}, not {np.shape(actions)}")


def _refuse_options(options: dict[str, Any] | None, known: set[str]) -> None:
    if unknown := (options or {}).keys() - known:
        raise InputError(f"{min(unknown)} is no option of reset")


gymnasium.register(
    "twistlab/Puzzle-v0",
    entry_point="twistlab.gym:PuzzleEnv",
    vector_entry_point="twistlab.gym:PuzzleVectorEnv",
    max_episode_steps=_EPISODE_STEPS,
)
