import copy
import itertools
import math
import pickle
import tracemalloc

import numpy as np
import pytest
from dogfight_kit import EAST, WEST, drone, duel, fights, hunter, until

from boresight import BoresightError, arena
from boresight.dogfight import (
    Craft,
    Ending,
    Fights,
    FireMode,
    Flight,
    Mission,
    Reason,
    Side,
    Status,
    Weapon,
    built_in_craft,
)
from boresight.dogfight.mission import formations
from boresight.dogfight.sim import building

GUN = Craft("Gun", lasers=[(0, 0, 0)], ions=[(0, 0, 0)])


def state(sim, fight=0):
    arrays = sim.steps, sim.position, sim.forward, sim.hull, sim.shields, sim.reason, sim.hits
    return [array[fight].tolist() for array in arrays]


def test_a_seed_gives_one_fight_alone_in_a_batch_in_any_strides_and_after_a_reset():
    mission = arena.Scenario.built_in("furball").mission.but(seconds=60)
    alone, many = Fights(mission, 7).run(), Fights(mission, [3, 7, 9])
    for steps in itertools.islice(itertools.cycle([1, 13, 5]), 400):
        many.step(steps)
    assert state(many, 1) == state(alone) != state(many, 0)
    others = state(many, 2)
    many.reset(0, 7)
    assert many.over.tolist() == [False, True, True]
    assert (state(many.run()), state(many, 2)) == (state(alone), others)


def test_fights_copy_and_pickle_midway():
    sim = Fights(duel("ace", "ace", 4), 2)
    sim.step(500)
    assert len(sim.shots()) and state(sim)
    twins = [sim.copy(), copy.copy(sim), copy.deepcopy(sim), pickle.loads(pickle.dumps(sim))]
    midway = state(sim)
    sim.run()
    for twin in twins:
        assert state(twin) == midway
        assert state(twin.run()) == state(sim)


def test_the_grid_changes_no_answer(monkeypatch):
    mission = duel("top_ace", "veteran", 50, seconds=60)
    gridded = Fights(mission).run()
    monkeypatch.setattr(building, "_FEW", math.inf)
    assert gridded.hits.sum() > 50
    assert state(Fights(mission).run()) == state(gridded)


def test_all_eighteen_craft_fight_at_once_from_one_point_straight_up():
    def side(name):
        start = {"position": (0, 0, 0), "forward": (0, 0, 1)}
        return Side(name, [Flight(code, skill="ace", **start) for code in built_in_craft()])

    sim = Fights(Mission([side("A"), side("B"), side("C")], seconds=120), range(3)).run()
    assert sim.position.shape == (3, 54, 3) and np.isfinite(sim.position).all()
    assert np.allclose(np.linalg.norm(sim.forward, axis=-1), 1)
    assert sim.warheads_fired.sum() and (sim.status == Status.DESTROYED).any()


def test_memory_does_not_grow_with_the_length_of_a_fight():
    sim = Fights(duel("ace", "ace", 4, Craft.named("X-W").but(hull=1e9), seconds=3600))
    sim.step()
    size = len(pickle.dumps(sim))
    tracemalloc.start()
    sim.run()
    assert tracemalloc.get_traced_memory()[1] < 100_000
    tracemalloc.stop()
    assert (sim.seconds[0], sim.ending[0], len(pickle.dumps(sim))) == (
        3600,
        Ending.OUT_OF_TIME,
        size,
    )


def one_bolt(target, gun=GUN, **controls):
    sim = fights(hunter(gun), target)
    sim.command(0, EAST, trigger=True, **controls)
    sim.step()
    sim.command(0, EAST)
    until(sim, lambda: not len(sim.shots()))
    return sim


@pytest.mark.parametrize(("aside", "hits"), [(1.68, 1), (1.7, 0)])
def test_a_bolt_is_swept_against_a_cube_far_smaller_than_its_step(aside, hits):
    for distance in range(500, 520, 3):
        assert one_bolt(drone("TUG", (distance, aside, 0))).hits[0, 0] == hits


