"""What a game tells a pilot, and what it gets back. Lengths are in the game's own units."""

from collections.abc import Hashable
from typing import NamedTuple

from boresight.dogfight.craft import CraftLike
from boresight.dogfight.gunnery import VectorLike
from boresight.dogfight.terms import Aspect, FireMode, Reason
from boresight.dogfight.weapons import Weapon


class Contact(NamedTuple):
    """Another craft. Its `id` must stay the same from frame to frame."""

    id: Hashable
    position: VectorLike
    velocity: VectorLike
    forward: VectorLike | None = None  # along its velocity; if that is zero, at the pilot
    up: VectorLike | None = None  # as the pilot's
    craft: CraftLike = "T/F"
    hostile: bool = True  # a friend matters only if it is large and in the way
    attackers: int = 0  # how many other pilots have it as their target
    homing: int = 0  # how many warheads are on their way to it


class Incoming(NamedTuple):
    """A warhead that is homing on the pilot."""

    position: VectorLike
    velocity: VectorLike
    weapon: Weapon | str = Weapon.MISSILE


class Command(NamedTuple):
    """What a pilot wants in this frame. The last four are `None` while it has no target."""

    direction: tuple[float, ...]  # at length 1
    throttle: float  # from 0 to 1
    trigger: bool  # held down, though the cannons may be reloading
    fire_mode: FireMode
    reason: Reason
    bolts: int  # that leave in this frame
    launch: Weapon | None  # a warhead that leaves in this frame
    target: Hashable | None
    aim: tuple[float, ...] | None  # the point that it steers for
    distance: float | None  # as of its last think
    aspect: Aspect | None

    @property
    def why(self) -> str:
        """The reason as a clause, with its numbers."""
        if self.aspect is None:
            return self.reason.sentence
        fire = f"{self.fire_mode.words} fire" if self.trigger else "holding fire"
        where = f"{self.distance:.5g} from {self.target!r}, in its {self.aspect.words} cone"
        return f"{self.reason.sentence}: {where}, {fire}"
