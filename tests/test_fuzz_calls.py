"""Whatever is passed to a public function, it answers or raises a BoresightError."""

import copy
import itertools
import math
import random

import numpy as np
import pytest
from arena_kit import battle, craft, design, flat
from fuzz_kit import SCALE, survive
from install_kit import AVOCET

from boresight import (
    BoresightError,
    air,
    arena,
    bridges,
    dogfight,
    ground,
    hexes,
    megamek,
    orbit,
    posture,
    view,
)
from boresight import board as boards
from boresight.board import Board, Hex
from boresight.dogfight import Contact, Fights, Flight, Mission, Pilot

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

ODD = [
    *(None, True, "", "text", "\ud800", b"ab", object(), 1j, {}, {"a": 1}, {1: None}, [], [None]),
    *(-1, 0, 1.5, 2**31, 2**63, -(2**63), 10**400, 1e99, 1e308, 5e-324),
    *(math.nan, math.inf, (math.nan, 1), (1e99, 1e99, 1e99), (0, 0, 0), (2**70, 0), [[1], [1, 2]]),
    *(np.uint8(200), np.float32(2), np.array(1), np.zeros((0, 2)), np.ones((2, 2, 2), np.int8)),
    *(np.array([1, None]), np.array(["1", "2"]), np.full(3, np.nan), np.full(2, 2**63, np.uint64)),
]
A, B, LOW, WAY, UP = (1, 1), (1, 3), "low_altitude", (1.0, 0.0, 0.0), (0.0, 0.0, 1.0)
MISSING = "no such file"
LAND = Board(4, 5)
for x in range(4):
    LAND[x, 2] = Hex(0, "water:2")
LAND[0, 0] = Hex(0, "building:1;bldg_cf:15;bldg_elev:1")
POSE, HANDLING = air.Pose(hexes.Coords(2, 2), 3, 5), air.Handling(0, 2)
DUEL = Mission.duel(Flight("T/F"), Flight("X-W"), 1)
SCENARIO = arena.DogfightScenario("", DUEL)
SCENE = """{"Planet": {"components": {"MeshPrimitive": {}, "GravityMass": {}}},
"Gun": {"components": {"MeshPrimitive": {"position": [0, 9]}, "MassDriver": {}, "ConicPath": {}}},
"rock": {"components": {"Pool": {}, "MeshPrimitive": {}, "GravityBody": {}}}}"""


def call(function, *arguments, **keywords):
    return function, dict(enumerate(arguments)) | keywords


def both(package, name, *arguments, **keywords):
    return [call(getattr(each, name), *arguments, **keywords) for each in (package, package.batch)]


def method(owner, name, *arguments, **keywords):
    """A call on a new copy of the owner each time."""

    def on_a_copy(*arguments, **keywords):
        return getattr(copy.deepcopy(owner), name)(*arguments, **keywords)

    on_a_copy.__qualname__ = f"{type(owner).__name__}.{name}"
    return call(on_a_copy, *arguments, **keywords)


def hex_calls():
    here, batch = hexes.Coords(*A), hexes.batch
    yield call(hexes.Coords, 1, 2)
    yield call(hexes.Direction.N.turned, 1)
    yield call(hexes.Coords.parse, "101101", (200, 200))
    yield call(hexes.cost_field, np.ones((4, 4)), A)
    yield call(hexes.shortest_path, np.ones((4, 4)), A, B)
    yield call(batch.label, A)
    for name, *arguments in [
        *([name, B] for name in ("bearing", "directions", "distance", "line")),
        *(["in_arc", 0, B, hexes.Arc.NOSE], ["relative_angle", 0, B], ["side_struck", 0, B]),
        *(["ring", 2], ["translated", 1, 2], ["neighbours"]),
    ]:
        yield call(getattr(here, name), *arguments)
        yield call(getattr(batch, name), A, *arguments)
    yield call(posture.BehaviorSettings, "auto", "north")
    yield call(posture.centre, [A, B])
    yield method(posture.PostureResolver(), "resolve", posture.BehaviorSettings(), 1, [A], [B], 1)


