"""The air environments: their actions, observations and rewards."""

import numpy as np
import pytest

from boresight import BoresightError, air, arena, envs
from boresight.air.bots import View
from boresight.air.match import take_move
from boresight.envs import EndPose
from boresight.envs.air_actions import COUNT, Offer

pytest.importorskip("pettingzoo")


def scenario(*units, rounds=12, **more):
    """A side for each table of a unit."""
    sides = [
        f'{{ name = "{name}", bot = "greedy", units = [{{ {unit} }}] }}'
        for name, unit in zip(("Blue", "Red", "Green"), units, strict=False)
    ]
    keys = {"size": [24, 24], "rounds": rounds} | more
    return arena.Scenario.parse(f"sides = [{', '.join(sides)}]").but(keys)


AVOCET = 'unit = "Avocet"'


def test_every_action_is_the_number_of_its_own_meaning():
    assert [envs.meaning(n) for n in range(3)] == ["coast", "leave", "flee"]
    assert all(envs.meaning(n).action == n for n in range(3, COUNT))
    assert EndPose(2, turn=-1).action == EndPose(2, turn=5).action
    with pytest.raises(BoresightError, match="within 8 hexes"):
        _ = EndPose(6, 3).action


@pytest.mark.parametrize("name", ["valley", "canyon", "ground"])
def test_an_open_action_is_legal_and_ends_where_it_says(name):
    battle, rng, tried = arena.Scenario.built_in(name).battle(3), np.random.default_rng(0), 0
    stride = 8 if name == "ground" else 1
    while not battle.verdict and battle.round < 4:
        while craft := battle.mover:
            offer, start = Offer(View(battle, craft), battle.candidates()), craft.pose
            for action in rng.permutation(np.flatnonzero(offer.mask[3:]) + 3)[:12]:
                trial, meant = battle.copy(), envs.meaning(action)
                take_move(trial, envs.AirPolicy(lambda seen, mask, action=action: action))
                move = trial.events[len(battle.events)]
                end = start.position.translated(start.facing, stride * meant.ahead)
                assert move.path[-1] == end.translated((start.facing + 1) % 6, stride * meant.right)
                assert move.facing == (start.facing + meant.turn) % 6
                assert move.altitude == start.altitude + meant.climb
                assert trial.aircraft[craft.id].evading == meant.evade
                tried += 1
            take_move(battle, envs.AirPolicy(lambda seen, mask: 0))
        battle.end_round()
        if not battle.verdict:
            battle.begin_round()
    assert tried > 100


def test_coasting_is_straight_and_level_and_an_edge_can_be_left_or_fled():
    fates = []
    for action, y in enumerate((0, 1, 0)):
        start = scenario(f'{AVOCET}, position = [12, {y}], facing = "S"', AVOCET, rounds=1)
        env = envs.AirEnv(start, record=True)
        env.reset(seed=1)
        env.step(action)
        fates.append(env.result().sides[0].units[0].status)
        if action == 0:
            events = env.replay().rounds[1].events
            move = next(e for e in events if isinstance(e, air.events.Moved) and e.unit == 0)
            assert move.orders == "forward 3"
    assert fates == ["flying", "away", "fled"]


@pytest.mark.parametrize("facing", range(6))
def test_an_observation_turns_with_the_aircraft(facing):
    here = air.Pose((12, 12), facing, 5).checked().position
    there, way = here.translated((facing + 1) % 6, 5), ["N", "NE", "SE", "S", "SW", "NW"][facing]
    units = [
        f'{AVOCET}, position = {list(place)}, facing = "{way}", altitude = {altitude}'
        for place, altitude in ((here, 5), (there, 7))
    ]
    env = envs.AirAECEnv(scenario(*units))
    env.reset(seed=0)
    seen = dict(zip(envs.AIR_FIELDS, env.observe("blue_0")["observation"], strict=True))
    names = "present", "ahead", "right", "above", "nose_ahead", "nose_right", "armor"
    expected = [1, 0.1, 0.2 * np.sin(np.pi / 3), 0.2, 1, 0, 1]
    assert [seen[f"enemy_0.{name}"] for name in names] == pytest.approx(expected, abs=1e-6)
    assert (seen["altitude"], seen["enemy_1.present"], seen["friend_0.present"]) == (0.5, 0, 0)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (EndPose(-8).action, "is masked out: Blue 1 cannot fly it now"),
        (COUNT, "at most 13,022"),
        (-1, "at least 0"),
        (1.0, "whole number"),
        (np.array([0, 0]), "whole number"),
        (None, "whole number"),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action, message):
    env, twin = (envs.AirEnv(scenario(AVOCET, AVOCET)) for _ in range(2))
    env.reset(seed=1), twin.reset(seed=1)
    with pytest.raises(BoresightError, match=message):
        env.step(action)
    assert np.array_equal(env.step(0)[0], twin.step(0)[0])


