import json

import numpy as np
import pytest
from dogfight_kit import EAST, drone, duel, hunter

from boresight import BoresightError, arena, view
from boresight.arena import Replay, Scenario, fight, record
from boresight.dogfight import Craft, Mission

SCENARIO = """\
kind = "dogfight"
seconds = 40

[craft.Viper]
like = "T/I"
speed_m_s = 150

[skills.sniper]
like = "ace"
exact_lead = true

[[sides]]
name = "Blue"
flights = [{ craft = "X-W", count = 2, skill = "Top Ace", warheads = 0, think_interval = 0 }]

[[sides]]
name = "Red"
flights = [{ name = "Fang", craft = "viper", skill = "sniper" }]
"""


def test_a_scenario_defines_its_own_craft_and_skills():
    (_, blue), (_, red) = Scenario.parse(SCENARIO).mission.flights
    assert (blue.count, blue.skill.name, blue.think_interval) == (2, "top ace", 0)
    assert (red.craft.code, red.craft.speed_m_s, red.craft.hull) == ("Viper", 150, 1750)
    assert (red.skill.name, red.skill.lead, red.skill.exact_lead) == ("sniper", 0.75, True)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('kind = "dogfight"', "", 'put kind = "dogfight" at the top'),
        ("seconds", "secnds", "Did you mean 'seconds'"),
        ("= 40", "= 1e9", "seconds must be at most 3600"),
        ("= 40", "= nan", "seconds must be a number"),
        ('"X-W"', '"X-Z"', r"sides\[0\].flights\[0\]: unknown craft 'X-Z'.*Viper, X-W"),
        ('"Top Ace"', '"tip ace"', "unknown skill 'tip ace'.*sniper, novice"),
        ('"Top Ace"', "4", "skill must be a name"),
        ("count = 2", "cuont = 2", r"sides\[0\].flights\[0\]: unknown key 'cuont'"),
        ("count = 2", "count = 5000", "count must be at most 4,096"),
        ("count = 2", "forward = [0, 0, 0]", "forward must not be zero"),
        ("count = 2", "position = [0, nan, 0]", "position must be a number"),
        ("count = 2", 'targets = ["Fnag"]', "unknown enemy flight 'Fnag'. Did you mean 'Fang'"),
        ("count = 2", 'order = "escort"', "and `charge`"),
        ("count = 2", 'order = "disable"', "needs ion cannons"),
        ("count = 2", 'goal = "arrive"', "needs `waypoints`"),
        ("count = 2", 'formation = "vee"', "Choose from: double_vic"),
        ("count = 2", 'name = "Fang"', "two flights are named 'Fang'"),
        ('name = "Fang"', "warheads = 3", "a Viper carries none"),
        ("speed_m_s = 150", "speed = 150", "craft.Viper: unknown key 'speed'"),
        ("speed_m_s = 150", "turrets = 999", "craft.Viper: turrets must be at most 64"),
        ('"Red"', '"Blue"', "a name of its own"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_place(old, new, complaint):
    with pytest.raises(BoresightError, match=complaint):
        Scenario.parse(SCENARIO.replace(old, new))


def test_a_kinds_own_class_insists_on_it():
    with pytest.raises(BoresightError, match="'air' is needed"):
        arena.AirScenario.built_in("duel")
    with pytest.raises(BoresightError, match="unknown kind of replay 'dogfight'"):
        arena.AirReplay.parse(record(Scenario.parse(SCENARIO)).dumps())


def test_a_result_is_the_same_alone_and_in_a_batch_and_says_how_each_craft_was_lost():
    scenario = Scenario.built_in("duel")
    result = fight(scenario, 4, bots={"Red": "novice"})
    many = scenario.with_skills({"Red": "novice"}).fights(range(6)).run()
    assert arena.DogfightResult.of(many, 4) == result
    (blue,), (red,) = (side.units for side in result.sides)
    assert (result.winner, result.reason) == ("Blue", "Red has no craft left in the fight")
    assert (red.skill, red.cause, red.lost_at, blue.kills) == ("novice", "laser", result.length, 1)
    assert red.fate.endswith("by Blue 1's laser") and 3 <= blue.hits <= blue.bolts


def test_the_same_seed_gives_the_same_replay_and_recording_changes_nothing():
    scenario = Scenario.built_in("strike")
    replay = record(scenario, 5)
    assert replay.dumps() == record(scenario, 5).dumps() != record(scenario, 6).dumps()
    assert replay.result == fight(scenario, 5)
    assert Replay.parse(replay.dumps()) == replay
    units = [unit for side in replay.result.sides for unit in side.units]
    assert len(replay.shots) == sum(unit.bolts + unit.warheads for unit in units)
    assert sum(shot.struck >= 0 for shot in replay.shots) == sum(unit.hits for unit in units)


def test_five_minutes_of_eight_a_side_is_under_5_mb_and_far_more_is_refused():
    mission = duel("top_ace", "top_ace", 8, Craft.named("X-W").but(hull=1e6), seconds=300)
    replay = record(arena.DogfightScenario("Long", mission))
    assert replay.result.seconds == 300
    assert len(view.replay_page(replay).encode()) < 5e6
    with pytest.raises(BoresightError, match="Set `seconds` to 198 or less"):
        record(arena.DogfightScenario("Vast", duel("ace", "ace", 500)))


def test_a_fight_flown_from_outside_can_be_recorded():
    recorder = arena.DogfightRecorder(Mission.duel(hunter("T/F"), drone("TUG")), seed=1)
    while not recorder.fights.over[0]:
        recorder.fights.command(0, EAST, trigger=True)
        recorder.step(4)
    replay = Replay.parse(recorder.replay().dumps())
    assert replay.result.winner == "Blue"
    assert np.diff([f.position[0] for f in replay.units[0].frames[:-1]]) == pytest.approx(20)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda data: data.update(steps=0), "steps must be at least 1"),
        (lambda data: data["units"].pop(), "the number of units in the result"),
        (lambda data: data["units"][1].update(frames=[]), r"units\[1\]: the number of frames"),
        (lambda data: data["units"][0]["frames"][3].__setitem__(8, 9), "a target must be at most"),
        (lambda data: data["shots"][0].__setitem__(0, 9), "shots: .*owner"),
        (lambda data: data["legends"].clear(), "status"),
    ],
)
def test_a_bad_replay_is_refused(spoil, complaint):
    data = json.loads(record(Scenario.parse(SCENARIO)).dumps())
    spoil(data)
    with pytest.raises(BoresightError, match=complaint):
        Replay.parse(json.dumps(data))
