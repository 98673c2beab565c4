"""At any sizes that are accepted, an orbit's answers are finite, or it is refused."""

import contextlib
import math
import random

import numpy as np
import pytest
from fuzz_kit import SCALE

from boresight import BoresightError, orbit
from boresight.orbit import Conic, ConicPath, Entity, Scene, aim, batch, flights

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


class Sizes(random.Random):
    """Numbers of any size, often at a limit or close to one another."""

    def size(self, near=1.0):
        power = self.choice((3, 20, 100, 100, 320))
        if self.random() < 0.1:
            return self.choice((0.0, 5e-324, 1e-100, 1e100, min(near, 1e100)))
        base = self.choice((near, near, 1.0))
        return min(base * 10 ** min(self.uniform(-power, power), 100), 1e100)

    def vector(self, size):
        parts = (0, 0, 1, -1, self.uniform(-1, 1), self.uniform(-1, 1), 10 ** -self.uniform(0, 200))
        return tuple(size * self.choice(parts) for _ in range(3))

    def launch(self):
        position, mu = self.vector(self.size()), self.size()
        far = math.hypot(*position) or 1.0
        circular = min(math.sqrt(mu / far), 1e100)
        speed = self.choice((self.size(circular), self.size(circular), circular, circular * 2**0.5))
        return position, self.vector(min(speed, 1e100)), mu, far


def finite(*values):
    return all(np.isfinite(value).all() for value in values)


def check_conic(sizes):
    position, velocity, mu, far = sizes.launch()
    launch, radius, t = (
        (position, velocity, mu),
        sizes.size(far),
        sizes.size() * sizes.choice((1, -1)),
    )
    numbers, states = batch.elements(*launch), batch.propagate(*launch, t)
    down = batch.landing(*launch, radius)
    assert not numbers.ok or finite(*numbers[1:4], numbers.periapsis)
    assert finite(*states) if states.ok else np.isnan(states).all()
    assert finite(*down) if down.lands else not down.ok or finite(down.galileo_x)
    try:
        conic = Conic.from_launch(*launch)
    except BoresightError:
        assert not (numbers.ok or states.ok or down.ok)
        return
    assert finite(*conic[1:4], conic.periapsis, conic.galileo_x(radius))
    assert finite(conic.period, conic.apoapsis) == (conic.energy * far < -1e-6 * mu) == conic.bound
    landing = conic.landing(radius)
    assert numbers.ok and down.ok and down.lands == bool(landing) and finite(*landing or ())
    assert conic.state_at(0)[0] == pytest.approx(position, abs=1e-6 * far)
    with contextlib.suppress(BoresightError):
        assert finite(*conic.state_at(t)) and states.ok


def check_preview(sizes):
    position, velocity, mu, far = sizes.launch()
    lengths = {name: sizes.size(far) for name in ("max_distance", "width", "tick_length")}
    with contextlib.suppress(BoresightError):
        path = ConicPath(galileo=True, ticks=4, segments=9, body_radius=0, **lengths)
        shot = orbit.preview(position, velocity, mu, sizes.choice((0, sizes.size(far))), path)
        assert finite(*shot.arms, *(line.points for line in shot.lines))
        assert finite(*shot.landing or (), *list(shot.report().values())[1:])
        if sizes.random() < 0.05:
            assert finite(flights.exact(shot).rows)


def check_aiming(sizes):
    position, velocity, mu, far = sizes.launch()
    field = sizes.vector(sizes.size(far)), mu, sizes.choice((0, sizes.size(far)))
    for question, *given in (
        (aim.speed, velocity),
        (aim.direction, math.hypot(*velocity)),
        (aim.least_speed,),
    ):
        with contextlib.suppress(BoresightError):
            answer = question(position, *given, *field)
            assert all(finite(*shot) for shot in answer.shots)
            assert not {"nan", "inf"} & set(answer.reason.replace(",", "").split())
    with contextlib.suppress(BoresightError):
        assert finite(aim.spot(position, velocity, sizes.size(), sizes.size()))


def check_kepler(sizes):
    mean, e = sizes.size(), sizes.choice((sizes.size(), abs(1 - sizes.size(1e-12))))
    assert finite(orbit.solve_kepler(mean, e), batch.solve_kepler(mean, e))


def check_real_shots(sizes):
    position, velocity, mu, _ = sizes.launch()
    mass = orbit.GravityMass(mass=mu, radius=0, softening=sizes.choice((0, sizes.size())))
    ball = orbit.MeshPrimitive(position=position), orbit.GravityBody(velocity=velocity, radius=0)
    scene = Scene({"mass": Entity(orbit.MeshPrimitive(), mass), "ball": Entity(*ball)})
    scene.step(0.05)
    assert finite(scene.bodies.positions)


@pytest.mark.parametrize(
    "check", [check_conic, check_preview, check_aiming, check_kepler, check_real_shots]
)
def test_sizes_that_are_far_apart(check):
    for seed in range(1500 * SCALE):
        try:
            check(Sizes(seed))
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
