"""A combat pilot for your own game loop. It loads no compiler and keeps no world of its own."""

from collections.abc import Hashable, Iterable, Iterator
from math import hypot

import numpy as np

from boresight._base import limits
from boresight._base.errors import BoresightError, member, quote, unknown, whole
from boresight._base.reals import real
from boresight._base.vectors import ORIGIN, Vector, along, minus, parts_of, read, scaled
from boresight.dogfight.brain import arms, defence, dice, steering, thinking
from boresight.dogfight.brain.state import Body, Flyer, arms_of, check_order, model_of, traits_of
from boresight.dogfight.contacts import Command, Contact, Incoming
from boresight.dogfight.craft import Craft, CraftLike
from boresight.dogfight.gunnery import OUT_OF_PLANE, VectorLike, points_nowhere
from boresight.dogfight.skills import Skill, SkillLike, profile_of
from boresight.dogfight.terms import NOBODY, Aspect, FireMode, Order, Reason
from boresight.dogfight.weapons import UNARMED, Weapon

_OURS, _THEIRS = 0, 1
_SINGLE = (Contact, Incoming)  # tuples, and so iterable, but not lists of themselves
_ASPECTS, _MODES, _REASONS = tuple(Aspect), tuple(FireMode), tuple(Reason)


class Pilot:
    """Searches, attacks, breaks off and evades, as the pilots of X-Wing do.

    >>> pilot = Pilot("ace", "T/I")
    >>> command = pilot.decide(1 / 60, (0, 0), (1, 0), [Contact("you", (900, 0), (-100, 0))])
    >>> command.why
    "Attacks with cannons: 900 from 'you', in its front cone, single fire."

    `warheads` is true for the craft's usual load, or how many of each kind it has. Give each
    pilot its own `seed`, or they will all break the same way. A skill that aims at the exact
    intercept needs your game's `bolt_speed`, unless its bolts fly as X-Wing's do.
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
        bolt_speed: float | None = None,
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
        if bolt_speed is not None:
            me.arms.bolt_speed = real(bolt_speed, "bolt_speed", 1e-9, limits.METRES) * self._scale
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
        if not thinking.is_due_in(me, seconds):
            me.mind.clock += seconds
            return self._command(UNARMED)
        # All is read before anything changes, so that a refused call costs it no think.
        others, numbers, large = self._look(contacts)
        warheads = [self._warhead(each) for each in _each(incoming, "incoming")]
        station = None if waypoint is None else self._read(waypoint, "waypoint", self._scale)
        thinking.is_due(me, seconds)
        self._recognise(others, numbers)
        for weapon, place, pace in warheads:
            defence.warn(me, weapon, place, pace)
        if station is None:
            me.orders.duty = Reason.SEARCHING
        else:
            me.orders.duty, me.orders.station = Reason.FOLLOWING_WAYPOINTS, station
        everyone = range(len(others))
        thinking.review(me, others)
        thinking.think(me, others, everyone, everyone, large)
        launching = me.controls.launch
        return self._command(arms.launch(me, others[me.mind.target]) if launching else UNARMED)

    def steer(self, dt: float) -> tuple[float, ...]:
        """The new forward vector, `dt` after `decide`: toward its direction, within its rates."""
        if self._me.controls.direction == ORIGIN:
            raise BoresightError("the pilot has chosen no direction yet. Call `decide` first")
        me, seconds = self._me, real(dt, "dt", 0.0, limits.FIGHT_SECONDS)
        yaw = steering.arc(me.controls.yaw_rate * seconds)
        pitch = steering.arc(me.model.pitch_rate * seconds)
        return steering.turned(me.forward, me.up, me.controls.direction, yaw, pitch)[: self._axes]

    def hit(self, by: Hashable = None, *, shields: float = 1.0, hull: float = 1.0) -> None:
        """Tell it of a hit, by which contact, and the shares of its shields and hull now left."""
        shields, hull = real(shields, "shields", high=1.0), real(hull, "hull", high=1.0)
        if not isinstance(by, Hashable):
            raise BoresightError(f"by must be a contact's id, not {quote(by)}")
        defence.take_hit(self._me, NOBODY, shields if self.craft.shields else 0.0, hull)
        self._hit_by = [by]

    def _place(self, position: object, forward: object, up: object, speed: float | None) -> None:
        me = self._me
        place, axes = read(position, "position", limits.METRES)
        if up is None and axes == 3:
            raise BoresightError("in 3D the pilot needs `up`, such as up=(0, 0, 1) or up=(0, 1, 0)")
        self._axes, me.orders.flat = axes, axes == 2
        me.position, me.forward = scaled(place, self._scale), self._way(forward, "forward")
        me.up = OUT_OF_PLANE if axes == 2 else self._way(up, "up")
        if speed is None:
            me.velocity = scaled(me.forward, me.controls.throttle * me.model.top_speed)
        else:
            me.velocity = scaled(me.forward, real(speed, "speed", 0.0, limits.METRES) * self._scale)
        if me.controls.direction == ORIGIN:
            me.controls.direction = me.forward

    def _read(self, value: object, name: str, scale: float) -> Vector:
        """A vector times `scale`. This is most of a frame's work, so `hypot` checks it at once."""
        parts = value if type(value) is tuple else parts_of(value)
        try:
            x, y, z = parts if self._axes == 3 else (*parts, 0.0)
            if hypot(x, y, z) <= limits.METRES:
                return float(x) * scale, float(y) * scale, float(z) * scale
        except (TypeError, ValueError, OverflowError):
            pass
        vector, axes = read(parts or value, name, limits.METRES)
        if axes != self._axes:
            raise BoresightError(
                f"{name} must have {self._axes} numbers, as the pilot's position has, "
                f"not {quote(value)}"
            )
        return scaled(vector, scale)

    def _way(self, value: object, name: str) -> Vector:
        if (way := along(self._read(value, name, 1.0), ORIGIN)) is ORIGIN:
            raise points_nowhere(name)
        return way

    def _look(
        self, contacts: Iterable[Contact]
    ) -> tuple[list[Body], dict[Hashable, int], list[int]]:
        """The contacts as bodies, the place of each id among them, and those of the large."""
        others: list[Body] = []
        numbers: dict[Hashable, int] = {}
        large = []
        for number, contact in enumerate(_each(contacts, "contacts")):
            if not isinstance(contact, Contact):
                raise BoresightError(f"each contact must be a Contact, not {quote(contact)}")
            try:
                if numbers.setdefault(contact.id, number) != number:
                    raise BoresightError("another has the same id. Give each its own")
                others.append(body := self._body(contact))
            except (BoresightError, TypeError) as error:
                raise BoresightError(f"contact {quote(contact.id)}: {error}") from None
            if body.model.large:
                large.append(number)
        return others, numbers, large

    def _recognise(self, others: list[Body], numbers: dict[Hashable, int]) -> None:
        """Find again the contacts that it remembers."""
        mind = self._me.mind
        if mind.target != NOBODY:
            mind.target = numbers.get(self._ids[mind.target], NOBODY)
        if mind.threat != NOBODY:
            mind.threat = numbers.get(self._ids[mind.threat], NOBODY)
        if self._hit_by:
            by = numbers.get(self._hit_by.pop(), NOBODY)
            mind.hit_by = by if by != NOBODY and others[by].side == _THEIRS else NOBODY
        self._ids = list(numbers)

    def _body(self, contact: Contact) -> Body:
        _, place, pace, nose, top, craft, hostile, attackers, homing = contact
        me, position = self._me, self._read(place, "position", self._scale)
        velocity = self._read(pace, "velocity", self._scale)
        if nose is not None:
            forward = self._way(nose, "forward")
        elif (forward := along(velocity, ORIGIN)) is ORIGIN:
            forward = along(minus(me.position, position), me.forward)
        up = me.up if top is None or self._axes == 2 else self._way(top, "up")
        if attackers != 0 or homing != 0:
            attackers, homing = whole(attackers, "attackers", 0), whole(homing, "homing", 0)
        side = _THEIRS if hostile else _OURS
        return Body(position, side, True, attackers, velocity, forward, up, model_of(craft), homing)

    def _warhead(self, incoming: object) -> tuple[Weapon, Vector, Vector]:
        if not isinstance(incoming, Incoming):
            raise BoresightError(f"each warhead must be an Incoming, not {quote(incoming)}")
        weapon = member(Weapon, incoming.weapon, "warhead")
        if weapon < Weapon.TORPEDO:
            raise unknown("warhead", incoming.weapon, ("torpedo", "missile"))
        place = self._read(incoming.position, "a warhead's position", self._scale)
        return weapon, place, self._read(incoming.velocity, "a warhead's velocity", self._scale)

    def _command(self, warhead: int) -> Command:
        me, axes = self._me, self._axes
        controls, mind = me.controls, me.mind
        target = aim = distance = aspect = None
        if mind.target != NOBODY:
            target, aim = self._ids[mind.target], scaled(mind.aim, 1 / self._scale)[:axes]
            distance, aspect = mind.distance / self._scale, _ASPECTS[mind.aspect]
        trigger, launch = controls.volleys > 0, None if warhead == UNARMED else Weapon(warhead)
        mode, reason = _MODES[controls.fire_mode], _REASONS[mind.reason]
        way, throttle = controls.direction[:axes], controls.throttle
        bolts = arms.volley(me) if arms.is_firing(me) else 0
        return Command(
            way, throttle, trigger, mode, reason, bolts, launch, target, aim, distance, aspect
        )


def _each(values: Iterable[object], name: str) -> Iterator[object]:
    if not isinstance(values, _SINGLE):
        try:
            return iter(values)
        except TypeError:
            pass
    raise BoresightError(f"{name} must be a list, even of one or none, not {quote(values)}")
