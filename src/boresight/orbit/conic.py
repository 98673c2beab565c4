"""One launch round one mass, answered from the equations."""

import math
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from boresight._base.errors import BoresightError
from boresight._base.reals import positive, real
from boresight._base.vectors import Floats, read
from boresight.orbit import kepler, rules


class Kind(StrEnum):
    """The shape of an orbit. `RADIAL` is a launch straight up or down."""

    CIRCLE = "circle"
    ELLIPSE = "ellipse"
    PARABOLA = "parabola"
    HYPERBOLA = "hyperbola"
    RADIAL = "radial"


KINDS = tuple(Kind)  # by the codes of the rules


class Landing(NamedTuple):
    """Where a shot comes down: degrees round the mass, and `x` sideways from the muzzle."""

    angle: float
    x: float
    time: float
    position: Floats


class Conic(NamedTuple):
    """An orbit. Energy is per unit mass; `period` and `apoapsis` are inf if it never returns.

    >>> conic = Conic.from_launch((0, 0, 11), (12, 0, 0), mu=1100)
    >>> print(conic.kind, round(conic.apoapsis, 2))
    ellipse 28.29
    """

    kind: Kind
    eccentricity: float
    semi_latus_rectum: float
    energy: float
    period: float
    periapsis: float
    apoapsis: float
    orbit: rules.Orbit
    dimensions: int

    @classmethod
    def from_launch(
        cls, position: Iterable[float], velocity: Iterable[float], mu: float
    ) -> "Conic":
        """The orbit from a position relative to the mass. `mu` is GM."""
        place, given = read(position, "position")
        motion, also = read(velocity, "velocity")
        mu = positive(mu, "mu")
        if not rules.can_fly(place, motion, mu):
            if any(place):
                raise rules.too_far_apart(f"position {place}, velocity {motion} and mu {mu:g}")
            raise BoresightError("no orbit: the launch is from the mass's centre. Move it out")
        return cls.of(rules.orbit_of(place, motion, mu), max(given, also))

    @classmethod
    def of(cls, orbit: rules.Orbit, dimensions: int = 3) -> "Conic":
        """The conic of a launch that has been checked already."""
        code, e, p, energy, period, periapsis, apoapsis = rules.elements(orbit)
        return cls(KINDS[code], e, p, energy, period, periapsis, apoapsis, orbit, dimensions)

    @property
    def bound(self) -> bool:
        """Whether the shot would come back, if the ground were not in the way."""
        return self.period < math.inf

    def state_at(self, t: float) -> tuple[Floats, Floats]:
        """Position and velocity `t` after the launch, or before it. The ground is ignored."""
        position, velocity = rules.state_at(self.orbit, real(t, "t"))
        return np.array(position[: self.dimensions]), np.array(velocity[: self.dimensions])

    def landing(self, radius: float) -> Landing | None:
        """Where the shot first comes down to `radius`. One that starts below lands at once."""
        radius = real(radius, "radius", 0.0)
        angle, time, place = rules.landing(self.orbit, radius)
        if time == math.inf:
            return None
        x = radius * math.sin(angle)
        return Landing(math.degrees(angle), x, time, np.array(place[: self.dimensions]))

    def lands(self, radius: float) -> bool:
        """Whether the shot ever comes down to `radius`."""
        return self.landing(radius) is not None

    def galileo_x(self, radius: float) -> float:
        """How far sideways the shot would come down on flat ground, under constant gravity."""
        return rules.galileo_x(self.orbit, real(radius, "radius", 0.0))

    def __repr__(self) -> str:
        return f"<Conic {self.kind}, e {self.eccentricity:.6g}, p {self.semi_latus_rectum:.6g}>"

    def _repr_svg_(self) -> str:
        from boresight.view import orbits

        return orbits.draw_conic(self).svg


def solve_kepler(mean_anomaly: float, eccentricity: float) -> float:
    """E such that M = E - e sin E, in radians; or for e above 1, H such that M = e sinh H - H.

    >>> round(solve_kepler(0.4, 0.995), 6)
    1.376225
    """
    mean, e = real(mean_anomaly, "mean_anomaly"), real(eccentricity, "eccentricity", 0.0)
    if e >= 1:
        return kepler.open_kepler(mean, e)
    near = kepler.within_half_lap(mean)
    return kepler.eccentric_anomaly(near, e, 1 - e) + (mean - near)
