"""Print PyFlyt's least CPU seconds for a craft-step, one on one. It runs apart, on NumPy 1."""

import time

import numpy as np
from PyFlyt.pz_envs import MAFixedwingDogfightEnvV2

env, rng, times = MAFixedwingDogfightEnvV2(team_size=1), np.random.default_rng(0), []
size = env.action_space(env.possible_agents[0]).shape
env.reset(seed=0)
for _ in range(4):
    count, spent = 0, 0.0
    while count < 1_000:
        actions = {agent: rng.uniform(-1, 1, size) for agent in env.agents}
        started = time.process_time()
        env.step(actions)
        count, spent = count + len(actions), spent + time.process_time() - started
        if not env.agents:
            env.reset()  # not timed, as it loads models
    times.append(spent / count)
print("\nseconds:", min(times))
