"""Seeded terrain: hills, woods, rivers and canyons, with roads, bridges and villages."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boresight._base.errors import whole
from boresight._base.reals import real
from boresight.board.board import Board
from boresight.board.sheet import Sheet, checked_size
from boresight.board.terrain import Hex
from boresight.hexes import Coords

_HIGHEST_HILL = 20
_MOST_OF_A_FEATURE = 20
_CANYON_FLOOR = -3
_NORTH_SOUTH = 0b001001

_CLEAR, _LIGHT_WOODS, _HEAVY_WOODS, _ROUGH, _SHALLOWS, _DEEPS = range(6)
_COVER = ("", "woods:1", "woods:2", "rough:1", "water:1", "water:2")


@dataclass
class _Land:
    rng: np.random.Generator
    levels: NDArray[np.int32]
    cover: NDArray[np.int32]


def generate(
    width: int,
    height: int,
    *,
    seed: int,
    hills: int = 3,
    woods: float = 0.2,
    rivers: int = 1,
    canyons: int = 0,
    roads: int = 1,
) -> Board:
    """A valid board; the same one for the same arguments.

    `hills` is the highest level and `woods` the share of land that is wooded. Rivers and canyons
    run from west to east. Roads run from north to south, over bridges and through a village.
    """
    width, height = checked_size(whole(width, "width", 1), whole(height, "height", 1))
    woods = real(woods, "woods, which is a share,", 0, 1)
    hills = whole(hills, "hills", 0, _HIGHEST_HILL)
    rivers, canyons, roads = (
        whole(number, name, 0, _MOST_OF_A_FEATURE)
        for name, number in (("rivers", rivers), ("canyons", canyons), ("roads", roads))
    )
    rng = np.random.default_rng(whole(seed, "seed", 0))
    land = _Land(rng, _hills(rng, width, height, hills), _woods(rng, width, height, woods))
    cuts = [_cut_river] * rivers + [_cut_canyon] * canyons
    for number, cut in enumerate(cuts):
        cut(land, _off_course(land, (number + 0.5) / len(cuts), len(cuts)))

    board = _to_board(land)
    for number in range(roads):
        x = int(width * (number + rng.uniform(0.3, 0.7)) / roads)
        _lay_road(board, x)
        _build_village(board, Coords(x, int(rng.integers(height))), rng)
    return board


def _noise(rng: np.random.Generator, width: int, height: int, grain: float) -> NDArray[np.float64]:
    """Smooth values from 0 to 1, with bumps about `grain` hexes across."""
    x = np.arange(width) / grain * 0.87  # columns stand closer than rows
    y = (np.arange(height)[:, np.newaxis] + np.arange(width) % 2 / 2) / grain
    knots = rng.random((int(y.max()) + 2, int(x.max()) + 2))
    column, row = x.astype(int), y.astype(int)
    u, v = (t * t * (3 - 2 * t) for t in (x - column, y - row))
    upper = knots[row, column] * (1 - u) + knots[row, column + 1] * u
    lower = knots[row + 1, column] * (1 - u) + knots[row + 1, column + 1] * u
    return np.asarray(upper * (1 - v) + lower * v)


def _hills(rng: np.random.Generator, width: int, height: int, highest: int) -> NDArray[np.int32]:
    relief = _noise(rng, width, height, 9) + 0.35 * _noise(rng, width, height, 4)
    plain = np.quantile(relief, 0.4)
    rise = np.maximum(relief - plain, 0) / max(relief.max() - plain, 1e-9)
    return np.asarray(np.minimum(rise * (highest + 0.9), highest), np.int32)


def _woods(rng: np.random.Generator, width: int, height: int, share: float) -> NDArray[np.int32]:
    growth = _noise(rng, width, height, 4) + 0.3 * rng.random((height, width))
    rank = growth.argsort(axis=None).argsort().reshape(growth.shape) / growth.size
    stony = rng.random(growth.shape) < 0.02
    kinds = [_HEAVY_WOODS, _LIGHT_WOODS, _ROUGH]
    return np.select([rank < share * 0.35, rank < share, stony], kinds, _CLEAR).astype(np.int32)


def _off_course(land: _Land, middle: float, courses: int) -> NDArray[np.float64]:
    """How many hexes each hex lies from a line that winds from west to east."""
    height, width = land.levels.shape
    swing = min(height / courses * 0.6, 12)
    course = height * middle + swing * (_noise(land.rng, width, 1, 9)[0] - 0.5)
    rows = np.arange(height)[:, np.newaxis] + np.arange(width) % 2 / 2
    return np.asarray(np.abs(rows - course))


def _cut_river(land: _Land, off_course: NDArray[np.float64]) -> None:
    height, width = land.levels.shape
    half_width = 0.9 + 1.2 * _noise(land.rng, width, height, 7)
    valley = (np.maximum(off_course - 2, 0) / 1.5).astype(np.int32)
    land.levels = np.minimum(land.levels, valley)
    land.cover[off_course < half_width] = _SHALLOWS
    land.cover[off_course < half_width - 1] = _DEEPS


def _cut_canyon(land: _Land, off_course: NDArray[np.float64]) -> None:
    height, width = land.levels.shape
    half_width = 1 + _noise(land.rng, width, height, 5)
    floor = off_course < half_width
    land.levels[floor] = _CANYON_FLOOR
    land.cover[floor] = np.where(land.rng.random(floor.sum()) < 0.3, _ROUGH, _CLEAR)


def _to_board(land: _Land) -> Board:
    levels = range(_CANYON_FLOOR, _HIGHEST_HILL + 1)
    palette = [Hex(level, cover) for level in levels for cover in _COVER]
    index = (land.levels - _CANYON_FLOOR) * len(_COVER) + land.cover
    return Board.from_sheet(Sheet(palette, index.astype(np.int32)))


def _lay_road(board: Board, x: int) -> None:
    deck = 0
    for y in range(board.height):
        hex_ = board[x, y]
        if hex_.floor >= 0:
            # The road is graded, so that it is never too steep to drive or to leave a bridge by.
            deck = min(max(hex_.level, deck - 1), deck + 1) if y else hex_.level
            board[x, y] = Hex(deck, f"road:1:{_NORTH_SOUTH}")
        else:
            span = hex_.with_terrain("bridge", 2, _NORTH_SOUTH).with_terrain("bridge_cf", 40)
            board[x, y] = span.with_terrain("bridge_elev", deck - hex_.level)


def _build_village(board: Board, centre: Coords, rng: np.random.Generator) -> None:
    for plot in (*centre.ring(1), *centre.ring(2)):
        kind, floors, built = int(rng.integers(1, 3)), rng.integers(1, 4), rng.random() < 0.5
        if built and plot in board and board[plot].floor >= 0 and not board[plot].terrains:
            house = f"building:{kind};bldg_cf:{15 if kind == 1 else 40};bldg_elev:{floors}"
            board[plot] = Hex(board[plot].level, house)
