"""Laying a mission out as tables: one fight, before any seed has scattered it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from boresight._base.errors import member
from boresight._base.records import blank, table
from boresight._base.vectors import ORIGIN, Vector, along, length, moved, scaled
from boresight.dogfight.brain import arms, steering
from boresight.dogfight.brain.state import (
    CLOSE_ESCORT,
    LOOSE_ESCORT,
    Controls,
    Orders,
    arms_of,
    model_of,
    traits_of,
)
from boresight.dogfight.craft import Craft
from boresight.dogfight.mission import Flight, Mission, formations
from boresight.dogfight.sim import grid
from boresight.dogfight.sim.firing import TURRET_LIFE
from boresight.dogfight.sim.state import (
    STEP,
    STEPS_A_SECOND,
    UP,
    Chart,
    Gear,
    Group,
    Point,
    Post,
    Progress,
    Ship,
    Shot,
    Tally,
    Team,
    World,
)
from boresight.dogfight.skills import profile_of
from boresight.dogfight.terms import NOBODY, CraftClass, Goal
from boresight.dogfight.weapons import CHARGED, FIGURES, Weapon

FORMATION_SIZE = 6

_FEW = 6  # small craft, among which trying them all is quicker than a grid
_SMALLEST_CELL = 256.0
_FIGHTER_SIZE = 17.0  # formations are drawn for craft up to this size, and grow for larger ones
_FORMATION_GAP = 400.0  # between the formations of a side, for fighters
_DAMAGE_DIVISORS = {CraftClass.FREIGHTER: 4.0, CraftClass.STARSHIP: 16.0}


class Layout(NamedTuple):
    chart: Chart
    fight: World


def lay_out(mission: Mission, keep_spent: bool) -> Layout:
    builder = _Builder(mission)
    ships = builder.ships
    large = [number for number, ship in enumerate(ships) if ship.model.large]
    small = [number for number, ship in enumerate(ships) if not ship.model.large]
    gridded, ungridded = (small, large) if len(small) > _FEW else ([], large + small)
    lists = (np.array(each, np.int64) for each in (range(len(ships)), large, gridded, ungridded))

    drift = builder.fastest * STEP * grid.FILL_EVERY
    margin = max((ships[number].gear.reach for number in gridded), default=0.0) + drift
    steps = round(mission.seconds * STEPS_A_SECOND)
    progress = Progress(steps, max(_SMALLEST_CELL, 2.01 * margin), margin)
    room = sum(map(_most_shots, ships))
    links = grid.CELLS_A_CRAFT * len(ships) if gridded else 0
    fight = World(
        progress=table(Progress, [progress]).reshape(()),
        ships=table(Ship, ships),
        groups=table(Group, builder.groups),
        teams=table(Team, [Team(sum(f.count for f in side.flights)) for side in mission.sides]),
        shots=blank(Shot, room),
        spent=blank(Shot, 2 * room if keep_spent else 0),
        cells=np.zeros(1 << links.bit_length(), np.int32),
        links=np.zeros(links, np.int32),
        near=np.zeros(len(gridded), np.int64),
    )
    return Layout(Chart(*lists, points=table(Point, builder.points)), fight)  # type: ignore[misc]


class _Builder:
    def __init__(self, mission: Mission) -> None:
        self.mission = mission
        self.ships: list[Ship] = []
        self.groups: list[Group] = []
        self.points: list[Point] = []
        flights = [flight for _, flight in mission.flights]
        self.numbers = {flight.name: number for number, flight in enumerate(flights)}
        self.fastest = max(Craft.named(flight.craft).speed_m_s for flight in flights)
        for number, side in enumerate(mission.sides):
            turn = math.tau * number / len(mission.sides)
            inward = math.sin(turn), math.cos(turn), 0.0
            places = _wall([flight for flight in side.flights if flight.position is None])
            for flight in side.flights:
                self._add(flight, number, inward, places)

    def _add(self, flight: Flight, side: int, inward: Vector, places: Iterator[Vector]) -> None:
        craft, first = Craft.named(flight.craft), len(self.ships)
        forward = along(flight.forward or inward, inward)
        if flight.position is None:
            start, scatter = scaled(inward, -self.mission.separation / 2), self.mission.scatter
        else:
            start, scatter, places = flight.position, 0.0, _wall([flight])
        slots = [scaled(slot, _spread(craft)) for slot in formations()[flight.formation]]
        orders, gear = self._orders(flight), self._gear(craft)
        for number in range(flight.count):
            if (slot := number % FORMATION_SIZE) == 0:
                anchor = moved(start, steering.to_world(forward, UP, next(places)), 1.0)
            post = Post(first + number - slot, slots[slot], anchor, scatter, flight.forward is None)
            self.ships.append(self._ship(flight, side, forward, orders, gear, post))
        goal, route = member(Goal, flight.goal, "goal"), len(self.points)
        self.points += map(Point, flight.waypoints)
        count, waypoints = flight.count, len(flight.waypoints)
        self.groups.append(Group(side, first, count, count, goal, orders.primary, route, waypoints))

    def _ship(
        self, flight: Flight, side: int, forward: Vector, orders: Orders, gear: Gear, post: Post
    ) -> Ship:
        craft = Craft.named(flight.craft)
        model = model_of(craft)
        return Ship(
            *(ORIGIN, side, True, 0, ORIGIN, forward, UP, model),
            flight=len(self.groups),
            skill=traits_of(profile_of(flight.skill), flight.think_interval),
            arms=arms_of(craft, flight.warheads),
            controls=Controls(throttle=flight.throttle),
            orders=orders,
            speed=flight.throttle * craft.speed_m_s,
            shields=craft.shields,
            hull=craft.hull,
            pitch=steering.arc(model.pitch_rate * STEP),
            gear=gear,
            post=post,
            tally=Tally(),
        )

    def _orders(self, flight: Flight) -> Orders:
        primary, secondary, *_ = *(self.numbers[name] for name in flight.targets), NOBODY, NOBODY
        prey = flight.target_class
        return Orders(
            order=flight.order_given,
            evades=flight.evades,
            primary=primary,
            secondary=secondary,
            prey=NOBODY if prey is None else member(CraftClass, prey, "target_class"),
            charge=NOBODY if flight.charge is None else self.numbers[flight.charge],
            escort_range=LOOSE_ESCORT if flight.loose else CLOSE_ESCORT,
            throttle=flight.throttle,
        )

    def _gear(self, craft: Craft) -> Gear:
        model, muzzles = model_of(craft), len(self.points)
        self.points += map(Point, craft.lasers + craft.ions)
        closing = max(figures.speed for figures in FIGURES) + 2 * self.fastest
        return Gear(
            shields=craft.shields,
            hull=craft.hull,
            damage_divisor=_DAMAGE_DIVISORS.get(CraftClass(model.craft_class), 1.0),
            acceleration=craft.accel_m_s2,
            recharges_shields=model.craft_class <= CraftClass.TRANSPORT,
            recharge_cost=craft.recharge_cost,
            charged=craft.charged,
            reach=length(model.box) + closing * STEP,
            muzzles=muzzles,
            turrets=craft.turrets,
        )


def _spread(craft: Craft) -> float:
    return max(craft.size_m / _FIGHTER_SIZE, 1.0)


def _wall(flights: list[Flight]) -> Iterator[Vector]:
    """Places for these flights' formations, side by side and row upon row."""
    count = sum(math.ceil(flight.count / FORMATION_SIZE) for flight in flights)
    gap = _FORMATION_GAP + max((Craft.named(flight.craft).size_m for flight in flights), default=0)
    columns = math.ceil(math.sqrt(count))
    for number in range(count):
        row, column = divmod(number, columns)
        yield gap * (column - (columns - 1) / 2), gap * (row - (count - 1) // columns / 2), 0.0


def _most_shots(ship: Ship) -> int:
    """The most that a craft can have in flight at once, however it is flown."""
    model, laser = ship.model, FIGURES[ship.model.laser + CHARGED]
    most = ship.arms.torpedoes + ship.arms.missiles
    if cannons := max(model.lasers, model.ions):
        life = FIGURES[Weapon.ION].life if model.ions else laser.life
        most += math.ceil(life * cannons / arms.reload_time(cannons)) + cannons
    return most + ship.gear.turrets * (int(TURRET_LIFE * laser.life / ship.skill.turret_reload) + 2)
