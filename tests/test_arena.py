import json
import random
import types

import numpy as np
import pytest
from support import ROOT

from boresight import BoresightError, air, arena
from boresight.arena import Replay, Scenario, fight, record
from boresight.board import Board, Hex

SCENARIO = """\
kind = "air"
rounds = 4

[[sides]]
name = "Bleu é"
bot = "doctrine"
edge = "north"
units = [{ unit = "Avocet", count = 2, altitude = 5, velocity = 3 }]

[[sides]]
name = "Red"
bot = "random"
units = [{ unit = "Dunlin", gunnery = 2 }]
"""


def test_forces_deploy_on_their_edges_pointing_in():
    aircraft = Scenario.parse(SCENARIO).aircraft
    assert [(c.name, *c.pose[:4], c.gunnery) for c in aircraft] == [
        ("Bleu é 1", (25, 1), 3, 5, 3, 4),
        ("Bleu é 2", (27, 1), 3, 5, 3, 4),
        ("Red 1", (24, 48), 0, 5, 3, 2),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_scenario_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = SCENARIO.replace("\n", "\r\n").replace("north", "North").replace("Avocet", "avocet")
    (tmp_path / "Battle.toml").write_bytes(text.encode(encoding))
    assert Scenario.load(tmp_path / "Battle.toml") == Scenario.parse(SCENARIO)


def test_paths_are_relative_to_the_file_and_a_start_is_above_the_terrain(tmp_path):
    (tmp_path / "maps").mkdir()
    Board(9, 9, Hex(3, "woods:1")).save(tmp_path / "maps/high.board")
    path = tmp_path / "a.toml"
    path.write_text("board = 'maps\\high.board'\n" + SCENARIO, "utf-8")
    assert [c.pose.altitude for c in Scenario.load(path).aircraft] == [5, 5, 9]
    path.write_text(path.read_text("utf-8").replace("altitude = 5", "altitude = 4"), "utf-8")
    with pytest.raises(BoresightError, match=r"sides\[0\].units\[0\]: altitude 4 .* Start at 5"):
        Scenario.load(path)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("rounds", "round", "unknown key 'round'. Did you mean 'rounds'"),
        (
            "gunnery",
            "gunery",
            r"sides\[1\].units\[0\]: unknown key 'gunery'. Did you mean 'gunnery'",
        ),
        ("count = 2", 'count = "2"', r"sides\[0\].units\[0\].count: expected `int`, got `str`"),
        ("count = 2", "count = 600", "at most 512"),
        ("rounds = 4", "rounds = 0", "rounds must be at least 1"),
        ("rounds = 4", "rounds = ", "not valid TOML.*line 2"),
        ("rounds = 4", "size = [9000, 9000]", "limit is 4,000,000"),
        ("altitude = 5", "altitude = 0", "altitude must be at least 1"),
        ("altitude = 5", 'position = "9999"', "hex 9999 is off the 50x50 board"),
        ('"air"', '"sea"', "unknown kind of scenario 'sea'"),
        ('"north"', '"nroth"', r"sides\[0\]: unknown edge 'nroth'. Did you mean 'north'"),
        ('"Red"', '"Bleu é"', "a name of its own"),
        ('name = "Red"', "", r"sides\[1\]: missing key `name`"),
        ("Dunlin", "Dunlim", "Did you mean 'Dunlin'"),
        ('unit = "Dunlin"', 'file = "gone.blk"', r"gone\.blk: cannot be read"),
        ('unit = "Dunlin",', "", "exactly one of"),
        ('"random"', '"randon"', "Red's bot: unknown bot 'randon'"),
        ('"random"', '"os:system"', "--bots os"),
        ('"doctrine"', '"doctrine"\nparams = { thret = 1 }', "Did you mean 'threat'"),
        ('"doctrine"', '"greedy"\nparams = { threat = 1 }', "takes no params"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_place(old, new, complaint):
    with pytest.raises(BoresightError, match=complaint):
        fight(Scenario.parse(SCENARIO.replace(old, new)))


def test_equipment_that_is_not_modelled_is_listed_in_the_result():
    design = (
        'design = { name = "Egg", kind = "spheroid", tons = 200, safe_thrust = 3, '
        'armor = [9, 9, 9, 9], equipment = { nose = ["PPC", "ISGuardianECMSuite"] } }'
    )
    result = fight(Scenario.parse(SCENARIO.replace('unit = "Dunlin"', design)))
    assert result.not_modelled == {"Egg": ["ISGuardianECMSuite"]}
    with pytest.raises(BoresightError, match="Did you mean 'Medium Laser'"):
        Scenario.parse(SCENARIO.replace('unit = "Dunlin"', design.replace("PPC", "Medum Laser")))


def test_a_factory_is_called_once_a_game_with_its_side_params_and_generator():
    module = types.ModuleType("mine")
    source = "calls = []\n"
    source += "def make(force, params, rng):\n"
    source += (
        "    calls.append((force.name, params, rng.random()))\n    return lambda view, moves: 0"
    )
    exec(source, vars(module))
    scenario = Scenario.parse(SCENARIO.replace('"random"', '"mine:make"\nparams = { a = 1 }'))
    for seed in (1, 1, 2):
        fight(scenario, seed, modules={"mine": module})
    first, same, other = module.calls
    assert first == same != other
    assert first[:2] == ("Red", {"a": 1})


def test_the_same_seed_gives_the_same_replay_and_recording_changes_nothing():
    scenario = Scenario.built_in("canyon")
    replay = record(scenario, 5)
    assert replay.dumps() == record(scenario, 5).dumps() != record(scenario, 6).dumps()
    assert replay.result == fight(scenario, 5)
    assert Replay.parse(replay.dumps()) == replay
    assert Board.parse(replay.board) == scenario.board


def test_a_stored_replay_of_version_1_opens_whole():
    text = (ROOT / "tests/cases/replay-1.json").read_text("utf-8")
    assert json.loads(Replay.parse(text).dumps()) == json.loads(text)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"version":1', '"version":2', "format version 2"),
        ("boresight-replay", "other", "not a Boresight replay"),
        ('"unit":0', '"unit":77', r"rounds\[1\]: an event's unit"),
        ('"rounds":[', '"rounds":[[', "not a whole"),
    ],
)
def test_a_bad_replay_is_refused(old, new, complaint):
    text = record(Scenario.parse(SCENARIO)).dumps()
    with pytest.raises(BoresightError, match=complaint):
        Replay.parse(text.replace(old, new))


