"""Air geometry for many poses at once.

Positions are integer arrays of shape `(..., 2)`. All but the venue and the board broadcast.

>>> in_dead_zone(Venue.LOW_ALTITUDE, (0, 0), 5, (0, 2), [3, 4, 5, 6, 7])
array([ True, False, False, False,  True])
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from boresight._base.batching import (
    Column,
    Flags,
    Ints,
    cell_at,
    cells,
    narrow_cell_at,
    number_at,
    numbers,
    run,
)
from boresight._base.compiling import kernel, narrow, rule
from boresight.air import geometry_rules as rules
from boresight.air.geometry import AltitudeBand, Extent, size_of
from boresight.air.venue import Venue, over_ground
from boresight.hexes.batch import sides
from boresight.hexes.grid import Cell

__all__ = [
    "clamp_altitude",
    "dead_zone_blocks_attack",
    "effective_range",
    "hexes_to_nearest_edge",
    "hexes_until_off_board",
    "in_dead_zone",
    "reachable_altitude_band",
]


def in_dead_zone(
    venue: Venue,
    attacker_position: ArrayLike,
    attacker_altitude: ArrayLike,
    target_position: ArrayLike,
    target_altitude: ArrayLike,
) -> Flags:
    """Whether each target is in the cone above or below its attacker."""
    poses = _poses(attacker_position, attacker_altitude, target_position, target_altitude)
    return run(_in_dead_zone, np.bool_, *poses, fixed=(over_ground(venue),))


def dead_zone_blocks_attack(
    venue: Venue,
    attacker_position: ArrayLike,
    attacker_altitude: ArrayLike,
    attacker_flies_as_spheroid: ArrayLike,
    target_position: ArrayLike,
    target_altitude: ArrayLike,
) -> Flags:
    """Whether the dead zone bars each attacker."""
    poses = _poses(attacker_position, attacker_altitude, target_position, target_altitude)
    spheroid = numbers(attacker_flies_as_spheroid, "attacker_flies_as_spheroid")
    return run(_dead_zone_blocks, np.bool_, spheroid, *poses, fixed=(over_ground(venue),))


def effective_range(
    venue: Venue,
    attacker_position: ArrayLike,
    attacker_altitude: ArrayLike,
    target_position: ArrayLike,
    target_altitude: ArrayLike,
) -> Ints:
    """The range of each shot, in low-altitude hexes."""
    poses = _poses(attacker_position, attacker_altitude, target_position, target_altitude)
    return run(_effective_range, np.int32, *poses, fixed=(over_ground(venue),))


def hexes_until_off_board(
    start: ArrayLike, facing: ArrayLike, board: Extent, maximum: ArrayLike
) -> Ints:
    """How many hexes each unit can fly straight ahead and stay on the board."""
    columns = cells(start, "start"), sides(facing, "facing"), numbers(maximum, "maximum")
    return run(_hexes_until_off_board, np.int32, *columns, fixed=(size_of(board),))


def hexes_to_nearest_edge(position: ArrayLike, board: Extent) -> Ints:
    """How far each hex is from the nearest edge."""
    return run(
        _hexes_to_nearest_edge, np.int32, cells(position, "position"), fixed=(size_of(board),)
    )


def reachable_altitude_band(
    altitude: ArrayLike, safe_thrust: ArrayLike, structural_integrity: ArrayLike
) -> AltitudeBand:
    """One band whose `lowest`, `highest`, `midpoint` and `contains` are arrays."""
    columns = (
        numbers(altitude, "altitude"),
        numbers(safe_thrust, "safe_thrust"),
        numbers(structural_integrity, "structural_integrity"),
    )
    bands: Any = run(_altitude_band, np.int32, *columns, each=2)
    return AltitudeBand(bands[..., 0], bands[..., 1])


def clamp_altitude(altitude: ArrayLike) -> Ints:
    """Each altitude, held to 1 through 10."""
    return run(_clamp_altitude, np.int32, numbers(altitude, "altitude"))


def _poses(*arguments: ArrayLike) -> list[Column]:
    attacker_position, attacker_altitude, target_position, target_altitude = arguments
    return [
        cells(attacker_position, "attacker_position"),
        numbers(attacker_altitude, "attacker_altitude"),
        cells(target_position, "target_position"),
        numbers(target_altitude, "target_altitude"),
    ]


@rule
def _separation_and_rise(over_ground: bool, poses: tuple[Ints, ...], i: int) -> tuple[int, int]:
    attacker, attacker_altitude, target, target_altitude = poses
    here, there = narrow_cell_at(attacker, i), narrow_cell_at(target, i)
    separation = rules.separation(over_ground, here, there)
    return separation, narrow(number_at(target_altitude, i) - number_at(attacker_altitude, i))


@kernel
def _in_dead_zone(out: Flags, over_ground: bool, *poses: Ints) -> None:
    for i in range(len(out)):
        separation, rise = _separation_and_rise(over_ground, poses, i)
        out[i] = rules.in_dead_zone(separation, rise)


@kernel
def _dead_zone_blocks(out: Flags, over_ground: bool, spheroid: Ints, *poses: Ints) -> None:
    for i in range(len(out)):
        separation, rise = _separation_and_rise(over_ground, poses, i)
        out[i] = rules.dead_zone_blocks(separation, rise, spheroid[i] != 0)


@kernel
def _effective_range(out: Ints, over_ground: bool, *poses: Ints) -> None:
    for i in range(len(out)):
        separation, rise = _separation_and_rise(over_ground, poses, i)
        out[i] = rules.effective_range(separation, rise)


@kernel
def _hexes_until_off_board(out: Ints, size: Cell, start: Ints, facing: Ints, most: Ints) -> None:
    for i in range(len(out)):
        here, ahead = cell_at(start, i), number_at(facing, i)
        out[i] = rules.hexes_until_off_board(here, ahead, size, number_at(most, i))


@kernel
def _hexes_to_nearest_edge(out: Ints, size: Cell, position: Ints) -> None:
    for i in range(len(out)):
        out[i] = rules.hexes_to_nearest_edge(cell_at(position, i), size)


@kernel
def _altitude_band(out: Ints, altitude: Ints, thrust: Ints, integrity: Ints) -> None:
    for i in range(len(out) // 2):
        out[2 * i], out[2 * i + 1] = rules.altitude_band(
            number_at(altitude, i), number_at(thrust, i), number_at(integrity, i)
        )


@kernel
def _clamp_altitude(out: Ints, altitude: Ints) -> None:
    for i in range(len(out)):
        out[i] = rules.clamp_altitude(number_at(altitude, i))
