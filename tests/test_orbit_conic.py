"""The conic against independently computed cases, singly and in batches."""

import json
import math
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from boresight import BoresightError
from boresight.orbit import Conic, batch, solve_kepler

CASES = json.loads((ROOT / "tests/cases/orbit.json").read_text("utf-8"))["cases"]
MUZZLE, MU, GROUND = (0, 0, 11), 1100, 10.3


def answer(kind, numbers, landing, galileo_x, state):
    names = "eccentricity", "semiLatusRectum", "energy", "period", "periapsis", "apoapsis"
    found = {name: None if x == math.inf else x for name, x in zip(names, numbers, strict=True)}
    names = "landAngle", "landX", "timeOfFlight", "landPosition"
    found |= zip(names, landing or [None] * 4, strict=True)
    found |= {"kind": kind, "lands": bool(landing), "galileoX": galileo_x}
    return found | {"positionAtT": state[0], "velocityAtT": state[1]}


def single(position, velocity, mu, radius, t):
    conic = Conic.from_launch(position, velocity, mu)
    ground = conic.landing(radius), conic.galileo_x(radius)
    return answer(conic.kind, conic[1:7], *ground, conic.state_at(t))


def batched(positions, velocities, mu, radius, t):
    kinds, *numbers = batch.elements(positions, velocities, mu)
    down = batch.landing(positions, velocities, mu, radius)
    states = batch.propagate(positions, velocities, mu, t)
    for i, kind in enumerate(kinds):
        landing = down.lands[i] and (down.angle[i], down.x[i], down.time[i], down.position[i])
        row, state = [column[i] for column in numbers], [column[i] for column in states]
        yield answer(batch.KINDS[kind], row, landing, down.galileo_x[i], state)


@pytest.mark.parametrize("form", ["single", "batch"])
def test_every_case_is_within_its_tolerance(form):
    keys = "position", "velocity", "mu", "groundRadius", "t"
    columns = [[case[key] for case in CASES] for key in keys]
    answers = map(single, *columns) if form == "single" else batched(*columns)
    wrong = []
    for case, found in zip(CASES, answers, strict=True):
        for key, expected in case["expect"].items():
            if expected is None or key in ("kind", "lands"):
                right = found[key] == expected
            else:
                right = np.linalg.norm(np.subtract(found[key], expected)) <= case["tol"][key]
            if not right:
                wrong.append((case["id"], case["group"], key, found[key], expected))
    assert len(CASES) == 300
    assert not wrong, "\n".join(map(str, wrong))


@pytest.mark.parametrize(
    ("position", "velocity", "mu", "t", "expected"),
    [
        (MUZZLE, (math.sqrt(200), 0, 0), MU, 1, (12.723543, 0, 7.320715)),
        ((0, 0, 4), (3, 0, -4), 50, 1, (0.221906, 0, -2.074324)),
        (MUZZLE, (1e-6, 0, 5), MU, 0.5, (0, 0, 12.484685)),
        ((11, 0, 0), (1, -12, 0), MU, 1, (8.199814, -10.752587, 0)),
        (MUZZLE, (6, 8, 0), MU, 0.55 * math.pi, (6.6, 8.8, 0)),
        (MUZZLE, (10.3, 0, 0), MU, 0, MUZZLE),
    ],
    ids=["near-parabolic", "parabola", "near-radial", "retrograde", "circle", "at periapsis"],
)
def test_launches_that_trouble_other_libraries(position, velocity, mu, t, expected):
    found, _ = Conic.from_launch(position, velocity, mu).state_at(t)
    assert found == pytest.approx(expected, abs=5e-7)


parts = st.integers(-2000, 2000).map(lambda n: n / 100)
vectors = st.tuples(parts, parts, parts)


@given(vectors.filter(any), vectors, st.floats(1, 5000), st.floats(0, 12), parts)
def test_a_batch_agrees_with_a_single_call(position, velocity, mu, radius, t):
    (many,) = batched([position], velocity, mu, radius, t)
    for key, expected in single(position, velocity, mu, radius, t).items():
        exact = key in ("kind", "lands") or expected is None
        assert many[key] == (expected if exact else pytest.approx(expected, 1e-9, 1e-9)), key


def test_keplers_equation_holds_for_every_eccentricity():
    rng = np.random.default_rng(0)
    mean = np.r_[0.4, 0, math.pi, rng.uniform(-9, 9, 997), 10 ** rng.uniform(-20, 0, 1000)]
    for e in (0, 0.3, 0.995, 1 - 1e-9, 1 - 1e-16, 1, 1 + 1e-12, 1.5, 300):
        found = batch.solve_kepler(mean, e)
        back = found - e * np.sin(found) if e <= 1 else e * np.sinh(found) - found
        assert np.abs(back - mean).max() < 1e-14
        assert [solve_kepler(m, e) for m in mean] == pytest.approx(found, rel=1e-14, abs=0)


def test_a_degenerate_row_is_flagged_and_spoils_no_other():
    positions = [MUZZLE, (0, 0, 0), (math.nan, 0, 1), MUZZLE, MUZZLE]
    launch = positions, (8, 0, 0), [MU, MU, MU, -1, MU]
    results = batch.elements(*launch), batch.propagate(*launch, 1), batch.landing(*launch, GROUND)
    for result in results:
        assert result.ok.tolist() == [True, False, False, False, True]
        assert all(np.array_equal(column[0], column[4]) for column in result)
    assert np.isnan(batch.solve_kepler([1, math.inf, 1], [0.5, 0.5, -1])).tolist() == [0, 1, 1]


def test_a_batch_broadcasts_and_allocates_little_beyond_its_result():
    velocities = np.random.default_rng(0).normal(0, 8, (300, 1, 3)).astype(np.float32)
    assert batch.propagate([], [], MU, 1).position.shape == (0, 3)
    assert batch.propagate(MUZZLE, (8, 0, 0), MU, 1).position.shape == (3,)
    tracemalloc.start()
    positions, _ = batch.propagate(MUZZLE, velocities, MU, np.arange(400))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.05 * 2 * positions.nbytes
    expected, _ = Conic.from_launch(MUZZLE, velocities[7, 0], MU).state_at(399)
    assert positions[7, 399] == pytest.approx(expected)


def test_on_the_ground_a_shot_flies_only_if_it_rises_or_circles():
    def landing(velocity):
        return Conic.from_launch((0, 11), velocity, MU).landing(11)

    assert landing((9, 0)).time == landing((20, -1)).time == 0
    assert landing((10, 0)) is landing((12, 0)) is None
    assert landing((50**0.5, 50**0.5)).position == pytest.approx((11, 0))


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: Conic.from_launch((0, 0, 0), (1, 0, 0), 1), "centre"),
        (lambda: Conic.from_launch(MUZZLE, (1, math.nan, 0), 1), "velocity must be a number"),
        (lambda: Conic.from_launch(MUZZLE, 5, 1), "two or three numbers"),
        (lambda: Conic.from_launch(MUZZLE, (1, 0, 0), 0), "mu must be above 0"),
        (lambda: batch.elements([[1, 2]], MUZZLE, 1), "positions must have the shape"),
        (lambda: batch.solve_kepler([1, 2], [0, 0, 0]), "do not broadcast"),
        (lambda: batch.solve_kepler(np.zeros((20_000, 1)), np.zeros(20_000)), "limit"),
    ],
)
def test_bad_input_is_named(call, complaint):
    with pytest.raises(BoresightError, match=complaint):
        call()
