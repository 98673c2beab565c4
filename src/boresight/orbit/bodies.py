"""Real shots: bodies stepped by semi-implicit Euler, as a game engine would fly them."""

import math
from collections.abc import Iterable

import numpy as np

from boresight._base.compiling import kernel, rule
from boresight._base.vectors import Floats, Vector
from boresight.orbit.components import GravityMass

STEP = 1 / 120  # seconds
_BLOCK = 512  # bodies: few enough to stay in the CPU's cache while each mass takes its turn


def mass_table(masses: Iterable[tuple[Vector, GravityMass]]) -> Floats:
    """A row of x, y, z, GM, radius and softening for each mass."""
    rows = [(*position, mass.mass, mass.radius, mass.softening) for position, mass in masses]
    return np.array(rows, float).reshape(-1, 6)


class Bodies:
    """The bodies in flight, packed into columns so that a step vectorises."""

    def __init__(self) -> None:
        self.ids: list[str] = []
        self.slots: dict[str, int] = {}
        self._state = np.empty((7, 16))  # x, y, z, vx, vy, vz and radius
        self._touched = np.empty(16)

    @property
    def positions(self) -> Floats:
        """A row for each of `ids`. It is a view, good until the next step."""
        return self._state[:3, : len(self.ids)].T

    def add(self, id_: str, position: Vector, velocity: Vector, radius: float) -> None:
        if len(self.ids) == len(self._touched):
            self._state = np.hstack((self._state, self._state))
            self._touched = np.empty(2 * len(self.ids))
        self._state[:, len(self.ids)] = *position, *velocity, radius
        self.slots[id_] = len(self.ids)
        self.ids.append(id_)

    def discard(self, id_: str) -> None:
        if (slot := self.slots.pop(id_, None)) is not None and (last := self.ids.pop()) != id_:
            self._state[:, slot] = self._state[:, len(self.ids)]
            self.ids[slot], self.slots[last] = last, slot

    def state(self, id_: str) -> tuple[Vector, Vector]:
        x, y, z, vx, vy, vz, _ = self._state[:, self.slots[id_]].tolist()
        return (x, y, z), (vx, vy, vz)

    def step(self, masses: Floats) -> list[tuple[str, int]]:
        """Fly one `STEP`, and return each body that then touches a mass, with that mass's row."""
        touched = self._touched[: len(self.ids)]
        if not _step(self._state, masses, touched):
            return []
        return [(self.ids[i], int(touched[i]) - 1) for i in touched.nonzero()[0]]


@kernel
def _step(state: Floats, masses: Floats, touched: Floats) -> int:
    contacts = 0
    for first in range(0, len(touched), _BLOCK):
        block = slice(first, min(first + _BLOCK, len(touched)))
        place = state[0][block], state[1][block], state[2][block]
        motion = state[3][block], state[4][block], state[5][block]
        for mass in masses:
            _pull(place, motion, mass)
        for axis in range(3):
            _drift(place[axis], motion[axis])
        touched[block] = 0.0
        for row in range(len(masses) - 1, -1, -1):
            contacts += _touch(place, state[6][block], masses[row], row + 1.0, touched[block])
    return contacts


@rule
def _pull(place: tuple[Floats, ...], motion: tuple[Floats, ...], mass: Floats) -> None:
    (x, y, z), (vx, vy, vz), (mx, my, mz, mu, _, softening) = place, motion, mass
    floor = softening * softening + 1e-150  # so that the very centre pulls with 0, and not NaN
    for i in range(len(x)):
        dx, dy, dz = mx - x[i], my - y[i], mz - z[i]
        square = dx * dx + dy * dy + dz * dz + floor
        kick = mu * STEP / (square * math.sqrt(square))
        vx[i], vy[i], vz[i] = vx[i] + kick * dx, vy[i] + kick * dy, vz[i] + kick * dz


@rule
def _drift(x: Floats, vx: Floats) -> None:
    for i in range(len(x)):
        x[i] += vx[i] * STEP


@rule
def _touch(place: tuple[Floats, ...], radii: Floats, mass: Floats, mark: float, out: Floats) -> int:
    (x, y, z), (mx, my, mz, _, radius, _), contacts = place, mass, 0
    for i in range(len(x)):
        dx, dy, dz, reach = mx - x[i], my - y[i], mz - z[i], radius + radii[i]
        touching = dx * dx + dy * dy + dz * dz <= reach * reach
        out[i] = mark if touching else out[i]
        contacts += touching
    return contacts
