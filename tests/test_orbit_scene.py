"""Previews, scenes, real shots and aiming."""

import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import run_python

from boresight import BoresightError
from boresight.orbit import (
    Conic,
    ConicPath,
    Entity,
    GravityBody,
    GravityMass,
    MassDriver,
    MeshPrimitive,
    Pool,
    Scene,
    aim,
    flights,
    preview,
)

MUZZLE, MU, GROUND = (0, 0, 11), 1100, 10.3
CANNON = {
    "MeshPrimitive": {"position": [-0.8, 0, 11]},
    "MassDriver": {"speed": 12, "direction": [1, 0, 0], "muzzleOffset": 0.8},
    "ConicPath": {"around": "Planet", "galileo": True, "ticks": 12},
}
PLANET = {"MeshPrimitive": {}, "GravityMass": {"mass": 1100, "radius": 10}}
TEXT = json.dumps({"Cannon": {"components": CANNON}, "Planet": {"components": PLANET}})


def armed(seed=0, **gun):
    scene = Scene.parse(TEXT, seed)
    scene.add("rock", Entity(Pool(size=2), MeshPrimitive(), GravityBody()))
    scene.update("Cannon", MassDriver, **gun)
    return scene


def heard(scene, event="conicpath.changed"):
    scene.on(event, (events := []).append)
    return events


def shot(velocity, position=MUZZLE, mu=MU, **props):
    return preview(position, velocity, mu, 10, ConicPath(**props))


def heights(points):
    return np.linalg.norm(points, axis=-1)


@pytest.mark.parametrize(
    ("velocity", "row"),
    [
        ((2, 0, 0), "ellipse 0.96 0.44 -98 2.5188 0.2245 11 4.3129 0.7746 0.7849"),
        ((8, 0, 0), "ellipse 0.36 7.04 -68 4.3578 5.1765 11 28.4564 4.9078 3.1394"),
        ((9.5, 0, 0), "ellipse 0.0975 9.9275 -54.875 6.0113 9.0456 11 68.2274 9.5652 3.7281"),
        ((10, 0, 0), "circle 0 11 -50 6.9115 11 11 0 0 0"),
        ((12, 0, 0), "ellipse 0.44 15.84 -28 16.4927 11 28.2857 0 0 0"),
        ((200**0.5, 0, 0), "parabola 1 22 0 0 11 0 0 0 0"),
        ((0, 0, 5), "radial 1 0 -87.5 2.9855 0 12.5714 0 0 0"),
    ],
)
def test_the_reported_numbers(velocity, row):
    kind, *numbers = row.split()
    assert [*shot(velocity, galileo=True).report().values()] == [kind, *map(float, numbers)]


def test_where_the_path_is_cut():
    assert shot((14.14, 0, 0)).report()["apoapsis"] == pytest.approx(36412.84, abs=0.005)
    for velocity, ends in {
        (8, 0, 0): [11, GROUND],
        (12, 0, 0): [11, 11],
        (14.14, 0, 0): [11, 100, 100, 11],
        (200**0.5, 0, 0): [11, 100],
        (30, 0, 0): [11, 100],
        (1e-6, 0, 14): [11, 100, 100, GROUND],
        (0, 0, 5): [88 / 7, GROUND],
        (0, 0, 14): [100, GROUND],
        (0, 0, 20): [11, 100],
        (0, 0, 0): [11, GROUND],
    }.items():
        arms = shot(velocity).arms
        assert heights([arm[i] for arm in arms for i in (0, -1)]) == pytest.approx(ends), velocity
        assert sum(map(len, arms)) == 240


parts = st.sampled_from([0, 1e-7, 200**0.5]) | st.integers(-160, 160).map(lambda n: n / 10)


@given(parts, parts, st.sampled_from([10.5, 11, 15, 100]))
def test_every_line_stays_in_bounds_and_the_dashes_lie_on_the_conic(vx, vz, reach):
    drawn = shot((vx, 0, vz), galileo=True, ticks=12, max_distance=reach)
    for line in drawn.lines:
        points = line.segments.mean(axis=1) if line.name == "ticks" else line.points
        assert heights(points).max() <= reach + 1e-9
        assert min(map(len, line.strokes)) >= 2
        if line.name == "orbit":
            towards = np.cross((vx, 0, vz), np.cross(MUZZLE, (vx, 0, vz))) / MU - (0, 0, 1)
            assert heights(points) + points @ towards == pytest.approx(
                (11 * vx) ** 2 / MU, abs=1e-9
            )
            assert heights(points).min() >= GROUND - 1e-9


