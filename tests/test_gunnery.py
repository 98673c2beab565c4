import math

import numpy as np
import pytest
from dogfight_kit import ATTACK, BREAKOFF, CONES
from hypothesis import given
from hypothesis import strategies as st

from boresight import BoresightError, dogfight
from boresight.dogfight import Aspect, Craft, FireMode, Skill, SkillProfile, batch

ORIGIN, NOSE, UP = (0, 0, 0), (1, 0, 0), (0, 0, 1)

numbers = st.floats(-5000, 5000) | st.integers(-3, 3)
vectors = st.tuples(numbers, numbers, numbers)
ways = vectors.filter(lambda v: math.hypot(*v) > 1e-6)
distances = st.floats(0, 9000) | st.sampled_from([200, 400, 500, 2000, 2400])


def test_every_cell_of_the_attack_and_breakoff_tables():
    for one, many, table in (
        (dogfight.attack_range, batch.attack_range, ATTACK),
        (dogfight.breakoff_range, batch.breakoff_range, BREAKOFF),
    ):
        assert {name: tuple(one(name, cone) for cone in CONES) for name in table} == table
        assert np.array_equal(many([[name] for name in table], CONES), [*table.values()])
    assert batch.attack_range(list(Skill), Aspect.REAR).tolist() == [
        400,
        400,
        700,
        1000,
        1000,
        1000,
    ]


def test_craft_with_no_row_of_their_own_are_small():
    rest = [craft for code, craft in dogfight.built_in_craft().items() if code not in BREAKOFF]
    assert len(rest) == 7
    assert {craft.breakoff_m for craft in rest} == {BREAKOFF["T/F"]}


@pytest.mark.parametrize(
    ("degrees", "cone"),
    [
        (0, "front"),
        (65, "front"),
        (65.001, "side"),
        (134.999, "side"),
        (135, "rear"),
        (180, "rear"),
    ],
)
def test_the_edges_of_the_cones(degrees, cone):
    ahead, out = 700 * math.cos(math.radians(degrees)), 700 * math.sin(math.radians(degrees))
    assert dogfight.aspect(ORIGIN, NOSE, UP, (ahead, -out, 0)).words == cone
    assert dogfight.aspect((0, 0), (5, 0), None, (ahead, out)).words == cone
    assert dogfight.aspect(ORIGIN, NOSE, UP, (ahead, 0, out)).words == cone.replace("side", "top")


def test_top_and_bottom_go_by_the_targets_own_up():
    assert dogfight.aspect(ORIGIN, NOSE, (0.5, 1, 0), (0, -11, 10)) is Aspect.BOTTOM
    assert dogfight.aspect(ORIGIN, NOSE, UP, (0, 10, 10)) is Aspect.SIDE
    assert dogfight.aspect(ORIGIN, UP, UP, NOSE) is Aspect.SIDE
    assert dogfight.aspect(ORIGIN, NOSE, UP, ORIGIN) is Aspect.FRONT


@pytest.mark.parametrize(
    ("cone", "cannons", "warheads", "middle"),
    [
        ("side", 4, False, FireMode.DUAL),
        ("rear", 4, False, FireMode.SINGLE),
        ("front", 4, True, FireMode.SINGLE),
        ("front", 3, False, FireMode.SINGLE),
    ],
)
def test_dual_and_link_fire(cone, cannons, warheads, middle):
    modes = [dogfight.fire_mode(d, cone, cannons, warheads) for d in (400.1, 400, 200.1, 200)]
    assert modes == [FireMode.SINGLE, middle, middle, FireMode.LINK]


def test_the_stepped_lead():
    assert [dogfight.lead_distance(100, skill, 1800) for skill in Skill] == [
        0,
        75,
        150,
        225,
        300,
        300,
    ]
    for tier, edge in enumerate((500, 1000, 1500, 2000, 2400, 2880, 3360, 3840)):
        assert (dogfight.lead_tier(edge - 0.01), dogfight.lead_tier(edge)) == (tier, tier + 1)


