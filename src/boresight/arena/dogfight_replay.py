"""A whole dogfight as data, which is all that the replay page draws from.

Places are metres, with z up. Times are steps of 1/30 s.
"""

from typing import Literal

import msgspec

from boresight._base import limits
from boresight._base.errors import at, whole
from boresight._base.terms import Term
from boresight._base.vectors import Vector
from boresight.arena.dogfight_results import DogfightResult
from boresight.arena.replay import Replay
from boresight.dogfight import Aspect, FireMode, Reason, Status, Weapon
from boresight.dogfight.figures import ByAspect
from boresight.dogfight.sim.state import STEPS_A_SECOND
from boresight.dogfight.terms import NOBODY

STEPS_A_FRAME = 6
LEGENDS: dict[str, type[Term]] = {
    "status": Status,
    "reason": Reason,
    "aspect": Aspect,
    "fire_mode": FireMode,
    "weapon": Weapon,
}


class Frame(msgspec.Struct, frozen=True, array_like=True):
    """A craft at one moment. `lead` is from the target to the point that it steers for."""

    position: Vector
    forward: Vector
    speed: int
    throttle: float
    shields: int
    hull: int
    status: int
    reason: int
    target: int
    distance: int
    aspect: int
    lead: tuple[int, int, int]
    fire_mode: int  # or -1, while the trigger is up


class Track(msgspec.Struct, frozen=True):
    """A craft, with a frame every `STEPS_A_FRAME` steps until it is gone, and one at the end."""

    name: str
    side: int
    craft: str
    craft_name: str
    craft_class: str
    skill: str
    box: Vector  # half its hull: to the side, up and forward
    attack_range: ByAspect
    breakoff: ByAspect
    frames: list[Frame]


class Shot(msgspec.Struct, frozen=True, array_like=True):
    """A bolt or a warhead. `path` is its start, its place at each frame if it homes, its end."""

    owner: int
    weapon: int
    first_step: int
    last_step: int
    struck: int  # a craft, or -1
    path: list[Vector]


class DogfightReplay(Replay, frozen=True, kw_only=True):
    """A dogfight from start to verdict. `legends` has the words for each number in it."""

    kind: Literal["dogfight"] = "dogfight"
    title: str
    result: DogfightResult
    steps: int
    legends: dict[str, list[str]]
    units: list[Track]
    shots: list[Shot]

    def _check_references(self) -> None:
        steps = whole(self.steps, "steps", 1, limits.FIGHT_SECONDS * STEPS_A_SECOND)
        units = whole(len(self.units), "the number of units", 1, limits.CRAFT)
        listed = sum(len(side.units) for side in self.result.sides)
        whole(listed, "the number of units in the result", units, units)
        last = {name: len(self.legends.get(name, ())) - 1 for name in LEGENDS}
        for number, unit in enumerate(self.units):
            with at(f"units[{number}]"):
                whole(unit.side, "its side", 0, len(self.result.sides) - 1)
                whole(len(unit.frames), "the number of frames", 1, frames_in(steps))
                for name in ("status", "reason", "aspect"):
                    _all_within(unit.frames, name, 0, last[name])
                _all_within(unit.frames, "fire_mode", NOBODY, last["fire_mode"])
                _all_within(unit.frames, "target", NOBODY, units - 1)
        with at("shots"):
            _all_within(self.shots, "owner", 0, units - 1)
            _all_within(self.shots, "struck", NOBODY, units - 1)
            _all_within(self.shots, "weapon", 0, last["weapon"])
            for shot in self.shots:
                whole(len(shot.path), "the length of a path", 2)
                whole(shot.first_step, "a first step", 0)
                whole(shot.last_step, "a last step", shot.first_step + 1, steps)


def frames_in(steps: int) -> int:
    """How many frames a craft has that lasts a fight out."""
    return -(-steps // STEPS_A_FRAME) + 1


def _all_within(rows: list[Frame] | list[Shot], name: str, low: int, high: int) -> None:
    for value in {getattr(row, name) for row in rows}:
        whole(value, f"a {name.replace('_', ' ')}", low, high)
