"""Random battles, in which some things must hold whatever happens."""

import math
from itertools import pairwise

import numpy as np
import pytest
from fuzz_kit import seeded

from boresight import BoresightError, air, arena
from boresight.air.events import Fired, Moved
from boresight.arena.shelf import Shelf
from boresight.dogfight import Craft, Fights, Flight, Mission, Side, Skill, Status, built_in_craft
from boresight.dogfight.mission import formations
from boresight.hexes import Coords

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

GUNS = ["PPC", "Large Laser", "Medium Laser", "ER PPC", "(R) Medium Laser"]
TONS = {"aerospace_fighter": 50, "conventional_fighter": 30, "spheroid": 900}


def air_unit(rng, over_ground):
    unit = {"gunnery": rng.randint(0, 8), "piloting": rng.randint(0, 8)}
    unit["velocity"] = rng.randint(0, 2 if over_ground else 6)
    if rng.random() < 0.5:
        return unit | {"unit": rng.choice(list(air.built_in_designs()))}
    kind = rng.choice(list(TONS))
    design = {
        "kind": kind,
        "tons": TONS[kind],
        "safe_thrust": rng.randint(1, 7),
        "structural_integrity": rng.randint(1, 8),
        "armor": [rng.randint(0, 20) for _ in range(4)],
        "equipment": {"nose": rng.choices(GUNS[:-1], k=rng.randint(0, 4)), "left_wing": GUNS[-1:]},
    }
    return unit | {"design": design} | ({"velocity": 0} if kind == "spheroid" else {})


def air_scenario(rng):
    over_ground = rng.random() < 0.3
    sides = [
        {
            "name": name,
            "bot": rng.choices(list(air.bots.BUILT_IN), [10, 10, 10, 1])[0],  # lookahead is slow
            "posture": rng.choice(["auto", "attack", "defend"]),
            "units": [air_unit(rng, over_ground) for _ in range(rng.choice([1, 1, 1, 2]))],
        }
        for name in "ABC"[: rng.choice([2, 2, 2, 3])]
    ]
    keys = {
        "venue": "ground_map" if over_ground else "low_altitude",
        "size": [rng.randint(4, 40 if over_ground else 14) for _ in "xy"],
        "terrain": {"seed": rng.randrange(99), "hills": rng.randint(0, 6)},
        "rounds": rng.randint(2, 6),
        "aircraft_return": rng.random() < 0.7,
        "sides": sides,
    }
    return arena.Scenario.from_keys(keys, Shelf(".", None), "Random")


def check_round(sky, before, round_):
    movers = [event.unit for event in round_.events if isinstance(event, Moved)]
    assert len(set(movers)) == len(movers)
    for event in round_.events:
        was = before.units[event.unit]
        assert was.status in ("flying", "away") or not isinstance(event, Moved | Fired)
        if isinstance(event, Moved):
            path = [Coords(*cell) for cell in event.path]
            assert path[0] == was.position
            assert all(a.distance(b) == 1 for a, b in pairwise(path))
            assert all(cell in sky for cell in path)
            assert all(math.isfinite(each.score) for each in event.why.considered)
        elif isinstance(event, Fired):
            assert 0 <= event.odds <= 1
            assert not event.struck or event.roll >= event.needs
    for was, now in zip(before.units, round_.units, strict=True):
        assert all(0 <= left <= had for left, had in zip(now.armor, was.armor, strict=True))
        assert 0 <= now.structural_integrity <= was.structural_integrity
        assert now.heat >= 0 and now.velocity >= 0 and 0 <= now.facing < 6
        if was.status not in ("flying", "away"):
            assert now.status == was.status
        if now.status == "flying":
            assert now.terrain < now.altitude <= air.MAXIMUM_ALTITUDE
            assert now.structural_integrity > 0


def test_air_battles():
    """The referee raises on an illegal move, so a battle that ends had none."""
    for seed, rng in seeded(25):
        print("seed", seed)
        scenario = air_scenario(rng)
        replay, sky = arena.record(scenario, seed), scenario.battle().sky
        assert len(replay.rounds) - 1 == replay.result.rounds <= scenario.rounds
        for before, round_ in pairwise(replay.rounds):
            check_round(sky, before, round_)
        left = [side.name for side in replay.result.sides if side.survivors]
        assert replay.result.winner == (left[0] if len(left) == 1 else None)
        assert arena.fight(scenario, seed) == replay.result


def flight(rng, name, friends):
    craft = Craft.named(rng.choice(list(built_in_craft())))
    if rng.random() < 0.2:
        figure = rng.choice(["speed_m_s", "accel_m_s2", "yaw_deg_s", "pitch_deg_s"])
        craft = craft.but(**{figure: rng.choice([0, 1, 10_000])})
    keys = {
        "count": 1 if craft.large else rng.randint(1, 3),
        "skill": rng.choice(list(Skill)),
        "warheads": rng.random() < 0.5,
        "throttle": rng.choice([0, 0.5, 1]),
        "formation": rng.choice(list(formations())),
        "waypoints": [[rng.choice([0, 500, -2000]) for _ in "xyz"]] * rng.randint(0, 2),
    }
    if rng.random() < 0.3:  # on top of each other, and pointing straight up or down
        keys |= {"position": (0, 0, 0), "forward": rng.choice([(0, 0, 1), (0, 0, -1), (1, 0, 0)])}
    orders = [{}, {"order": "disable"}, {"goal": "arrive"}, {"goal": "survive"}]
    orders += [{"order": "escort", "charge": friend.name} for friend in friends]
    plain = Flight(craft, name=name, **keys)
    try:
        return plain.but(**rng.choice(orders))
    except BoresightError:  # not every craft can take every order
        return plain


def mission(rng):
    sides = []
    for side in "ABC"[: rng.choice([2, 2, 3])]:
        flights = []
        for number in range(rng.randint(1, 2)):
            flights.append(flight(rng, f"{side}{number}", flights))
        sides.append(Side(side, flights))
    apart, scatter = rng.choice([0, 500, 3000]), rng.choice([0, 400])
    return Mission(sides, rng.choice([20, 60, 120]), apart, scatter)


def check_fights(fights, hull, status):
    for name in ("position", "velocity", "shields", "hull", "charge", "direction", "aim", "lead"):
        assert np.isfinite(getattr(fights, name)).all(), name
    assert np.allclose(np.linalg.norm(fights.forward, axis=-1), 1)
    tops = [f.craft.speed_m_s for _, f in fights.mission.flights for _ in range(f.count)]
    assert ((fights.speed >= 0) & (fights.speed <= np.multiply(tops, 1.5))).all()
    assert ((fights.hull >= 0) & (fights.hull <= hull) & (fights.shields >= 0)).all()
    assert (fights.torpedoes >= 0).all() and (fights.missiles >= 0).all()
    assert (fights.hits <= fights.bolts_fired + fights.warheads_fired).all()
    assert (fights.status[status != Status.FLYING] != Status.FLYING).all()


def test_dogfights():
    for seed, rng in seeded(5):
        print("seed", seed)
        seeds = [rng.getrandbits(63) for _ in range(5)]
        fights = Fights(mission(rng), seeds)
        for _ in range(int(fights.mission.seconds)):
            before = fights.hull.copy(), fights.status.copy()
            fights.step(30)
            check_fights(fights, *before)
        assert fights.over.all()
        again = Fights(fights.mission, seeds[::-1]).run()
        assert np.array_equal(again.position[::-1], fights.position)
        for number in range(5):
            result = arena.DogfightResult.of(fights, number)
            assert result == arena.DogfightResult.of(again, 4 - number)