def test_dashes_ticks_and_galileo():
    dashes, galileo, ticks = (drawn := shot((12, 0, 0), galileo=True, ticks=12)).lines
    lengths = [heights(np.diff(stroke, axis=0)).sum() for stroke in dashes.strokes]
    assert (len(lengths), dashes.layer, galileo.layer, ticks.layer) == (43, 0, 2, 2)
    assert 1.2 <= min(lengths) <= max(lengths) < 1.001 * min(lengths)
    assert galileo.points[-1] == pytest.approx((12 * (1.4 * 121 / MU) ** 0.5, 0, GROUND))
    for k, (a, b) in enumerate(ticks.strokes):
        position, velocity = drawn.conic.state_at(k * drawn.conic.period / 12)
        assert [*(a + b) / 2, (a - b) @ velocity, heights(a - b)] == pytest.approx(
            [*position, 0, 1.4], abs=1e-9
        )
    assert len(shot((9.5, 0, 0), ticks=12).lines[1].strokes) == 3
    assert len(shot((12, 0, 0), width=0.01).lines[0].strokes) == 90
    assert shot((12, 0), (0, 11)).lines[0].points.shape[1] == 2


def test_what_draws_nothing():
    buried = shot((8, 0, 0), (0, 0, 9), galileo=True)
    assert buried.lands and buried.landing.position == pytest.approx((0, 0, 9))
    for drawn in (buried, shot(MUZZLE, mu=0), shot(MUZZLE, (0, 0, 0)), shot(MUZZLE, visible=False)):
        assert drawn.lines == ()


def test_the_event_fires_at_first_and_on_a_change_in_the_fourth_decimal():
    events, counts = heard(scene := armed()), []
    for speed in (12, 12, 12 + 1e-8, 12.001):
        scene.update("Cannon", MassDriver, speed=speed)
        scene.step(0.01)
        counts.append(len(events))
    assert counts == [1, 1, 1, 2]
    assert events[0] == {"entityId": "Cannon", "aroundId": "Planet", **shot((12, 0, 0)).report()}
    scene.remove("Planet")
    scene.step(0.01)
    assert (len(events), scene.previews["Cannon"].lines) == (2, ())
    scene.remove("Cannon", ConicPath)
    assert not scene.previews


def test_a_parked_driver_is_hidden_and_announces_itself_on_return():
    scene = armed()
    scene.add("gun", scene["Cannon"].having(Pool(size=2)))
    scene.remove("Cannon")
    events = heard(scene)
    for _ in range(2):
        assert scene.spawn("gun", MUZZLE) == "gun-1"
        scene.step(0)
        assert list(scene.previews) == ["gun-1"]
        scene.remove("gun-1")
        assert not scene.previews
    assert len(events) == 2


def test_pools_recycle_jam_and_keep_a_rhythm():
    scene = armed(interval=0.5)
    launched, jammed = heard(scene, "massdriver.launched"), heard(scene, "massdriver.jammed")
    scene.send("massdriver.active.set", {"active": True})
    scene.step(1.5)
    assert [event["entityId"] for event in launched] == ["rock-1", "rock-0", "rock-1"]
    scene.update("Cannon", MassDriver, pool="none")
    scene.send("massdriver.fire")
    assert jammed == [{"driverId": "Cannon", "pool": "none"}]


@pytest.mark.parametrize(("speed", "short"), [(2, -0.05), (8, 0.099), (9.5, 2.09)])
def test_a_real_shot_lands_short_alike_at_any_frame_rate(speed, short):
    contacts = []
    for rate in (30, 144):
        scene = armed(speed=speed)
        scene.on("gravity.body.contact", contacts.append)
        scene.fire()
        for _ in range(2 * rate):
            scene.step(1 / rate)
    slow, fast = contacts
    angle = math.degrees(math.atan2(slow["x"], slow["z"]))
    assert slow == fast and "rock-1" not in scene.entities
    assert scene.previews["Cannon"].landing.angle - angle == pytest.approx(short, abs=0.005)


def test_each_of_many_bodies_reports_the_first_mass_that_it_touches():
    def mass(x):
        return Entity(MeshPrimitive(position=(x, 0, 0)), GravityMass(mass=0, radius=400))

    events = heard(scene := Scene({"A": mass(0), "B": mass(700)}), "gravity.body.contact")
    for x in range(1300):
        scene.add(str(x), Entity(MeshPrimitive(position=(x, 0, 0)), GravityBody()))
    scene.step(1 / 120)
    assert [event["massId"] for event in events] == ["A"] * 401 + ["B"] * 700
    assert sorted(scene.bodies.positions[:, 0]) == list(range(1101, 1300))


def test_a_refused_update_names_its_place_and_changes_nothing():
    scene = armed()
    for changes, complaint in (
        ({"speed": 3, "spread": 9}, "spread"),
        ({"sped": 3}, "unknown prop"),
    ):
        with pytest.raises(BoresightError, match=f"entity 'Cannon': MassDriver: {complaint}"):
            scene.update("Cannon", MassDriver, **changes)
    assert scene["Cannon"][MassDriver] == armed()["Cannon"][MassDriver]