def test_damage_goes_through_shields_to_the_hull_or_the_systems():
    sim = one_bolt(drone("TUG", shields=100))
    assert (sim.shields[0, 1], sim.hull[0, 1]) == (0, 500 - (250 + 225 - 100))
    assert one_bolt(drone("CON"), GUN.but(charged=True)).shields[0, 1] == 5000 - (500 + 225) / 4
    assert one_bolt(drone("FRG", turrets=0)).shields[0, 1] == 16000 - 475 / 16
    sim = one_bolt(drone("TUG"), ions=True)
    assert (sim.hull[0, 1], sim.systems[0, 1]) == (500, 8 - 3)
    assert one_bolt(drone("TUG", (1100, 0, 0))).hits[0, 0] == 0  # it lasts 1,089 m


def test_recharging_costs_speed():
    sim = fights(hunter(GUN), drone("X-W", (300, 0, 0)).but(throttle=1))
    sim.command(0, EAST, trigger=True)
    until(sim, lambda: sim.shields[0, 1] < 3000)
    sim.command(0, EAST, 0)
    until(sim, lambda: not len(sim.shots()))
    before = sim.shields[0, 1]
    sim.step(150)
    assert (sim.shields[0, 1] - before, sim.speed[0, 1]) == pytest.approx((100, 87.5))


def test_a_craft_flown_from_outside_has_everyones_limits():
    sim = fights(hunter(), drone(position=(0, 9000, 0)), [1, 2])
    sim.command(0, [WEST, (1, 0, 9)], [0, 1], [False, True], fire_mode=FireMode.LINK)
    sim.step(30)
    (x, y, _), (_, _, z) = sim.forward[:, 0]
    assert np.degrees([abs(math.atan2(y, x)), math.asin(z)]) == pytest.approx([58, 21.1])
    assert sim.speed[:, 0] == pytest.approx([100 - 8.9, 100])
    assert sim.bolts_fired[:, 0].tolist() == [0, 4]
    assert (sim.reason[:, 0] == Reason.FLOWN_FROM_OUTSIDE).all()
    sim.release(0)
    sim.step()
    assert (sim.reason[:, 0] == Reason.APPROACHING).all() and not sim.volleys.any()


def test_a_warhead_needs_a_lock_and_then_homes():
    sim = fights(hunter("A-W"), drone("TUG", (2400, 0, 0)).but(throttle=1, forward=(0, 1, 0)))
    while not sim.warheads_fired[0, 0]:
        sim.command(0, sim.position[0, 1] - sim.position[0, 0], launch=True)
        sim.step()
    assert (sim.seconds[0], sim.missiles[0, 0], sim.homing[0, 1]) == (
        pytest.approx(2 / 0.75),
        11,
        1,
    )
    sim.run()
    assert (sim.winner[0], sim.last_hit_with[0, 1], sim.homing[0, 1]) == (0, Weapon.MISSILE, 0)


def test_a_torpedo_run_looses_two():
    sim = fights(hunter("Y-W"), drone("FRG", (4000, 0, 0), turrets=0))
    until(sim, lambda: sim.reason[0, 0] == Reason.BREAKING_OFF)
    assert (sim.torpedoes[0, 0], sim.speed[0, 0]) == (6, pytest.approx(60, abs=4))


def test_turrets_fire_within_range_and_prefer_a_starship():
    frigate = hunter("FRG", throttle=0)
    for distance, fires in ((1601, False), (1599, True)):
        sim = fights(frigate, drone("CON", (0, distance, 0), hull=1e6))
        sim.step(300)
        assert bool(sim.bolts_fired[0, 0]) == bool(sim.hits[0, 0]) == fires
    sim = fights(frigate, [drone("CON", (0, 900, 0)), drone("CRS", (0, -2300, 0), turrets=0)])
    sim.step(300)
    assert (sim.shields[0, 1], sim.shields[0, 2] < 24000) == (5000, True)


def test_the_order_to_disable_spares_the_hull():
    sim = fights(hunter("Y-W", order="disable"), drone("SHU")).run()
    assert (sim.status[0, 1], sim.hull[0, 1], sim.winner[0]) == (Status.DISABLED, 2500, 0)
    assert not sim.warheads_fired.any()


def test_targets_go_by_flight_then_class_and_then_distance_within_a_quota():
    enemies = [drone(position=(2000, 0, 0)), drone("SHU", (4000, 0, 0))]
    enemies += [drone(position=(x, 0, 0)).but(name=name) for x, name in ((5000, "B"), (6000, "A"))]
    pilots = [hunter(targets=["A", "B"], target_class="transport")] * 7 + [hunter()]
    sim = fights(pilots, enemies)
    sim.step()
    assert sim.target[0, :8].tolist() == [11, 11, 10, 10, 9, 9, -1, 8]