def board_calls():
    yield call(Board, 2, 2, Hex())
    yield call(Board.parse, "size 1 1")
    yield call(Hex, 1, "woods:1", "snow")
    yield call(Hex().with_terrain, "road", 1, 9)
    yield call(boards.combine, [LAND, LAND], 1)
    yield call(boards.turned, LAND)
    yield call(boards.generate, 6, 6, seed=1, hills=1, woods=0.1, rivers=1, canyons=1, roads=1)
    for change in (boards.damage, boards.bear_load):
        yield call(change, LAND, (0, 0), 5, deck=False)
    yield call(boards.cross_wall, LAND, (0, 0), 5)
    yield call(boards.collapse, LAND, (0, 0), deck=False)
    yield call(boards.Terrain, 1, 9, True)
    yield call(boards.Terrain(1, 9).has_exit, 3)
    for name in ("has", "layer", "exits"):
        yield method(LAND, name, "water")
    yield method(LAND, "__setitem__", A, Hex())
    yield method(LAND, "structures_at", A)


def ground_calls():
    for question in (ground.route, ground.barrier):
        yield call(question, LAND, A, B, "tracked", tons=50, on_deck=False)
    yield call(ground.reach, LAND, A, 0, 4, "mek", tons=50, on_deck=False, climb=True)
    yield call(ground.step, LAND, A, 0, "mek", tons=50, on_deck=False, climb=True)
    yield from both(ground, "sight", LAND, A, B, "mek", "tracked")
    yield from both(ground, "visibility", LAND, A, "mek", "tracked")
    site = LAND, (1, 2), 9
    for name in ("bridge_site_issue", "bridge_repair_issue", "is_valid_bridge_site"):
        yield from both(bridges, name, *site, shallow_banks=False)
    yield call(bridges.batch.all_sites, LAND, repair=False)
    yield call(bridges.explain, *site, repair=False)
    yield call(bridges.place_bridge, *site, 1, 40)
    yield call(bridges.is_anchoring_bank, Hex(), Hex())
    yield call(bridges.is_over_water, Hex())
    yield call(bridges.engineer_cf, 1, True)
    yield call(bridges.exit_names, 9)
    yield call(bridges.exits_for, 0, 3)
    yield call(bridges.EngineerPlatoon, A, 2)
    layers = [bridges.BridgeLayer()]
    yield call(bridges.plan_crossing, LAND, A, B, "tracked", tons=20, builders=layers, facing=3)


def air_calls():
    sky, guns = flat(6), design()
    pair = craft(1, 1, of=guns), craft(1, 4, side=1, of=guns)
    for name in ("in_dead_zone", "effective_range"):
        yield from both(air, name, LOW, A, 5, B, 4)
    yield from both(air, "dead_zone_blocks_attack", LOW, A, 5, False, B, 4)
    yield from both(air, "hexes_until_off_board", A, 0, LAND, 9)
    yield from both(air, "hexes_to_nearest_edge", A, LAND)
    yield from both(air, "reachable_altitude_band", 5, 6, 6)
    yield from both(air, "clamp_altitude", 5)
    yield call(air.dead_zone_radius, LOW, 2)
    yield call(air.Sky.over, LAND, LOW)
    yield call(air.built_in_design, "Pipit")
    yield call(air.parse_design, AVOCET)
    figures = {"tons": 50, "safe_thrust": 5, "armor": [9] * 4, "equipment": {"nose": ["PPC"]}}
    yield call(air.design, "A", **figures, heat_sinks=10, structural_integrity=5, not_modelled=[])
    yield call(air.design, "A", **figures, double_heat_sinks=True, omni=True, clan=True)
    yield call(air.new_aircraft, guns, POSE, side=0, name="A", gunnery=4)
    yield call(air.check_move, sky, HANDLING, POSE, ["forward"])
    yield call(air.candidate_moves, sky, HANDLING, POSE, 2)
    yield call(air.every_move, sky, HANDLING, POSE, 2)
    yield call(air.sight, LOW, *pair)
    yield call(air.aim, LOW, *pair, guns.weapons[0], terrain=0, second_target=False)
    begun = battle(*pair, sky=sky, rounds=1)
    yield call(air.Battle, sky, begun.forces, pair, seed=1, rounds=2, aircraft_return=True)
    yield call(air.play, begun, [air.bots.greedy] * 2, None)
    yield call(air.take_move, begun, air.bots.greedy, False)
    yield method(begun, "move", begun.candidates().steps(0))
    yield method(begun, "copy", 1)


