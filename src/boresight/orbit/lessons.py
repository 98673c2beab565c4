"""Newton's cannon on a real planet, in kilometres and seconds."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from boresight._base import limits
from boresight._base.errors import expect, listed, unknown, whole
from boresight._base.reals import real
from boresight.orbit.components import ConicPath
from boresight.orbit.previews import Preview, preview


class Planet(NamedTuple):
    """GM in km³/s², and the mean radius in km."""

    mu: float
    radius: float


PLANETS = {
    "mercury": Planet(22_031.87, 2_439.4),
    "venus": Planet(324_858.59, 6_051.8),
    "earth": Planet(398_600.44, 6_371.0),
    "moon": Planet(4_902.80, 1_737.4),
    "mars": Planet(42_828.37, 3_389.5),
    "jupiter": Planet(126_686_534.0, 69_911.0),
    "saturn": Planet(37_931_206.0, 58_232.0),
    "uranus": Planet(5_793_951.0, 25_362.0),
    "neptune": Planet(6_835_100.0, 24_622.0),
}
_SHARES_OF_CIRCULAR = (0.5, 0.8, 1.0, 1.15, 1.45)


@dataclass(frozen=True)
class Lesson:
    """A cannon `height` km up, tilted `elevation` degrees above level. Drawing scales to suit."""

    planet: str = "earth"
    height: float = 400.0
    elevation: float = 0.0
    galileo: bool = False
    ticks: int = 0

    def __post_init__(self) -> None:
        expect(self.planet, str, "planet")
        if self.planet not in PLANETS:
            raise unknown("planet", self.planet, PLANETS)
        real(self.height, "height", 0.0)
        real(self.elevation, "elevation", -180.0, 180.0)
        ConicPath(galileo=self.galileo, ticks=self.ticks)  # which checks them

    @property
    def muzzle(self) -> tuple[float, float]:
        """Where a shot starts, in km from the planet's centre."""
        return 0.0, PLANETS[self.planet].radius + self.height

    @property
    def direction(self) -> tuple[float, float]:
        """The way that the cannon points, at length 1."""
        return math.cos(math.radians(self.elevation)), math.sin(math.radians(self.elevation))

    @property
    def circular_speed(self) -> float:
        """The speed of a circular orbit at the muzzle's height, in km/s."""
        return math.sqrt(PLANETS[self.planet].mu / self.muzzle[1])

    @property
    def speeds(self) -> list[float]:
        """Speeds worth showing: from high up, two that land, a circle, an ellipse and an escape."""
        return [share * self.circular_speed for share in _SHARES_OF_CIRCULAR]

    def shot(self, speed: float) -> Preview:
        """The preview at a speed in km/s."""
        size, speed = self.muzzle[1], real(speed, "speed", 0.0)
        path = ConicPath(
            body_radius=0,
            max_distance=3 * size,
            width=size / 110,
            tick_length=size / 12,
            dash_fill=0.7,
            galileo=self.galileo,
            ticks=self.ticks,
        )
        velocity = [speed * part for part in self.direction]
        return preview(self.muzzle, velocity, *PLANETS[self.planet], path)

    def shots(self, speeds: Iterable[float] = ()) -> dict[str, Preview]:
        """Previews by label. With no speeds, the lesson chooses its own."""
        chosen = listed(speeds, "speeds") or self.speeds
        whole(len(chosen), "the number of speeds", high=limits.DRAWN_SHOTS)
        return {f"{real(speed, 'speed'):.7g} km/s": self.shot(speed) for speed in chosen}

    @property
    def title(self) -> str:
        """A heading for its picture."""
        return f"Newton's cannon: {self.planet.title()}, {self.height:,g} km up"

    def _repr_svg_(self) -> str:
        from boresight.view import orbits

        return orbits.draw_shots(self.shots(), self.title).svg
