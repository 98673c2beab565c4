"""Reading a game's vectors, contacts and warheads into what the pilot's rules take."""

from collections.abc import Hashable, Iterable
from math import hypot
from typing import Any

from boresight._base.errors import BoresightError, flag, member, quote, unknown, whole
from boresight._base.limits import METRES
from boresight._base.reals import real
from boresight._base.vectors import (
    ORIGIN,
    Vector,
    along,
    minus,
    parts_of,
    points_nowhere,
    read,
    scaled,
)
from boresight.dogfight.brain.state import Body, Flyer, model_of
from boresight.dogfight.contacts import Contact, Incoming
from boresight.dogfight.gunnery import OUT_OF_PLANE
from boresight.dogfight.weapons import Weapon

OURS, THEIRS = 0, 1


class Lookout:
    """Turns a game's units into metres, and holds each call to two axes or to three."""

    def __init__(self, me: Flyer, scale: float) -> None:
        self.me, self.scale, self.axes = me, scale, 0
        self._bodies: list[Body] = []  # refilled at each look, which is quicker than new ones

    def place(self, position: object, forward: object, up: object, speed: float | None) -> None:
        """Put the pilot where the game has it."""
        me, (place, axes) = self.me, read(position, "position", METRES)
        if up is None and axes == 3:
            raise BoresightError("in 3D the pilot needs `up`, such as up=(0, 0, 1) or up=(0, 1, 0)")
        self.axes, me.orders.flat = axes, axes == 2
        me.position, me.forward = scaled(place, self.scale), self._way(forward, "forward")
        me.up = OUT_OF_PLANE if axes == 2 else self._way(up, "up")
        if speed is None:
            me.velocity = scaled(me.forward, me.controls.throttle * me.model.top_speed)
        else:
            me.velocity = scaled(me.forward, real(speed, "speed", 0.0, METRES) * self.scale)

    def look(
        self, contacts: Iterable[Contact]
    ) -> tuple[list[Body], dict[Hashable, int], list[int]]:
        """The contacts as bodies, the place of each id among them, and those of the large."""
        numbers: dict[Hashable, int] = {}
        bodies, large = self._bodies, []
        for number, contact in enumerate(_each(contacts, "contacts")):
            if not isinstance(contact, Contact):
                raise BoresightError(f"each contact must be a Contact, not {quote(contact)}")
            if number == len(bodies):
                bodies.append(Body(ORIGIN, THEIRS, True, 0, ORIGIN, ORIGIN, ORIGIN, self.me.model))
            try:
                if numbers.setdefault(contact.id, number) != number:
                    raise BoresightError("another has the same id. Give each its own")
                self._see(contact, body := bodies[number])
            except (BoresightError, TypeError) as error:
                raise BoresightError(f"contact {quote(contact.id)}: {error}") from None
            if body.model.large:
                large.append(number)
        return bodies[: len(numbers)], numbers, large

    def warheads(self, incoming: Iterable[Incoming]) -> list[tuple[Weapon, Vector, Vector]]:
        """The kind, position and velocity of each."""
        return [self._warhead(each) for each in _each(incoming, "incoming")]

    def vector(self, value: object, name: str, scale: float) -> Vector:
        """A vector times `scale`. This is most of a frame's work, so `hypot` checks it at once."""
        parts = value if type(value) is tuple else parts_of(value)
        try:
            x, y, z = parts if self.axes == 3 else (*parts, 0.0)
            if hypot(x, y, z) <= METRES:
                return float(x) * scale, float(y) * scale, float(z) * scale
        except (TypeError, ValueError, OverflowError):
            pass
        vector, axes = read(parts or value, name, METRES)
        if axes != self.axes:
            raise BoresightError(
                f"{name} must have {self.axes} numbers, as the pilot's position has, "
                f"not {quote(value)}"
            )
        return scaled(vector, scale)

    def _way(self, value: object, name: str) -> Vector:
        if (way := along(self.vector(value, name, 1.0), ORIGIN)) is ORIGIN:
            raise points_nowhere(name)
        return way

    def _see(self, contact: Contact, body: Body) -> None:
        _, place, pace, nose, top, craft, hostile, attackers, homing = contact
        me, body.model = self.me, model_of(craft)
        body.position = self.vector(place, "position", self.scale)
        body.velocity = self.vector(pace, "velocity", self.scale)
        body.forward = along(body.velocity, ORIGIN) if nose is None else self._way(nose, "forward")
        body.swivels = body.forward is ORIGIN
        if body.swivels:
            body.forward = along(minus(me.position, body.position), me.forward)
        body.up = me.up if top is None or self.axes == 2 else self._way(top, "up")
        body.side = THEIRS if hostile is True or flag(hostile, "hostile") else OURS
        if type(attackers) is not int or type(homing) is not int or attackers or homing:
            attackers, homing = whole(attackers, "attackers", 0), whole(homing, "homing", 0)
        body.attackers, body.homing = attackers, homing

    def _warhead(self, incoming: object) -> tuple[Weapon, Vector, Vector]:
        if not isinstance(incoming, Incoming):
            raise BoresightError(f"each warhead must be an Incoming, not {quote(incoming)}")
        weapon = member(Weapon, incoming.weapon, "warhead")
        if weapon < Weapon.TORPEDO:
            raise unknown("warhead", incoming.weapon, ("torpedo", "missile"))
        place = self.vector(incoming.position, "a warhead's position", self.scale)
        return weapon, place, self.vector(incoming.velocity, "a warhead's velocity", self.scale)


def _each(values: Any, name: str) -> Any:
    if type(values) is list:
        return values
    if not isinstance(values, (Contact, Incoming)):  # tuples, but not lists of themselves
        try:
            return iter(values)
        except TypeError:
            pass
    raise BoresightError(f"{name} must be a list, even of one or none, not {quote(values)}")
