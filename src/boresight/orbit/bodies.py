"""Real shots: bodies stepped by semi-implicit Euler, as a game engine would fly them."""

import math

import numpy as np
from numpy.typing import NDArray

from boresight._base.compiling import kernel, rule
from boresight._base.vectors import Floats, Vector
from boresight.orbit.components import GravityMass

STEP = 1 / 120  # seconds

_BLOCK = 512  # bodies: few enough to stay in the CPU's cache while each mass takes its turn
_COLUMNS = 7  # x, y, z, vx, vy, vz and radius
_LINE = 8  # numbers in a line of that cache

Axes = tuple[Floats, Floats, Floats]
Touches = NDArray[np.int64]  # rows of a body's slot and a mass's row


class Masses:
    """What pulls: each mass and its place, by id."""

    def __init__(self) -> None:
        self.placed: dict[str, tuple[Vector, GravityMass]] = {}
        self._table: Floats | None = None

    def put(self, id_: str, position: Vector, mass: GravityMass) -> None:
        self.placed[id_], self._table = (position, mass), None

    def discard(self, id_: str) -> None:
        if self.placed.pop(id_, None):
            self._table = None

    @property
    def table(self) -> Floats:
        """A row of x, y, z, GM, radius and softening for each."""
        if self._table is None:
            rows = [(*place, m.mass, m.radius, m.softening) for place, m in self.placed.values()]
            self._table = np.array(rows, float).reshape(-1, 6)
        return self._table


class Bodies:
    """The bodies in flight, packed into columns so that a step vectorises."""

    def __init__(self) -> None:
        self.ids: list[str] = []
        self.slots: dict[str, int] = {}
        self._state = np.empty((_COLUMNS, 0))
        self._touches = np.empty((0, 2), np.int64)

    @property
    def positions(self) -> Floats:
        """A row for each of `ids`. It is a view, good until the next step."""
        return self._state[:3, : len(self.ids)].T

    def add(self, id_: str, position: Vector, velocity: Vector, radius: float) -> None:
        if len(self.ids) == len(self._touches):
            self._grow()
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
        count = _step(self._state, len(self.ids), masses, self._touches)
        return [(self.ids[i], row) for i, row in self._touches[:count].tolist()] if count else []

    def _grow(self) -> None:
        """Start each column on a line of cache, an odd number apart so that they do not clash."""
        count = len(self.ids)
        room = 2 * count + 9 * _LINE
        spare = np.empty(_COLUMNS * room + _LINE)
        first = -(spare.ctypes.data // spare.itemsize) % _LINE
        state = spare[first : first + _COLUMNS * room].reshape(_COLUMNS, room)
        state[:, :count] = self._state
        self._state, self._touches = state, np.empty((room, 2), np.int64)


@kernel
def _step(state: Floats, bodies: int, masses: Floats, touches: Touches) -> int:
    count = 0
    for first in range(0, bodies, _BLOCK):
        count = _step_block(
            state, slice(first, min(first + _BLOCK, bodies)), masses, touches, count
        )
    return count


@rule
def _step_block(state: Floats, block: slice, masses: Floats, touches: Touches, count: int) -> int:
    """Fly these bodies, and add those that touch to the `count` so far."""
    place = state[0][block], state[1][block], state[2][block]
    motion = state[3][block], state[4][block], state[5][block]
    radii = state[6][block]
    for row in range(len(masses)):
        _pull(place, motion, masses[row])
    for axis in range(3):
        _drift(place[axis], motion[axis])
    if _any_touch(place, radii, masses):
        for i in range(len(radii)):
            row = _first_touched(place, radii, i, masses)
            if row < len(masses):
                touches[count, 0], touches[count, 1] = block.start + i, row
                count += 1
    return count


@rule
def _pull(place: Axes, motion: Axes, mass: Floats) -> None:
    (x, y, z), (vx, vy, vz), (mx, my, mz, mu, _, softening) = place, motion, mass
    floor = softening * softening + 1e-130  # so that no pull overflows, even at the very centre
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
def _any_touch(place: Axes, radii: Floats, masses: Floats) -> bool:
    """A touch is rare, and counting them vectorises, where listing them does not."""
    count = 0
    for row in range(len(masses)):
        for i in range(len(radii)):
            count += _touch(place, radii, i, masses[row])
    return count > 0


@rule
def _first_touched(place: Axes, radii: Floats, i: int, masses: Floats) -> int:
    """The row of the first mass that a body touches, or one past the last."""
    row = 0
    while row < len(masses) and not _touch(place, radii, i, masses[row]):
        row += 1
    return row


@rule
def _touch(place: Axes, radii: Floats, i: int, mass: Floats) -> bool:
    (x, y, z), (mx, my, mz, _, radius, _) = place, mass
    dx, dy, dz, reach = mx - x[i], my - y[i], mz - z[i], radius + radii[i]
    return bool(dx * dx + dy * dy + dz * dz <= reach * reach)
