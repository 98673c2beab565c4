"""Directions about a craft, and turning toward one. Yaw is about `up`, whichever way that is."""

import math

from boresight._base.compiling import rule
from boresight._base.reals import clamp
from boresight._base.vectors import (
    Vector,
    along,
    axis_off,
    blend,
    cross,
    dot,
    length,
    moved,
    scaled,
)
from boresight.dogfight.brain.state import Flyer

Arc = tuple[float, float]  # an angle, as its cosine and sine

_UPRIGHT = 1e-6  # a direction that leans less than this from `up` has no heading


@rule
def wing(forward: Vector, up: Vector) -> Vector:
    """A level unit vector to one side. Pointing straight up or down, any will do."""
    side = cross(forward, up)
    size = length(side)
    if size < _UPRIGHT:
        side = cross(axis_off(up), up)
        size = length(side)
    return scaled(side, 1.0 / size)


@rule
def to_craft(forward: Vector, up: Vector, offset: Vector) -> Vector:
    """An offset in the world, as so far to a craft's side, above it and ahead of it."""
    side = wing(forward, up)
    return dot(offset, side), dot(offset, cross(side, forward)), dot(offset, forward)


@rule
def to_world(forward: Vector, up: Vector, offset: Vector) -> Vector:
    """The reverse of `to_craft`."""
    side = wing(forward, up)
    return moved(blend(side, offset[0], cross(side, forward), offset[1]), forward, offset[2])


@rule
def bearing(me: Flyer, start: Vector, yaw_deg: float, pitch_deg: float) -> Vector:
    """The direction that is so far round from the heading of `start`, and so far above level."""
    side = wing(start, me.up)
    yaw, pitch = math.radians(yaw_deg), 0.0 if me.orders.flat else math.radians(pitch_deg)
    heading = blend(cross(me.up, side), math.cos(yaw), side, math.sin(yaw))
    return blend(heading, math.cos(pitch), me.up, math.sin(pitch))


@rule
def steer_for(me: Flyer, offset: Vector, throttle: float) -> None:
    me.controls.direction = along(offset, me.forward)
    me.controls.throttle = throttle


@rule
def throttle_for(me: Flyer, speed: float, least: float) -> float:
    """The throttle that comes nearest to a speed."""
    return clamp(speed / (me.model.top_speed if me.model.top_speed > 1.0 else 1.0), least, 1.0)


@rule
def arc(radians: float) -> Arc:
    turn = min(radians, math.pi)
    return math.cos(turn), math.sin(turn)


@rule
def turned(forward: Vector, up: Vector, direction: Vector, yaw: Arc, pitch: Arc) -> Vector:
    """`forward` after turning toward `direction`, by no more than this yaw and this pitch."""
    rise, wanted_rise = dot(forward, up), dot(direction, up)
    level, wanted = moved(forward, up, -rise), moved(direction, up, -wanted_rise)
    run, wanted_run = length(level), length(wanted)

    if run < _UPRIGHT:
        heading = cross(up, wing(direction, up))
    elif wanted_run < _UPRIGHT:
        heading = scaled(level, 1.0 / run)
    elif dot(level, wanted) >= yaw[0] * run * wanted_run:
        heading = scaled(wanted, 1.0 / wanted_run)
    else:
        side = cross(up, level)
        heading = blend(level, yaw[0] / run, side, math.copysign(yaw[1], dot(side, wanted)) / run)

    if run * wanted_run + rise * wanted_rise >= pitch[0]:
        return blend(heading, wanted_run, up, wanted_rise)
    climb = math.copysign(pitch[1], wanted_rise - rise)
    return blend(heading, run * pitch[0] - rise * climb, up, rise * pitch[0] + run * climb)