def test_a_crowded_side_on_a_tiny_board_still_deploys_and_fights():
    scenario = Scenario.parse("size = [1, 1]\n" + SCENARIO)
    assert {craft.pose.position for craft in scenario.aircraft} == {(0, 0)}
    assert fight(scenario).rounds <= 4


def test_three_sides_fight_until_one_is_left():
    third = '[[sides]]\nname = "Green"\nunits = [{ unit = "Godwit" }]'
    replay = record(Scenario.parse(SCENARIO.replace("rounds = 4", "rounds = 200") + third))
    left = [side.name for side in replay.result.sides if side.survivors]
    assert left == [replay.result.winner]
    assert replay.venue is air.Venue.LOW_ALTITUDE


def test_a_loss_is_put_down_to_fire_only_if_the_aircraft_was_hit():
    valley = arena.Scenario.built_in("valley")
    causes = set()
    for seed in range(12):
        replay = arena.record(valley, seed, bots={"Red": "random" if seed % 2 else "greedy"})
        events = [event for round_ in replay.rounds for event in round_.events]
        hit = {event.target for event in events if getattr(event, "struck", None)}
        units = [unit for side in replay.result.sides for unit in side.units]
        for number, unit in enumerate(units):
            assert bool(unit.cause) == bool(unit.fate)
            assert number in hit or unit.cause not in ("shot down", "crashed under fire")
            causes.add(unit.cause)
    assert causes >= {"shot down", "crashed under fire", "crashed"}


def test_a_bot_that_draws_on_the_global_generators_plays_alike_and_leaves_them_alone():
    def dicey(view, moves):
        return (random.randrange(999) + np.random.randint(999)) % len(moves)  # noqa: NPY002

    valley, bots = Scenario.built_in("valley").but({"rounds": 2}), {"Blue": dicey}
    before = random.getstate()
    first, second = (record(valley, 3, bots=bots) for _ in range(2))
    assert first == second and fight(valley, 3, bots=bots) == first.result
    assert random.getstate() == before
