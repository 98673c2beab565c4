"""The dogfight environments: their actions, observations and rewards, and learning in them."""

import math
import re
import runpy
import sys

import numpy as np
import pytest
from dogfight_kit import drone, duel, hunter
from support import ROOT

from boresight import BoresightError, arena, dogfight, envs
from boresight.dogfight import Flight, Mission, Side

pytest.importorskip("pettingzoo")


def named(seen):
    return dict(zip(envs.DOGFIGHT_FIELDS, seen, strict=True))


def range_with(*targets, craft="X-W", friends=(), **options):
    """An agent at the origin, heading east, with drones to shoot at."""
    sides = Side("Blue", [hunter(craft), *friends]), Side("Red", list(targets))
    env = envs.DogfightEnv(Mission(sides), **options)
    return env, named(env.reset(seed=0)[0])


def test_others_are_seen_from_the_cockpit_and_nearest_first():
    places = (3000, 0, 0), (0, -1000, 0), (0, 0, 2000), (9000, 0, 0)
    _, seen = range_with(*(drone(position=p) for p in places), friends=[drone(position=(-5, 0, 0))])
    parts = "right", "above", "ahead", "distance"
    found = [
        [seen[f"{slot}.{part}"] for part in parts] for slot in ("enemy_0", "enemy_1", "enemy_2")
    ]
    assert np.allclose(found, [[1, 0, 0, 1 / 2], [0, 1, 0, 2 / 3], [0, 0, 1, 3 / 4]])
    assert (seen["friend_0.ahead"], seen["friend_1.present"], seen["speed"]) == (-1, 0, 0.5)


def test_enemies_in_one_place_each_have_a_slot():
    _, seen = range_with(drone(), drone())
    assert [seen[f"enemy_{n}.present"] for n in range(3)] == [1, 1, 0]


def test_the_lead_is_the_exact_intercept():
    _, seen = range_with(Flight("T/F", position=(1000, 0, 0), forward=(0, -1, 0)))
    x, y, _ = dogfight.intercept((0, 0, 0), (1000, 0, 0), (0, -100, 0), 444.4 + 100).direction
    assert (seen["enemy_0.lead_ahead"], seen["enemy_0.lead_right"]) == pytest.approx((x, -y))
    assert seen["enemy_0.nose_right"] == pytest.approx(1)


@pytest.mark.parametrize(("stick", "share"), [(1, 1), (-0.5, -0.5), (40, 1), (0, 0)])
def test_the_stick_is_a_share_of_the_turn_rates(stick, share):
    env, _ = range_with(drone(position=(1e6, 0, 0)), steps_per_action=15)
    seen = named(env.step([stick, 0, 1, 0, 0])[0])
    assert -math.degrees(math.asin(seen["enemy_0.nose_right"])) == pytest.approx(
        29 * share, abs=1e-3
    )
    seen = named(env.step([0, stick, 1, 0, 0])[0])
    assert math.degrees(math.asin(seen["climb"])) == pytest.approx(21.1 / 2 * share, abs=1e-3)


@pytest.mark.parametrize(("trigger", "bolts"), [(-1, 0), (0, 0), (0.2, 1), (0.5, 2), (1, 4)])
def test_a_harder_pull_fires_more_cannons(trigger, bolts):
    env, _ = range_with(drone())
    assert round(127 * (1 - named(env.step([0, 0, 0, trigger, 0])[0])["charge"])) == bolts


def test_a_launch_waits_for_a_lock_and_a_kill_wins():
    env, _ = range_with(drone(position=(2000, 0, 0)), craft="A-W")
    steps = []
    while not (steps and steps[-1][2]):
        steps.append(env.step([0, 0, -1, 0, 1]))
    assert named(steps[20][0])["warheads"] == 12 / 16 > named(steps[30][0])["warheads"]
    assert sum(step[1] for step in steps) == pytest.approx(2)
    assert [steps[-1][4][key] for key in ("outcome", "hits", "kills")] == [1, 1, 1]
    assert env.result().sides[1].units[0].cause == "missile"


def test_the_opponent_shoots_and_time_truncates():
    for seconds, ending in ((600, (True, False, -1)), (1, (False, True, 0))):
        env = envs.DogfightEnv(duel("ace", "novice", seconds=seconds), "top_ace")
        env.reset(seed=0)
        while not any((step := env.step(np.zeros(5)))[2:4]):
            pass
        assert (*step[2:4], step[4]["outcome"]) == ending


