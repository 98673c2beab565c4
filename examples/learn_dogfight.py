"""Learn to beat a novice pilot, with NumPy and the cross-entropy method.

    python examples/learn_dogfight.py --out learned.html

The policy is one matrix, from what a craft sees to its stick, throttle and trigger. Each generation
flies a crowd of such matrices at once in the vector environment, and moves toward the best of them.
It starts from noise. To the environment's reward it adds a little for aiming.
It needs the `rl` extra.
"""

import argparse
import time

import numpy as np

from boresight import arena, envs, view
from boresight.dogfight import Flight, Mission

SEEN = envs.DOGFIGHT_FIELDS.index("enemy_1.present")  # a duel has no more to see than comes before
LEAD = envs.DOGFIGHT_FIELDS.index("enemy_0.lead_ahead")
SHAPE = SEEN, len(envs.DOGFIGHT_ACTIONS)
STEPS_PER_ACTION = 6
TRAINING_SEEDS = 1_000_000  # and up. Those below are kept for judging
AIM_BONUS = 0.01  # for each action with its nose on the lead. Without it, it learns to run away
ELITE = 1 / 8
LEAST_SPREAD = 0.1


def duel(seconds):
    mission = Mission.duel(Flight("T/I"), Flight("T/I", skill="novice"), seconds)
    return arena.DogfightScenario("Learner against novice", mission)


def act(weights, seen):
    """Actions for rows of observations, from one matrix or from a matrix for each row."""
    return np.tanh((seen[:, None, :SEEN] @ weights)[:, 0])


def returns(env, crowd, seeds):
    """Each matrix's mean reward over one episode from each seed."""
    weights = np.repeat(crowd, len(seeds), axis=0).astype(np.float32)
    seen, _ = env.reset(seed=np.tile(seeds, len(crowd)))
    total, going = np.zeros(env.num_envs), np.ones(env.num_envs, bool)
    while going.any():
        seen, reward, terminated, truncated, _ = env.step(act(weights, seen))
        total += (reward + AIM_BONUS * np.maximum(seen[:, LEAD], 0) ** 8) * going
        going &= ~(terminated | truncated)
    return total.reshape(len(crowd), -1).mean(axis=1)


def train(start, rng, generations, crowd_size, episodes):
    env = envs.DogfightVectorEnv(
        crowd_size * episodes, duel(seconds=90), steps_per_action=STEPS_PER_ACTION, shaping=4
    )
    mean, spread = start, np.ones(SHAPE)
    for generation in range(1, generations + 1):
        crowd = rng.normal(mean, spread, (crowd_size, *SHAPE))
        scores = returns(env, crowd, rng.integers(TRAINING_SEEDS, 2**62, size=episodes))
        elite = crowd[np.argsort(scores)[-max(int(crowd_size * ELITE), 2) :]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + LEAST_SPREAD
        if generation % 10 == 0:
            print(f"generation {generation}: mean reward {scores.mean():+.2f}", flush=True)
    return mean


def as_bot(weights):
    """The matrix as a bot, which can enter any battle or tournament."""
    return envs.DogfightPolicy(
        lambda seen: act(weights, seen), "learner", steps_per_action=STEPS_PER_ACTION, batched=True
    )


def judge(title, weights, games):
    results = arena.fight_many(duel(seconds=300), range(games), bots={"Blue": as_bot(weights)})
    winners = [result.winner for result in results]
    print(f"{title}: won {winners.count('Blue')} and lost {winners.count('Red')} of {games}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--generations", type=int, default=30)
    parser.add_argument("--crowd", type=int, default=256, help="matrices in a generation")
    parser.add_argument("--episodes", type=int, default=6, help="for each of them")
    parser.add_argument("--games", type=int, default=500, help="for judging")
    parser.add_argument("--out", help="a replay of the trained policy: .html or .json")
    options = parser.parse_args()

    rng, started = np.random.default_rng(options.seed), time.perf_counter()
    start = rng.normal(0, 0.1, SHAPE)
    judge("untrained", start, options.games)
    weights = train(start, rng, options.generations, options.crowd, options.episodes)
    judge("trained", weights, options.games)
    print(f"{time.perf_counter() - started:.0f} s in all")
    if options.out:
        replay = arena.record(duel(seconds=300), 0, bots={"Blue": as_bot(weights)})
        view.save_replay(replay, options.out)


if __name__ == "__main__":
    main()