def play_turns(env, seed):
    """Each agent's total reward and last report, under random legal actions."""
    env.reset(seed=seed)
    totals, last = dict.fromkeys(env.agents, 0.0), {}
    for agent in env.agent_iter():
        _, reward, terminated, truncated, info = env.last()
        totals[agent] += reward
        last[agent] = terminated, truncated, info
        env.step(None if terminated or truncated else env.action_space(agent).sample())
    return totals, last


def test_one_on_one_is_zero_sum_and_the_round_limit_truncates():
    env = envs.AirAECEnv(scenario(AVOCET, AVOCET, rounds=8))
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    endings = set()
    for seed in range(12):
        totals, last = play_turns(env, seed)
        assert totals["blue_0"] == pytest.approx(-totals["red_0"])
        terminated, truncated, info = last["blue_0"]
        result = env.result()
        assert info["outcome"] == {"Blue": 1, "Red": -1, None: 0}[result.winner]
        assert (truncated, terminated) == ("limit" in result.reason, "limit" not in result.reason)
        endings.add(truncated)
    assert endings == {True, False}


def test_an_aircraft_that_is_lost_early_is_done_while_the_rest_fly_on():
    env = envs.AirAECEnv(scenario(f"{AVOCET}, position = [12, 0]", AVOCET, AVOCET), shaping=0)
    env.reset(seed=0)
    while env.agent_selection != "blue_0":
        env.step(0)
    env.step(2)
    assert (env.agent_selection, *env.last()[1:4]) == ("blue_0", -1, True, False)
    with pytest.raises(BoresightError, match="step with None"):
        env.step(0)
    env.step(None)
    assert env.agents == ["red_0", "green_0"]
    assert env.action_masks().sum() > 1


def test_shaping_sums_to_the_final_lead_in_health():
    env = envs.AirEnv(scenario(AVOCET, AVOCET), shaping=2)
    env.reset(seed=4)
    total, done = 0.0, False
    while not done:
        _, reward, terminated, truncated, info = env.step(0)
        total, done = total + reward, terminated or truncated
    blue, red = (
        (not u.fate)
        * (u.armor + u.structural_integrity)
        / (u.starting_armor + u.starting_structural_integrity)
        for (u,) in (side.units for side in env.result().sides)
    )
    assert blue != red
    assert total == pytest.approx(info["outcome"] + 2 * (blue - red))


def test_any_side_names_make_different_agents():
    named = arena.Scenario.parse(
        f'sides = [{{ name = "=1+1", units = [{{ {AVOCET} }}] }},'
        f'{{ name = "Side", units = [{{ {AVOCET} }}] }},'
        f'{{ name = "Équipe 2", units = [{{ {AVOCET} }}] }}]'
    )
    assert envs.AirAECEnv(named).possible_agents == ["side_0", "side_1", "equipe2_0"]
    assert envs.AirAECEnv(named, bots={"Side": "random"}).possible_agents == ["side_0", "equipe2_0"]


def test_an_opponent_that_fails_is_named_and_leaves_no_verdict():
    def brittle(view, moves):
        return air.bots.greedy(view, moves) if view.round < 2 else 1 // 0

    env = envs.AirEnv(scenario(AVOCET, AVOCET), brittle)
    env.reset(seed=0)
    with pytest.raises(BoresightError, match=r"round \d, Red's bot.*ZeroDivisionError"):
        for _ in range(4):
            env.step(0)
    with pytest.raises(BoresightError, match="no verdict"):
        env.result()