def test_an_agent_that_is_lost_leaves_and_the_fight_is_flown_out_for_its_result():
    env = envs.DogfightParallelEnv(duel("ace", "ace", 3), bots={"Red": "top_ace"}, shaping=0)
    env.reset(seed=2)
    counts = set()
    while env.agents:
        _, rewards, terminated, *_ = env.step(dict.fromkeys(env.possible_agents, np.zeros(5)))
        assert rewards == {agent: -float(done) for agent, done in terminated.items()}
        counts.add(len(env.agents))
    assert len(counts) > 2

    alone = envs.DogfightEnv(duel("novice", "ace", 3), record=True)
    alone.reset(seed=2)
    while not any((step := alone.step(np.zeros(5)))[2:4]):
        pass
    assert alone.replay().result.seconds > step[4]["seconds"]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ([0, 0, 0], r"shape \(5,\), for yaw, pitch, throttle, trigger, launch; not shape \(3,\)"),
        (np.zeros((1, 5)), r"not shape \(1, 5\)"),
        (0.5, "not 0.5"),
        ([0, [1, 2], 0, 0, 0], "must be numbers"),
        (list("12345"), "must be numbers"),
        ([0, math.nan, 0, 0, 0], "finite"),
        ([0, 0, 0, math.inf, 0], "finite"),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action, message):
    env, twin, good = envs.DogfightParallelEnv(), envs.DogfightParallelEnv(), np.ones(5)
    env.reset(seed=1), twin.reset(seed=1)
    with pytest.raises(BoresightError, match=message):
        env.step({"blue_0": -good, "red_0": action})
    ours, theirs = (each.step({"blue_0": good, "red_0": good})[0] for each in (env, twin))
    assert np.array_equal(ours["blue_0"], theirs["blue_0"])


def test_actions_must_be_for_the_agents_or_the_batch():
    env, batch, action = envs.DogfightParallelEnv(), envs.DogfightVectorEnv(4), np.zeros(5)
    env.reset(), batch.reset()
    for step, actions, message in (
        (env.step, {"blue_0": action}, "red_0 has no action"),
        (env.step, {"blue_0": action, "red_1": action}, "Did you mean 'red_0'"),
        (env.step, [action, action], "a dict by agent"),
        (batch.step, action, r"shape \(4, 5\)"),
    ):
        with pytest.raises(BoresightError, match=message):
            step(actions)


def test_the_batch_steps_and_resets_as_single_environments_do():
    mission, rng = duel("ace", "top_ace", seconds=30), np.random.default_rng(0)
    batch = envs.DogfightVectorEnv(3, mission, steps_per_action=10)
    singles = [envs.DogfightEnv(mission, steps_per_action=10) for _ in range(3)]
    seen, _ = batch.reset(seed=7)
    assert np.array_equal(seen, [env.reset(seed=7 + n)[0] for n, env in enumerate(singles)])
    ended, seeds, endings = [False] * 3, set(), set()
    for _ in range(400):
        actions = rng.uniform(-0.1, 0.1, (3, 5))
        *columns, infos = batch.step(actions)
        assert columns[0] in batch.observation_space
        for n, env in enumerate(singles):
            if ended[n]:
                first, info = env.reset(seed=infos["seed"][n])
                expected = first, 0, False, False
            else:
                *expected, info = env.step(actions[n])
            np.testing.assert_equal([column[n] for column in columns], list(expected))
            assert info == {key: infos[key][n] for key in info}
            ended[n] = any(expected[2:])
            seeds.add(info["seed"]), endings.add(tuple(expected[2:]))
    assert len(seeds) > 12
    assert len(endings) == 3


def test_the_example_learns_even_in_a_small_run(monkeypatch, capsys, tmp_path):
    options = "--generations 12 --crowd 96 --episodes 2 --games 60 --out"
    monkeypatch.setattr(sys, "argv", ["learn", *options.split(), str(tmp_path / "a.json")])
    runpy.run_path(str(ROOT / "examples/learn_dogfight.py"), run_name="__main__")
    before, after = map(int, re.findall(r"won (\d+)", capsys.readouterr().out))
    assert after > before + 10
    assert arena.Replay.load(tmp_path / "a.json").units[0].skill == "learner"


@pytest.mark.parametrize(
    "call",
    [
        lambda flag: envs.DogfightEnv(record=flag),
        lambda flag: envs.DogfightVectorEnv(record=flag),
        lambda flag: envs.AirAECEnv(record=flag),
        lambda flag: envs.DogfightPolicy(print, batched=flag),
        lambda flag: envs.EndPose(1, evade=flag).action,
        lambda flag: dogfight.assess("X-W", "T/F", "ace", 500, warheads=flag),
        lambda flag: dogfight.fire_mode(500, "rear", 4, flag),
        lambda flag: dogfight.Flight("T/F", loose=flag),
        lambda flag: dogfight.Fights(arena.Scenario.built_in("duel").mission, keep_spent=flag),
    ],
)
def test_an_array_is_no_flag(call):
    call(np.False_)
    with pytest.raises(BoresightError, match="must be True or False"):
        call(np.ones(2, bool))
