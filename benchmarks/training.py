"""The environments, by CPU time with their resets. PyFlyt is timed if it installs."""

import itertools
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from timing import under, versus

from boresight import arena, envs

PYFLYT = "PyFlyt==0.29.0", "numpy<2"
PYFLYT_STATED = 1 / 874
EXAMPLE = Path(__file__).parent.parent / "examples" / "learn_dogfight.py"
ONE_ON_ONE = """
sides = [
    { name = "Blue", units = [{ unit = "Avocet" }] },
    { name = "Red", units = [{ unit = "Avocet" }] },
]
"""


def rows():
    peer = pyflyt()
    yield versus("PettingZoo dogfight, 1v1, a craft-step", least(parallel, 1), *peer, 50)
    yield versus("... an agent's action of 3 steps", least(parallel, 3), *peer)
    yield under("air, 1v1 against doctrine, a decision", least(air, "doctrine"), 1 / 500)
    yield under("... against greedy", least(air, "greedy"), 1 / 500)
    yield under("vector dogfight, 1,024 duels, an action of 3 steps", least(vector, 1024), 1e-6)
    yield under("... of 1 step", least(vector, 1024, 1), 1e-6)
    yield under("... 256 duels, of 3 steps", least(vector, 256))
    yield from learning()


def least(work, *arguments):
    """The least CPU seconds for each thing that some work counts."""
    times = []
    for _ in range(4):
        started = time.process_time()
        count = work(*arguments)
        times.append((time.process_time() - started) / count)
    return min(times)


def pyflyt():
    with tempfile.TemporaryDirectory() as folder:
        python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        install = [python, "-m", "pip", "install", "--only-binary", "pybullet", *PYFLYT]
        if subprocess.run(install, capture_output=True).returncode:
            return "PyFlyt (stated, not measured)", PYFLYT_STATED
        script = Path(__file__).with_name("time_pyflyt.py")
        printed = subprocess.check_output([python, script], text=True)
        return "PyFlyt", float(re.search(r"seconds: (\S+)", printed)[1])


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


def vector(count, steps_per_action=3, steps=2_000):
    env = envs.DogfightVectorEnv(count, "duel", steps_per_action=steps_per_action)
    actions = random_actions(13, count)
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