def dogfight_calls():
    yield from both(dogfight, "aspect", UP, WAY, UP, WAY)
    yield from both(dogfight, "attack_range", "ace", dogfight.Aspect.REAR)
    yield from both(dogfight, "breakoff_range", "ISD", dogfight.Aspect.REAR)
    yield from both(dogfight, "fire_mode", 500, dogfight.Aspect.REAR, 4, False)
    yield from both(dogfight, "intercept", UP, WAY, WAY, 900, UP)
    yield from both(dogfight, "lead_distance", 90, "ace", 500)
    yield from both(dogfight, "lead_tier", 500)
    yield call(dogfight.assess, "X-W", "T/F", "ace", 500, angle=9, roll=9, target_speed=9)
    yield call(dogfight.Craft, "A", name="B", hull=9, lasers=[WAY], breakoff_m=[9] * 5)
    yield call(dogfight.SkillProfile, name="A", lead=1, attack_range_m=[9] * 5, volleys=1, tier=1)
    yield call(Flight, "X-W", 1, "ace", "A", 1, 0.5, "attack", ["B"], waypoints=[UP], forward=UP)
    yield call(dogfight.Side, "A", [Flight("T/F")])
    yield call(Mission, DUEL.sides, 1, 900, 9)
    yield call(Fights, DUEL, [1, 2])
    yield method(Fights(DUEL), "command", 0, WAY, 1, True, fire_mode=0, launch=False, target=1)
    yield method(Fights(DUEL), "reset", [0], [1])
    yield method(Fights(DUEL), "step", 1)
    yield call(Pilot, "ace", "X-W", metres_per_unit=1, think_interval=0.1, warheads=1, seed=1)
    pilot, foe = Pilot(), Contact("you", (900, 0, 0), WAY, WAY, UP)
    around = {"up": UP, "speed": 9, "incoming": [dogfight.Incoming(WAY, WAY)], "waypoint": WAY}
    yield method(pilot, "decide", 0.1, UP, WAY, [foe], **around)
    yield method(pilot, "hit", "you", shields=1, hull=1)
    yield call(lambda *given: Pilot().decide(0.1, UP, WAY, [Contact(*given)], up=UP), *foe)


def orbit_calls():
    start = (0.0, 11.0, 0.0), (9.0, 0.0, 0.0), 1100.0
    yield call(orbit.preview, *start, 10, orbit.ConicPath(ticks=4, galileo=True), UP)
    yield from both(orbit, "solve_kepler", 1.0, 0.5)
    yield call(orbit.batch.elements, *start)
    yield call(orbit.batch.landing, *start, 10)
    yield call(orbit.batch.propagate, *start, 1)
    yield call(orbit.Lesson, "earth", 400, 0, False, 0)
    yield call(orbit.Lesson().shots, [7])
    yield call(orbit.Entity, orbit.MeshPrimitive(), tags=["a"])
    yield call(orbit.Scene, {}, "A", 1)
    yield call(orbit.Scene.parse, SCENE, 1)
    scene = orbit.Scene.parse(SCENE)
    for name, *arguments in [
        *(["step", 0.1], ["fire", "Gun"], ["spawn", "rock", UP], ["position", "Gun"]),
        *(["add", "New", orbit.Entity()], ["remove", "Gun", orbit.ConicPath]),
        *(["update", "Gun", orbit.MassDriver], ["on", "pool.ready", print]),
        ["send", "pool.spawn", {"pool": "rock"}],
    ]:
        yield method(scene, name, *arguments)
    yield call(orbit.aim.spot, start[0], WAY, 90, 10)
    yield call(orbit.aim.speed, start[0], WAY, (10, 0, 0), 1100, 10)
    yield call(orbit.aim.direction, start[0], 9, (10, 0, 0), 1100, 10, WAY)
    yield call(orbit.aim.least_speed, start[0], (10, 0, 0), 1100, 10, WAY)


