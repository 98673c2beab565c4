"""Where a straight path strikes a craft."""

import math

from boresight._base.compiling import rule
from boresight._base.vectors import Vector
from boresight.dogfight.brain.state import Body
from boresight.dogfight.brain.steering import to_craft

MISS = math.inf


@rule
def strike(body: Body, start: Vector, travel: Vector) -> float:
    """The share of a path, given relative to a craft, after which it is in the hull; or `MISS`.

    A small craft is a cube that lies along the world's axes. A large one is a box along its own.
    """
    if body.model.large:
        start = to_craft(body.forward, body.up, start)
        travel = to_craft(body.forward, body.up, travel)
    enters, leaves = 0.0, 1.0
    for axis in range(3):
        half, place, pace = body.model.box[axis], start[axis], travel[axis]
        if pace != 0.0:
            face = math.copysign(half, pace)
            enters, leaves = max(enters, (-face - place) / pace), min(leaves, (face - place) / pace)
        elif abs(place) > half:
            return MISS
    return enters if enters <= leaves else MISS