@given(vectors, vectors, vectors, st.floats(0, 1000), vectors)
def test_an_intercept_hits_and_is_the_same_in_a_batch(shooter, target, velocity, speed, drift):
    one = dogfight.intercept(shooter, target, velocity, speed, drift)
    many = batch.intercept([shooter], target, velocity, speed, drift)
    assert (many.time[0], many.ok[0]) == (one.time, bool(one))
    if one:
        assert (tuple(many.point[0]), tuple(many.direction[0])) == (one.point, one.direction)
        bolt = shooter + (np.array(one.direction) * speed + drift) * one.time
        assert bolt == pytest.approx(one.point, rel=1e-6, abs=1e-6 * (1 + speed * one.time))
    else:
        assert one.target_speed >= speed or speed < 1e-100


def test_an_intercept_is_the_earliest_or_has_no_solution():
    assert dogfight.intercept((0, 0), (900, 0), (-200, 0), 100).time == 3
    assert dogfight.intercept((0, 0), (900, 0), (-100, 0), 100).time == 4.5
    for velocity in ((100, 0), (0, 101), (-90, 200)):
        none = dogfight.intercept((0, 0), (900, 0), velocity, 100)
        assert (bool(none), none.time, none.point) == (False, math.inf, None)
        assert none.reason.startswith("the target, at")


@given(vectors, ways, ways, vectors, distances, st.integers(0, 8), st.booleans())
def test_a_batch_answers_as_single_calls_do(target, nose, up, attacker, distance, cannons, usable):
    cone = dogfight.aspect(target, nose, up, attacker)
    assert batch.aspect(target, nose, up, [attacker] * 2).tolist() == [cone] * 2
    mode = dogfight.fire_mode(distance, cone, cannons, usable)
    assert batch.fire_mode(distance, cone, cannons, usable) == mode
    leads = [dogfight.lead_distance(111.1, skill, distance) for skill in Skill]
    assert batch.lead_distance(111.1, list(Skill), distance).tolist() == leads
    assert batch.lead_tier(distance) == dogfight.lead_tier(distance)


def test_skills_and_craft_of_ones_own():
    sniper = SkillProfile("sniper", lead=0.9, attack_range_m=[5, 4, 3, 2, 1])
    barge = Craft("Barge", breakoff_m=(9, 8, 7, 6, 5))
    for module in (dogfight, batch):
        assert (module.attack_range(sniper, "top"), module.breakoff_range(barge, "rear")) == (2, 8)
        assert module.lead_distance(100, sniper, 500) == 90
    assert Craft.named("x wing") is Craft.named("xw")


@pytest.mark.parametrize("module", [dogfight, batch])
@pytest.mark.parametrize(
    ("name", "arguments", "complaint"),
    [
        ("attack_range", ("acee", "rear"), "Choose from: novice, officer, veteran, ace, top_ace"),
        ("breakoff_range", ("Z-95", "rear"), "Choose from: X-W, Y-W, .*, ISD"),
        ("attack_range", ("ace", "behind"), "unknown aspect 'behind'"),
        ("aspect", (ORIGIN, ORIGIN, UP, NOSE), "target_forward must not be zero"),
        ("aspect", (ORIGIN, NOSE, UP, (0, math.nan, 0)), "attacker_position must .* not nan"),
        ("lead_distance", (100, "ace", -1), "distance must"),
        ("lead_distance", (math.inf, "ace", 1), "target_speed must"),
        ("fire_mode", (100, "rear", 2.5, False), "cannons must"),
        ("intercept", (ORIGIN, NOSE, NOSE, math.nan), "bolt_speed must"),
    ],
)
def test_bad_input_is_refused(module, name, arguments, complaint):
    with pytest.raises(BoresightError, match=complaint):
        getattr(module, name)(*arguments)
