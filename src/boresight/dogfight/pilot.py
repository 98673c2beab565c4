"""A combat pilot for your own game loop. It loads no compiler and keeps no world of its own."""

from collections.abc import Hashable, Iterable

import numpy as np

from boresight._base import limits
from boresight._base.errors import BoresightError, listed, member, quote, unknown, whole
from boresight._base.reals import real
from boresight._base.vectors import ORIGIN, Vector, along, minus, read, scaled
from boresight.dogfight.brain import arms, defence, dice, steering, thinking
from boresight.dogfight.brain.state import (
    Body,
    Flyer,
    arms_of,
    check_order,
    model_of,
    traits_of,
)
from boresight.dogfight.contacts import Command, Contact, Incoming
from boresight.dogfight.craft import Craft, CraftLike
from boresight.dogfight.gunnery import OUT_OF_PLANE, VectorLike, pointing
from boresight.dogfight.skills import Skill, SkillLike, profile_of
from boresight.dogfight.terms import NOBODY, Aspect, FireMode, Order, Reason
from boresight.dogfight.weapons import UNARMED, Weapon

_OURS, _THEIRS = 0, 1
_ASPECTS, _MODES, _REASONS = tuple(Aspect), tuple(FireMode), tuple(Reason)


class Pilot:
    """Searches, attacks, breaks off and evades, as the pilots of X-Wing do.

    >>> pilot = Pilot("ace", "T/I")
    >>> command = pilot.decide(1 / 60, (0, 0), (1, 0), [Contact("you", (900, 0), (-100, 0))])
    >>> command.why
    "Attacks with cannons: 900 from 'you', in its front cone, single fire."

    `warheads` is true for the craft's usual load, or how many of each kind it has. Give each
    pilot its own `seed`, or they will all break the same way.
    """

    def __init__(
        self,
        skill: SkillLike = Skill.VETERAN,
        craft: CraftLike = "T/F",
        *,
        metres_per_unit: float = 1.0,
        think_interval: float | None = None,
        warheads: bool | int = True,
        order: Order | str = Order.ATTACK,
        seed: int = 0,
    ) -> None:
        self.skill, self.craft = profile_of(skill), Craft.named(craft)
        self._scale = real(metres_per_unit, "metres_per_unit", 1e-9, 1e9)
        self._me = me = Flyer(
            *(ORIGIN, _OURS, True, 0, ORIGIN, ORIGIN, OUT_OF_PLANE, model_of(self.craft)),
            skill=traits_of(self.skill, think_interval),
            arms=arms_of(self.craft, warheads),
        )
        me.orders.order = check_order(member(Order, order, "order"), self.craft)
        seeds = np.array([whole(seed, "seed", 0, limits.SEED)])
        me.mind.dice, me.mind.more_dice = (int(d[0, 0]) for d in dice.seeded(seeds, 1))
        self._axes = 0
        self._ids: list[Hashable] = []  # of the contacts at its last think
        self._hit_by: list[Hashable] = []  # the last to hit it since then, if any has

    @property
    def top_speed(self) -> float:
        """At full throttle, in the game's units a second."""
        return self.craft.speed_m_s / self._scale

    def decide(
        self,
        dt: float,
        position: VectorLike,
        forward: VectorLike,
        contacts: Iterable[Contact] = (),
        *,
        up: VectorLike | None = None,
        speed: float | None = None,
        incoming: Iterable[Incoming] = (),
        waypoint: VectorLike | None = None,
    ) -> Command:
        """Call this once a frame, `dt` seconds after the last.

        In 3D, `up` is the axis that it yaws about: the world's, or the craft's own. It makes for
        `waypoint` when it has nothing else to do. Contacts are read only when it is due to think.
        """
        me, seconds = self._me, real(dt, "dt", 0.0, limits.FIGHT_SECONDS)
        self._place(position, forward, up, speed)
        warhead = UNARMED
        if thinking.is_due(me, seconds):
            others = self._look(contacts)
            self._brief(incoming, waypoint)
            everyone = range(len(others))
            large = [number for number in everyone if others[number].model.large]
            thinking.review(me, others)
            thinking.think(me, others, everyone, everyone, large)
            if me.controls.launch:
                warhead = arms.launch(me, others[me.mind.target])
        return self._command(warhead)

    def steer(self, dt: float) -> tuple[float, ...]:
        """The new forward vector, `dt` after `decide`: toward its direction, within its rates."""
        if not self._axes:
            raise BoresightError("the pilot has chosen no direction yet. Call `decide` first")
        me, seconds = self._me, real(dt, "dt", 0.0, limits.FIGHT_SECONDS)
        yaw = steering.arc(me.controls.yaw_rate * seconds)
        pitch = steering.arc(me.model.pitch_rate * seconds)
        return steering.turned(me.forward, me.up, me.controls.direction, yaw, pitch)[: self._axes]

    def hit(self, by: Hashable = None, *, shields: float = 1.0, hull: float = 1.0) -> None:
        """Tell it of a hit, by which contact, and the shares of its shields and hull now left."""
        shields, hull = real(shields, "shields", high=1.0), real(hull, "hull", high=1.0)
        defence.take_hit(self._me, NOBODY, shields if self.craft.shields else 0.0, hull)
        self._hit_by = [by]

    def _place(self, position: object, forward: object, up: object, speed: float | None) -> None:
        me = self._me
        place, axes = read(position, "position", limits.METRES)
        if up is None and axes == 3:
            raise BoresightError("in 3D the pilot needs `up`, such as up=(0, 0, 1) or up=(0, 1, 0)")
        self._axes, me.orders.flat = axes, axes == 2
        me.position = scaled(place, self._scale)
        me.forward = pointing(forward, "forward")
        me.up = OUT_OF_PLANE if axes == 2 else pointing(up, "up")
        if axes == 2 and me.forward[2]:
            raise _unlike("forward", forward, axes)
        if speed is None:
            me.velocity = scaled(me.forward, me.controls.throttle * me.model.top_speed)
        else:
            me.velocity = scaled(me.forward, real(speed, "speed", 0.0, limits.METRES) * self._scale)
        if me.controls.direction == ORIGIN:
            me.controls.direction = me.forward

    def _metres(self, value: object, name: str) -> Vector:
        vector, axes = read(value, name, limits.METRES)
        if axes != self._axes:
            raise _unlike(name, value, self._axes)
        return vector if self._scale == 1.0 else scaled(vector, self._scale)

    def _look(self, contacts: Iterable[Contact]) -> list[Body]:
        """Read the contacts, and find again those that it remembers."""
        others: list[Body] = []
        numbers: dict[Hashable, int] = {}
        for contact in listed(contacts, "contacts", Contact):
            try:
                if numbers.setdefault(contact.id, len(others)) != len(others):
                    raise BoresightError("another has the same id. Give each its own")
                others.append(self._body(contact))
            except (BoresightError, TypeError) as error:
                raise BoresightError(f"contact {quote(contact.id)}: {error}") from None
        mind = self._me.mind
        if mind.target != NOBODY:
            mind.target = numbers.get(self._ids[mind.target], NOBODY)
        if mind.threat != NOBODY:
            mind.threat = numbers.get(self._ids[mind.threat], NOBODY)
        if self._hit_by:
            by = numbers.get(self._hit_by.pop(), NOBODY)
            mind.hit_by = by if by != NOBODY and others[by].side == _THEIRS else NOBODY
        self._ids = list(numbers)
        return others

    def _body(self, contact: Contact) -> Body:
        _, place, pace, nose, top, craft, hostile, attackers, homing = contact
        me = self._me
        position, velocity = self._metres(place, "position"), self._metres(pace, "velocity")
        if nose is not None:
            forward = pointing(nose, "forward")
        elif (forward := along(velocity, ORIGIN)) is ORIGIN:
            forward = along(minus(me.position, position), me.forward)
        if self._axes == 2 and forward[2]:
            raise _unlike("forward", nose, 2)
        up = me.up if top is None or self._axes == 2 else pointing(top, "up")
        if attackers != 0 or homing != 0:
            attackers, homing = whole(attackers, "attackers", 0), whole(homing, "homing", 0)
        side = _THEIRS if hostile else _OURS
        return Body(position, side, True, attackers, velocity, forward, up, model_of(craft), homing)

    def _brief(self, incoming: Iterable[Incoming], waypoint: object) -> None:
        me = self._me
        for position, velocity, name in listed(incoming, "incoming", Incoming):
            weapon = member(Weapon, name, "warhead")
            if weapon < Weapon.TORPEDO:
                raise unknown("warhead", name, ("torpedo", "missile"))
            place = self._metres(position, "a warhead's position")
            defence.warn(me, weapon, place, self._metres(velocity, "a warhead's velocity"))
        me.orders.duty = Reason.SEARCHING if waypoint is None else Reason.FOLLOWING_WAYPOINTS
        if waypoint is not None:
            me.orders.station = self._metres(waypoint, "waypoint")

    def _command(self, warhead: int) -> Command:
        me, axes = self._me, self._axes
        controls, mind = me.controls, me.mind
        target = aim = distance = aspect = None
        if mind.target != NOBODY:
            target, aim = self._ids[mind.target], scaled(mind.aim, 1 / self._scale)[:axes]
            distance, aspect = mind.distance / self._scale, _ASPECTS[mind.aspect]
        trigger, launch = controls.volleys > 0, None if warhead == UNARMED else Weapon(warhead)
        mode, reason = _MODES[controls.fire_mode], _REASONS[mind.reason]
        wanted = controls.direction[:axes], controls.throttle, trigger, mode, reason
        bolts = arms.volley(me) if arms.is_firing(me) else 0
        return Command(*wanted, bolts, launch, target, aim, distance, aspect)


def _unlike(name: str, value: object, axes: int) -> BoresightError:
    return BoresightError(
        f"{name} must have {axes} numbers, as the pilot's position has, not {quote(value)}"
    )
