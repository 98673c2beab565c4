"""What an air policy observes."""

import cmath
import math

import numpy as np

from boresight.air import MAXIMUM_ALTITUDE, Aircraft, Status
from boresight.air.bots import View
from boresight.air.geometry_rules import hexes_until_off_board
from boresight.envs.terms import Observation, field_names
from boresight.hexes import grid

OWN = (
    *("present", "altitude", "height", "velocity", "straight", "safe_thrust", "armor", "structure"),
    *("heat", "round", *(f"room_{side}" for side in range(6))),
)
OTHER = (
    *("present", "ahead", "right", "above", "nose_ahead", "nose_right", "velocity", "armor"),
    *("structure", "moved", "evading", "out_of_control"),
)
ENEMIES, FRIENDS = 4, 3
FIELDS = field_names(OWN, OTHER, ENEMIES, FRIENDS)

_FAR = 25  # low-altitude hexes: the longest range
_FAST = 20


def observe(view: View) -> Observation:
    """The aircraft itself, then its nearest enemies and friends, all from -1 to 1."""
    seen = np.zeros(len(FIELDS), np.float32)
    seen[: len(OWN)] = _own(view)
    slots = seen[len(OWN) :].reshape(-1, len(OTHER))
    here = view.me.pose.position
    for first, count, group in ((0, ENEMIES, view.enemies), (ENEMIES, FRIENDS, view.friends)):
        nearest = sorted(group, key=lambda craft: here.distance(craft.pose.position))[:count]
        for slot, craft in enumerate(nearest, first):
            slots[slot] = _other(view, craft)
    return seen.clip(-1, 1, out=seen)


def _own(view: View) -> tuple[float, ...]:
    me, sky, scale = view.me, view.sky, view.sky.venue.hexes_per_velocity
    position, facing, altitude, velocity, straight = me.pose
    size, far = (sky.width, sky.height), _FAR * scale
    room = (hexes_until_off_board(position, (facing + side) % 6, size, far) for side in range(6))
    return (
        me.status is Status.FLYING,
        altitude / MAXIMUM_ALTITUDE,
        (altitude - sky.top(position)) / MAXIMUM_ALTITUDE,
        velocity / _FAST,
        straight / scale / 6,
        me.safe_thrust / _FAST,
        *_health(me),
        me.heat / 30,
        view.round / view.rounds,
        *(hexes / far for hexes in room),
    )


def _other(view: View, craft: Aircraft) -> tuple[float, ...]:
    own, theirs = view.me.pose, craft.pose
    columns, half_hexes = grid.offset(own.position, theirs.position)
    far = _FAR * view.sky.venue.hexes_per_velocity
    # As complex numbers, with north real and east imaginary, a turn is a product.
    place = complex(-half_hexes / 2, columns * math.sqrt(3) / 2) * _heading(-own.facing)
    place /= max(abs(place), far)
    nose = _heading(theirs.facing - own.facing)
    return (
        1.0,
        place.real,
        place.imag,
        (theirs.altitude - own.altitude) / MAXIMUM_ALTITUDE,
        nose.real,
        nose.imag,
        theirs.velocity / _FAST,
        *_health(craft),
        craft.moved,
        craft.evading,
        craft.out_of_control,
    )


def _heading(hexsides: int) -> complex:
    return cmath.rect(1, hexsides * math.pi / 3)


def _health(craft: Aircraft) -> tuple[float, float]:
    design = craft.design
    armor = sum(craft.armor) / max(sum(design.armor), 1)
    return armor, craft.structural_integrity / design.structural_integrity
