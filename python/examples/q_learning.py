"""Learns a 2×2×3 with a table of action values, while a curriculum moves the starts farther from solved."""

from collections import defaultdict

import gymnasium
import numpy as np

from twistlab.gym import Curriculum

curriculum = Curriculum(farthest=4, episodes=500)
envs = gymnasium.make_vec("twistlab/Puzzle-v0", 64, puzzle="2x2x3", distance=curriculum, max_episode_steps=6)
action_count = len(envs.unwrapped.simulator.actions)
values = defaultdict(lambda: np.zeros(action_count))
random = np.random.default_rng(0)

states, _ = envs.reset(seed=0)
restarting = np.zeros(envs.num_envs, bool)
steps = 0
while curriculum.distance < curriculum.farthest:
    rows = [values[state.tobytes()] for state in states]
    # The noise only breaks ties, so the agent explores where it knows nothing.
    actions = (rows + random.random((envs.num_envs, action_count)) / 1000).argmax(axis=1)
    states, rewards, solved, cut_off, _ = envs.step(actions)
    for index in np.flatnonzero(~restarting):
        rows[index][actions[index]] = rewards[index] or 0.9 * values[states[index].tobytes()].max()
    restarting = solved | cut_off
    steps += envs.num_envs
print(f"reached distance {curriculum.distance} after {steps} steps")
