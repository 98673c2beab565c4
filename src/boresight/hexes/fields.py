"""Least costs and cheapest paths over a plain array of costs, for any hex game."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boresight._base import limits
from boresight._base.batching import as_array
from boresight._base.compiling import kernel
from boresight._base.errors import BoresightError, whole
from boresight.hexes import grid
from boresight.hexes.coords import Coords
from boresight.hexes.grid import Cell

_UNREACHED = -1
_NO_GOAL = (-1, -1)


class Path(NamedTuple):
    """The hexes from start to goal, both included, and the cost of entering all but the first."""

    cost: int
    hexes: tuple[Coords, ...]


def cost_field(costs: ArrayLike, start: Cell) -> NDArray[np.int64]:
    """The least cost from `start` to every hex, or -1 where there is no way.

    `costs[y, x]` is the cost to enter a hex, and 0 blocks it.

    >>> cost_field([[1, 0, 1], [1, 2, 1]], (0, 0))
    array([[ 0, -1,  5],
           [ 1,  3,  4]])
    """
    entry = _checked(costs)
    return _flood(entry, _inside(entry, start), _NO_GOAL)


def shortest_path(costs: ArrayLike, start: Cell, goal: Cell) -> Path | None:
    """The cheapest path, or None if there is none. `costs` is as for `cost_field`."""
    entry = _checked(costs)
    end = _inside(entry, goal)
    field = _flood(entry, _inside(entry, start), end)
    if (cost := field.item(end[1], end[0])) == _UNREACHED:
        return None
    hexes = _trace(entry, field, end).tolist()
    return Path(cost, tuple([tuple.__new__(Coords, cell) for cell in hexes]))


def _checked(costs: ArrayLike) -> NDArray[np.int16]:
    array = as_array(costs, "costs")
    if array.dtype.kind == "f" and np.isfinite(array).all() and not (array % 1).any():
        array = array.clip(-(2**62), 2**62).astype(np.int64)  # as np.ones makes them
    if array.ndim != 2 or array.dtype.kind not in "iub" or not array.size:
        raise BoresightError(
            f"costs must be whole numbers indexed [y, x], not {array.dtype} of shape {array.shape}"
        )
    whole(array.size, "the number of hexes", high=limits.HEXES)
    for extreme in (array.min(), array.max()):
        whole(int(extreme), "a cost", 0, limits.ENTRY_COST)
    return array.astype(np.int16, order="C")


def _inside(costs: NDArray[np.int16], coords: Cell) -> Cell:
    cell, (height, width) = Coords.of(coords), costs.shape
    if not grid.on_board(cell, width, height):
        raise BoresightError(f"hex {cell} is off the {width}x{height} array of costs")
    return cell.x, cell.y


@kernel
def _flood(costs: NDArray[np.int16], start: Cell, goal: Cell) -> NDArray[np.int64]:
    """Dijkstra's search with a ring of buckets, one for each cost that is still to be settled.

    A hex costs the same from every side, so the first way that is found into it is the cheapest.
    """
    height, width = costs.shape
    field = np.full((height, width), _UNREACHED, np.int64)
    # With a blocked rim round it and an even row length, a step is just an addition.
    row = width + 2 + width % 2
    unentered = np.zeros((height + 2) * row, np.int16)
    for y in range(height):
        for x in range(width):
            unentered[(y + 1) * row + x + 1] = costs[y, x]
    steps = np.empty((2, 6), np.int64)
    for odd in range(2):
        for side in range(6):
            x, y = grid.translated((odd, 0), side, 1)
            steps[1 - odd, side] = y * row + x - odd

    ring = 1024  # a power of two above `limits.ENTRY_COST`
    first = np.zeros(ring, np.int32)  # place 0 is on the rim, so it can mean none
    following = np.empty(len(unentered), np.int32)
    place = (start[1] + 1) * row + start[0] + 1
    first[0], following[place], unentered[place] = place, 0, 0
    waiting, cost = 1, 0
    while waiting:
        place, first[cost % ring] = first[cost % ring], 0
        while place:
            y, x = divmod(place, row)
            field[y - 1, x - 1] = cost
            if (x - 1, y - 1) == goal:
                return field
            for side in range(6):
                other = np.uint64(place + steps[place & 1, side])
                if unentered[other]:
                    bucket = np.uint64((cost + unentered[other]) & (ring - 1))
                    following[other], first[bucket], unentered[other] = first[bucket], other, 0
                    waiting += 1
            place, waiting = following[place], waiting - 1
        cost += 1
    return field


@kernel
def _trace(costs: NDArray[np.int16], field: NDArray[np.int64], goal: Cell) -> NDArray[np.int64]:
    """The hexes from the start to the goal, found by walking back down the field."""
    height, width = costs.shape
    path = np.empty((min(field[goal[1], goal[0]] + 1, costs.size), 2), np.int64)
    (x, y), length = goal, 1
    path[0, 0], path[0, 1] = x, y
    while field[y, x]:
        before = field[y, x] - costs[y, x]
        for side in range(6):
            back = grid.translated((x, y), side, 1)
            if grid.on_board(back, width, height) and field[back[1], back[0]] == before:
                x, y = back
                break
        path[length, 0], path[length, 1] = x, y
        length += 1
    return path[:length][::-1]