def test_softening_and_a_second_mass_bend_the_flight_and_not_the_preview():
    scene = armed()
    scene.update("Planet", GravityMass, softening=3)
    scene.add("Moon", Entity(MeshPrimitive(position=(0, 20, 11)), GravityMass(mass=400)))
    (rock,) = scene.fire()
    scene.step(1 / 120)
    assert scene.bodies.state(rock)[1] == pytest.approx((12, 1 / 120, -MU * 11 / 130**1.5 / 120))
    assert scene.previews["Cannon"].report() == shot((12, 0, 0)).report()


def test_spread_fills_its_cone_evenly_from_a_seed():
    def cosines(seed):
        scene = armed(seed, spread=0.5)
        return [scene.bodies.state(scene.fire()[0])[1][0] / 12 for _ in range(400)]

    assert cosines(1) == cosines(1) != cosines(2)
    assert min(cosines(1)) >= math.cos(0.5)
    assert np.mean(cosines(1)) == pytest.approx((1 + math.cos(0.5)) / 2, abs=0.005)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"around": "Planet"', '"around": "Plane"', "ConicPath: around: unknown entity 'Plane'"),
        ("GravityMass", "Other", "ConicPath: around: 'Planet' needs a GravityMass"),
        ("MassDriver", "Other", "ConicPath needs a MassDriver"),
        ("[1, 0, 0]", "[0, 0, 0]", "MassDriver: direction must not be zero"),
        ('"speed": 12', '"speed": "12"', "MassDriver: speed must be a number"),
        ('Offset": 0.8', 'Offset": NaN', "MassDriver: muzzleOffset must be a number"),
        ('"ticks": 12', '"segments": 1e6', "ConicPath: segments must be at most 100,000"),
    ],
)
def test_a_bad_scene_names_the_entity_and_prop(old, new, complaint):
    with pytest.raises(BoresightError, match=f"entity 'Cannon': {complaint}"):
        Scene.parse(TEXT.replace(old, new))


def test_the_full_form_loads_and_a_misspelt_prop_is_kept_with_a_warning():
    scene = Scene.parse(f'{{"name": "Range", "entities": {TEXT.replace("ticks", "tiks")}}}')
    assert (scene.name, scene["Cannon"][ConicPath].extra) == ("Range", {"tiks": 12})
    assert "Did you mean 'ticks'?" in scene.warnings[0]


def check_hits(answer, target):
    assert answer, answer.reason
    for hit in answer.shots:
        conic = Conic.from_launch(MUZZLE, hit.velocity, MU)
        assert conic.state_at(hit.time)[0] == pytest.approx(target, abs=1e-4)
        assert not conic.lands(GROUND) or conic.landing(GROUND).time > hit.time - 1e-4


@given(st.integers(0, 359), st.sampled_from([GROUND, 12, 20]))
def test_the_least_speed_hits_and_less_does_not(degrees, distance):
    target = aim.spot(MUZZLE, (3, 4, 0), degrees, distance)
    check_hits(least := aim.least_speed(MUZZLE, target, MU, GROUND), target)
    check_hits(aim.direction(MUZZLE, 13.5, target, MU, GROUND), target)
    assert not least.low.speed or not aim.direction(
        MUZZLE, least.low.speed * 0.999, target, MU, GROUND
    )


@pytest.mark.parametrize("target", [(0, 0, -20), (15, 0, 0)])
def test_aiming_across_half_a_lap_and_in_the_xz_plane(target):
    check_hits(aim.speed(MUZZLE, (1, 0, 0), target, MU, GROUND), target)
    check_hits(aim.direction(MUZZLE, 12, target, MU, GROUND), target)


def test_why_no_shot_hits():
    assert aim.speed(MUZZLE, (1, 0, 0), (0, 5, 0), MU, GROUND).miss == "underground"
    assert aim.speed(MUZZLE, (1, 0, 0), (9, 9, 0), MU, GROUND).miss == "off_plane"
    assert aim.speed(MUZZLE, (1, 0, 0), (9, 0, 20), MU, GROUND).miss == "aimed_low"
    assert aim.speed(MUZZLE, (1, 0, 0), (-GROUND, 0, 0), MU, GROUND).miss == "blocked"
    assert aim.direction(MUZZLE, 3, (15, 0, 0), MU, GROUND).miss == "too_slow"
    reason = aim.direction(MUZZLE, 3, (0, 0, 22), MU, GROUND).reason
    assert reason == "speed 3 falls short of the 10 needed"


@pytest.mark.parametrize("by", flights.WAYS)
def test_aiming_a_driver_allows_for_its_moving_muzzle(by):
    scene, target = armed(speed=9), aim.spot(MUZZLE, (1, 0, 0), 40, GROUND)
    assert flights.aim_driver(scene, "Cannon", target, by)
    assert scene.next_shot("Cannon").landing.position == pytest.approx(target, abs=1e-6)


def test_previews_and_aiming_do_not_load_numba():
    code = f"""
import sys
from boresight import orbit
orbit.Scene.parse({TEXT!r}).step(1)
orbit.aim.least_speed((0, 11), (15, 0), 1100, 10)
print("numba" in sys.modules)
"""
    assert run_python(code)[0].strip() == "False"
