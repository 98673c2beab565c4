"""All that a fight starts from, but for its seed. These are also the keys of a scenario file."""

import functools
from importlib import resources
from typing import Self

import msgspec

from boresight._base import limits
from boresight._base.errors import BoresightError, at, listed, member, quote, unknown, whole
from boresight._base.sides import check_side_names
from boresight._base.vectors import Vector, read
from boresight.dogfight.brain.state import arms_of, check_order
from boresight.dogfight.craft import Craft, CraftLike
from boresight.dogfight.figures import Checked
from boresight.dogfight.gunnery import pointing
from boresight.dogfight.skills import SkillLike, profile_of
from boresight.dogfight.terms import CraftClass, Goal, Order

DEFAULT_SECONDS = 600.0
DEFAULT_SEPARATION = 4_000.0
DEFAULT_SCATTER = 400.0


class Flight(Checked, frozen=True):
    """Craft of one kind, with one order. Places are x, y, z in metres, and z is up."""

    craft: CraftLike
    count: int = 1
    skill: SkillLike = "veteran"
    name: str = ""
    warheads: bool | int = True  # the usual load, or how many of each kind that it can carry
    think_interval: float | None = None  # in place of the skill's
    order: str | None = None  # attack if it has cannons, or else waypoints
    targets: tuple[str, ...] = ()  # flights: the primary, and the secondary
    target_class: str | None = None  # what to attack after those, if not just anything
    charge: str | None = None  # the flight to escort
    loose: bool = False  # whether an escort ranges 6.4 km, and not 1.6
    waypoints: tuple[Vector, ...] = ()  # flown in a circuit, when there is nothing else to do
    throttle: float = 1.0  # at the start, and while cruising
    evades: bool = True
    formation: str = "finger_four"
    position: Vector | None = None
    forward: Vector | None = None
    goal: str = "none"

    def __post_init__(self) -> None:
        craft = Craft.named(self.craft)
        self._keep("craft", craft)
        self._keep("skill", profile_of(self.skill))
        self._whole("count", 1, limits.CRAFT)
        self._real("throttle", 0, 1)
        self._flags("loose", "evades")
        if self.think_interval is not None:
            self._real("think_interval", 0, limits.FIGHT_SECONDS)
        arms_of(craft, self.warheads)
        self._check_places()
        self._check_orders(craft)

    def _check_places(self) -> None:
        formation = str(self.formation).strip().lower().replace(" ", "_").replace("-", "_")
        if formation not in formations():
            raise unknown("formation", self.formation, formations())
        self._keep("formation", formation)
        points = self._list("waypoints", limits.WAYPOINTS)
        self._keep(
            "waypoints", tuple(read(p, "a waypoint", limits.ARENA_METRES)[0] for p in points)
        )
        if self.position is not None:
            self._keep("position", read(self.position, "position", limits.ARENA_METRES)[0])
        if self.forward is not None:
            pointing(self.forward, "forward")
            self._keep("forward", read(self.forward, "forward")[0])

    def _check_orders(self, craft: Craft) -> None:
        order = self.order_given
        self._keep("targets", self._list("targets", 2))
        if self.target_class is not None:
            member(CraftClass, self.target_class, "target_class")
        check_order(order, craft)
        if (order is Order.ESCORT) != (self.charge is not None):
            raise BoresightError('give order = "escort" and `charge`, a flight\'s name, together')
        if (self.targets or self.target_class) and order not in (Order.ATTACK, Order.DISABLE):
            raise BoresightError(f"targets need the order attack or disable, not {order.words}")
        if member(Goal, self.goal, "goal") is Goal.ARRIVE and not self.waypoints:
            raise BoresightError("the goal 'arrive' needs `waypoints`, the last of them to reach")

    @property
    def order_given(self) -> Order:
        """Its order, or the one that it has by default."""
        if self.order is not None:
            return member(Order, self.order, "order")
        craft = Craft.named(self.craft)
        return Order.ATTACK if craft.lasers and not craft.large else Order.WAYPOINTS


class Side(Checked, frozen=True):
    """Flights that fight together, against every other side."""

    name: str
    flights: tuple[Flight, ...]

    def __post_init__(self) -> None:
        self._keep("flights", tuple(listed(self._list("flights", limits.CRAFT), "flights", Flight)))
        if not self.flights:
            raise BoresightError("`flights` is empty. A side needs a craft")


class Mission(Checked, frozen=True):
    """Sides and a time limit. Flights with no position start on a ring, facing its middle."""

    sides: tuple[Side, ...]
    seconds: float = DEFAULT_SECONDS
    separation: float = DEFAULT_SEPARATION  # the ring's diameter
    scatter: float = DEFAULT_SCATTER  # the most that the seed moves such a flight, along each axis

    def __post_init__(self) -> None:
        self._keep("sides", tuple(listed(self._list("sides", limits.CRAFT), "sides", Side)))
        self._real("seconds", 0.1, limits.FIGHT_SECONDS)
        self._real("separation", 0, limits.ARENA_METRES)
        self._real("scatter", 0, limits.ARENA_METRES)
        check_side_names([side.name for side in self.sides])
        whole(self.size, "the number of craft", high=limits.CRAFT)
        turrets = sum(
            flight.count * Craft.named(flight.craft).turrets for _, flight in self.flights
        )
        whole(turrets, "the number of turrets", high=limits.FIGHT_TURRETS)
        side_of: dict[str, Side] = {}
        for side, flight in self.flights:
            if flight.name in side_of:
                raise BoresightError(f"two flights are named {quote(flight.name)}. Rename one")
            if flight.name:
                side_of[flight.name] = side
        for number, side in enumerate(self.sides):
            for place, flight in enumerate(side.flights):
                with at(f"sides[{number}].flights[{place}]"):
                    _check_references(flight, side, side_of)

    @classmethod
    def duel(cls, blue: Flight, red: Flight, seconds: float = DEFAULT_SECONDS) -> Self:
        """One flight against another, as the sides Blue and Red."""
        return cls((Side("Blue", (blue,)), Side("Red", (red,))), seconds)

    @property
    def flights(self) -> list[tuple[Side, Flight]]:
        """Every flight with its side, in the order that their craft are numbered."""
        return [(side, flight) for side in self.sides for flight in side.flights]

    @property
    def size(self) -> int:
        """The number of craft."""
        return sum(flight.count for _, flight in self.flights)

    def swapped(self) -> Self:
        """The sides in reverse order, so that they trade dice and places on the ring."""
        return self.but(sides=self.sides[::-1])


@functools.cache
def formations() -> dict[str, list[Vector]]:
    """Each formation's six places: metres to the right of the leader, above it and ahead."""
    text = resources.files("boresight.dogfight").joinpath("data/formations.json").read_bytes()
    return msgspec.json.decode(text, type=dict[str, list[Vector]])


def _check_references(flight: Flight, side: Side, side_of: dict[str, Side]) -> None:
    if flight.targets:
        enemies = [name for name, its in side_of.items() if its is not side]
        for name in flight.targets:
            if name not in enemies:
                raise unknown("enemy flight", name, enemies)
    if flight.charge is not None:
        friends = [name for name, its in side_of.items() if its is side and name != flight.name]
        if flight.charge not in friends:
            raise unknown("friendly flight", flight.charge, friends)