def file_calls():
    replay = arena.record(SCENARIO)
    for read in (Board.load, air.load_design, arena.Scenario.load, arena.Replay.load):
        yield call(read, MISSING)
    yield call(orbit.Scene.load, MISSING)
    yield call(megamek.load_mul, MISSING)
    yield call(megamek.find_install, MISSING)
    yield call(megamek.find_board, MISSING, None)
    yield call(lambda *given: list(megamek.board_files(*given)), MISSING, None)
    yield call(megamek.check, megamek.Source.loose(MISSING))
    yield call(megamek.read_force, "2x Pipit", None)
    yield call(megamek.read_fighter, "Pipit", None)
    yield call(arena.Replay.parse, replay.dumps())
    yield call(arena.Scenario.parse, arena.built_in_scenarios()["duel"], ".", "A")
    yield call(arena.Scenario.built_in, "duel")
    yield call(arena.Scenario.built_in("duel").but, {"seconds": 1})
    yield call(arena.matchup, "Pipit", "Avocet")
    yield call(arena.fight, SCENARIO, 1, bots={"Blue": "ace"}, modules={})
    yield call(arena.fight_many, SCENARIO, [1])
    yield call(arena.record, SCENARIO, 1)
    yield call(LAND.save, "a.board")
    yield call(replay.save, "a.json")
    yield call(view.save_replay, replay, "a.json")
    yield call(view.draw(LAND).save, "a.svg")
    yield call(view.draw, LAND, view.Marker(A), title="A")
    yield call(view.draw_tracks, replay)
    yield call(view.draw_envelope, dogfight.assess("X-W", "T/F", "ace", 500))
    yield call(view.draw_crossing, LAND, bridges.plan_crossing(LAND, A, B, "tracked"))
    yield call(lambda *given: view.draw(LAND, view.Marker(*given)), A, 0, "A", 0)
    yield call(lambda *given: view.draw(LAND, view.DeadZone(*given)), LOW, A, 5, 3)
    yield call(lambda *given: view.draw(LAND, view.Track(*given)), "A", [A, B], "red")
    yield call(lambda *given: view.draw(LAND, view.Shade(*given)), "A", LAND.has("water"))


def spoiled(function, given):
    """The call with each argument wrong in each way, and then with some pairs wrong."""
    name, rng = function.__qualname__, random.Random(0)
    for key, (number, odd) in itertools.product(given, enumerate(ODD)):
        yield f"{name}, {key} = ODD[{number}]", (function, given | {key: odd})
    for number in range((SCALE - 1) * 10 * (len(given) > 1)):
        changes = {key: rng.choice(ODD) for key in rng.sample(list(given), 2)}
        yield f"{name}, pair {number}", (function, given | changes)


def attempt(case):
    function, given = case
    fresh = {k: v.copy() if isinstance(v, Board | air.Battle) else v for k, v in given.items()}
    arguments = [fresh.pop(key) for key in given if isinstance(key, int)]
    try:
        function(*arguments, **fresh)
    except ValueError as error:
        if "truth value of an" not in str(error):  # NumPy's own refusal of an array as a flag
            raise


@pytest.mark.parametrize(
    "calls",
    [hex_calls, board_calls, ground_calls, air_calls, dogfight_calls, orbit_calls, file_calls],
    ids=lambda calls: calls.__name__,
)
def test_odd_arguments(calls, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sound = list(calls())
    for function, given in sound:
        if given.get(0) is not MISSING:
            attempt((function, given))
    assert survive((case for each in sound for case in spoiled(*each)), attempt)


@pytest.mark.parametrize("odd", [np.ones(2, bool), np.ones(1, bool), "no", None, 2])
def test_a_flag_is_true_or_false(odd):
    flags = [
        (function, given | {key: odd})
        for function, given in (*board_calls(), *air_calls())
        for key, value in given.items()
        if isinstance(value, bool) and function is not air.batch.dead_zone_blocks_attack
    ]
    assert len(flags) >= 10
    for case in flags:
        with pytest.raises(BoresightError, match="must be True or False"):
            attempt(case)


def test_sizes_that_are_far_apart_overflow_nothing():
    high = orbit.preview((1e99, 1e99), (0, 0), 1100, 10, orbit.ConicPath(galileo=True))
    assert high.landing
    with pytest.raises(BoresightError, match="too far apart"):
        orbit.aim.direction((1, 1e73), 1e98, (-1e53, 1e96), 1e-38)
