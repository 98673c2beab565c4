"""The training environments, by CPU time, with their resets included."""

import itertools
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from timing import under, versus

from boresight import arena, envs

PYFLYT = "PyFlyt (stated, not measured)", 1 / 874
EXAMPLE = Path(__file__).parent.parent / "examples" / "learn_dogfight.py"
ONE_ON_ONE = """
sides = [
    { name = "Blue", units = [{ unit = "Avocet" }] },
    { name = "Red", units = [{ unit = "Avocet" }] },
]
"""


def rows():
    yield versus("PettingZoo dogfight, 1v1, a craft-step", least(parallel, 1), *PYFLYT, 50)
    yield versus("... an agent's action of 3 steps", least(parallel, 3), *PYFLYT)
    yield under("air, 1v1 against doctrine, a decision", least(air, "doctrine"), 1 / 500)
    yield under("... against greedy", least(air, "greedy"), 1 / 500)
    yield under("vector dogfight, 1,024 duels, an action of 3 steps", least(vector, 1024), 1e-6)
    yield under("... 256 duels", least(vector, 256))
    yield from learning()


def least(work, *arguments):
    """The least CPU seconds for each thing that some work counts."""
    times = []
    for _ in range(4):
        started = time.process_time()
        count = work(*arguments)
        times.append((time.process_time() - started) / count)
    return min(times)


def parallel(steps_per_action):
    env, count = envs.DogfightParallelEnv("duel", steps_per_action=steps_per_action), 0
    actions = itertools.cycle(random_actions(997))
    env.reset(seed=0)
    while count < 60_000:
        count += len(env.agents)
        env.step({agent: next(actions) for agent in env.agents})
        if not env.agents:
            env.reset()
    return count


def air(opponent, decisions=1_000):
    """Random legal moves that stay on the map, so that the opponent has an enemy to weigh."""
    env, rng = envs.AirEnv(arena.Scenario.parse(ONE_ON_ONE), opponent), np.random.default_rng(0)
    env.reset(seed=0)
    for _ in range(decisions):
        mask = env.action_masks()
        mask[1:3] = False
        if any(env.step(rng.choice(np.flatnonzero(mask)))[2:4]):
            env.reset()
    return decisions


def vector(count, steps=2_000):
    env, actions = envs.DogfightVectorEnv(count, "duel"), random_actions(13, count)
    env.reset(seed=0)
    for step in range(steps):
        env.step(actions[step % len(actions)])
    return count * steps


def random_actions(*shape):
    size = *shape, len(envs.DOGFIGHT_ACTIONS)
    return np.random.default_rng(0).uniform(-1, 1, size).astype(np.float32)


def learning():
    started = time.perf_counter()
    done = subprocess.run([sys.executable, EXAMPLE], capture_output=True, text=True, check=True)
    yield under("the example that learns", time.perf_counter() - started, 300)
    for line in done.stdout.splitlines():
        if "trained: " in line:
            yield *f"... {line}".split(": "), "", "", "", ""