def test_an_escort_engages_only_what_attacks_its_charge():
    convoy = [
        drone("FRT", (0, 0, 0)).but(name="Cargo"),
        hunter(order="escort", charge="Cargo", position=(0, 900, 0)),
    ]
    raider = hunter("T/B", position=(6000, 0, 0), forward=WEST, targets=["Cargo"], warheads=0)
    sim = fights(convoy, [drone(position=(0, -500, 0)), raider])
    sim.step(300)
    assert sim.reason[0, 1] == Reason.ESCORTING
    until(sim, lambda: sim.target[0, 1] >= 0)
    assert (sim.target[0, 1], sim.distance[0, 1]) == (3, pytest.approx(1600, abs=50))


@pytest.mark.parametrize("formation", formations())
def test_wingmen_keep_formation_round_a_turn_to_the_last_waypoint(formation):
    route = {"waypoints": [(2000, 0, 0), (2000, 6000, 0)], "order": "waypoints", "goal": "arrive"}
    flight = hunter(count=6, skill="veteran", throttle=0.7, formation=formation, **route)
    sim = fights(flight, drone(position=(-9000, 0, 0))).run()
    assert (sim.ending[0], sim.winner[0]) == (Ending.ARRIVED, 0)
    gaps = np.linalg.norm(sim.position[0, :6] - sim.position[0, 0], axis=1)
    assert gaps == pytest.approx(np.linalg.norm(formations()[formation], axis=1), abs=2)


def test_wingmen_hold_until_the_run_and_then_spread_over_the_targets_flight():
    sim = fights(
        hunter(count=4), [drone(position=(9000, 0, 0)).but(count=2), drone(position=(9100, 0, 0))]
    )
    sim.step(300)
    assert sim.reason[0, :4].tolist() == [Reason.APPROACHING] + [Reason.IN_FORMATION] * 3
    until(sim, lambda: sim.reason[0, 0] == Reason.ATTACK_RUN)
    sim.step(45)
    assert sorted(sim.target[0, :4]) == [4, 4, 5, 5]


def test_a_side_loses_with_a_flight_that_must_survive():
    sim = fights(hunter(), [drone("SHU").but(goal="survive"), drone(position=(0, 9000, 0))]).run()
    assert (sim.winner[0], sim.status[0, 2]) == (0, Status.FLYING)


def test_two_slow_thinkers_do_not_circle_for_ever():
    sim = Fights(duel("novice", "novice"))
    until(sim, lambda: Reason.BREAKING_CIRCLE in sim.reason[0])


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda sim: sim.command(2, EAST), "craft must be at most 1, not 2"),
        (lambda sim: sim.command(0, (math.nan, 0, 0)), "direction must be finite"),
        (lambda sim: sim.command(0, [EAST] * 2), r"direction must .* to \(3, 3\)"),
        (lambda sim: sim.command(0, EAST, 1.5), "throttle must"),
        (lambda sim: sim.command(0, EAST, target=5), "target must"),
        (lambda sim: sim.command([0, 1], EAST, trigger=0.5), "trigger must be true or false"),
        (lambda sim: sim.command(0, 1), "an axis of x, y, z"),
        (lambda sim: duel("ace", "ace", 129, "ISD"), "turrets must be at most 3,072"),
        (lambda sim: sim.reset([0, 1], [5]), "one seed each"),
        (lambda sim: sim.reset(sim.over, 1), "not a mask"),
        (lambda sim: sim.step(-1), "steps must be at least 0"),
        (lambda sim: Fights(sim.mission, -1), "seed must be at least 0"),
        (lambda sim: Fights(sim.mission, range(10**12)), "there is room for"),
        (lambda sim: Flight("T/F", evades="no"), "evades must be True or False"),
        (lambda sim: duel("ace", "ace", 3000), "at most 4,096"),
    ],
)
def test_bad_input_is_refused(call, complaint):
    with pytest.raises(BoresightError, match=complaint):
        call(Fights(duel("ace", "ace"), range(3)))
