"""Which weapons to fire at whom: the default, which keeps an aircraft cool enough to be safe."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boresight.air import fire_rules as rules
from boresight.air import shots
from boresight.air.aircraft import Aircraft
from boresight.air.designs import Design
from boresight.air.heat import SAFE_HEAT
from boresight.air.sky import Sky
from boresight.hexes import arcs

NUMBERS = 24  # rolls needed in a firepower table, from `LOWEST_NUMBER` up; the last never hits
LOWEST_NUMBER = -2

_ANY_HEAT = 10_000
_USUAL_NUMBER = 7
_ARC_MASKS = sorted(
    {
        rules.arcs_that_bear(arcs.arcs_at(angle), separation, rise, spheroid)
        for angle in range(0, 360, 30)
        for separation, rise in ((2, 0), (2, 1), (2, -1), (1, 1), (1, -1))
        for spheroid in (False, True)
    }
)


class Attack(NamedTuple):
    """An order to fire `design.weapons[weapon]` at the aircraft whose id is `target`."""

    weapon: int
    target: int


class Battery(NamedTuple):
    """The weapons that an aircraft can fire, and the heat that it can afford."""

    design: Design
    ready: tuple[int, ...]
    heat_room: int
    cold: bool

    @classmethod
    def of(cls, craft: Aircraft) -> "Battery":
        """An aircraft's battery as it stands."""
        room = max(0, craft.cooling + SAFE_HEAT - craft.heat) if craft.tracks_heat else _ANY_HEAT
        return cls(craft.design, craft.ready_weapons, room, craft.heat == 0)


class _Gun(NamedTuple):
    number: int
    heat: int
    damage: int
    modifier: int

    def expected(self, needs: int) -> float:
        return self.damage * rules.odds(needs + self.modifier)


class Salvo(NamedTuple):
    """Some guns on one target, and the roll that they need before their own modifiers."""

    target: Aircraft
    guns: tuple[_Gun, ...]
    needs: int

    @property
    def attacks(self) -> list[Attack]:
        """The orders to fire it."""
        return [Attack(gun.number, self.target.id) for gun in self.guns]

    @property
    def expected(self) -> float:
        """The mean damage."""
        return sum(gun.expected(self.needs) for gun in self.guns)

    @property
    def misses(self) -> float:
        """The chance that every gun misses."""
        return math.prod(1 - rules.odds(self.needs + gun.modifier) for gun in self.guns)


def default_attacks(sky: Sky, attacker: Aircraft, targets: Iterable[Aircraft]) -> list[Attack]:
    """The salvo with the most expected damage that leaves the attacker cool, at one target."""
    best = max(salvos(sky, attacker, targets), key=lambda salvo: salvo.expected, default=None)
    return best.attacks if best else []


def salvos(sky: Sky, attacker: Aircraft, targets: Iterable[Aircraft]) -> Iterator[Salvo]:
    """The best salvo that leaves the attacker cool, at each target that it can hit."""
    if shots.why_silent(attacker):
        return
    battery, crew = Battery.of(attacker), shots.total(shots.crew_modifiers(attacker))
    terrain, venue = sky.top(attacker.pose.position), sky.venue
    reach = rules.LONGEST_RANGE * venue.hexes_per_velocity
    for target in targets:
        if attacker.pose.position.distance(target.pose.position) > reach:
            continue
        sighting = shots.sight(venue, attacker, target)
        if not sighting.arcs or sighting.bracket == rules.OUT_OF_RANGE:
            continue
        needs = crew + shots.total(shots.situation_modifiers(attacker, target, sighting, terrain))
        if guns := _salvo(battery, sighting.arcs, sighting.bracket, needs):
            yield Salvo(target, guns, needs)


@lru_cache(maxsize=4096)
def _salvo(battery: Battery, arc_mask: int, bracket: int, needs: int) -> tuple[_Gun, ...]:
    guns = [gun for gun in _guns(battery, arc_mask, bracket) if gun.expected(needs)]
    by_damage = sorted(guns, key=lambda gun: -gun.expected(needs))
    by_thrift = sorted(by_damage, key=lambda gun: gun.heat / gun.expected(needs))
    fills = [_fill(order, battery.heat_room) for order in (by_thrift, by_damage)]
    best = max(fills, key=lambda salvo: sum(gun.expected(needs) for gun in salvo))
    # A weapon that is too hot for the sinks even when cold would otherwise never be fired.
    return best or tuple(by_damage[: battery.cold])


def _guns(battery: Battery, arc_mask: int, bracket: int) -> Iterable[_Gun]:
    design = battery.design
    for number in battery.ready:
        mount = design.weapons[number]
        if arc_mask >> mount.arc & 1 and bracket < len(mount.weapon.damage):
            modifier = shots.total(shots.weapon_modifiers(mount, design.targeting_computer))
            yield _Gun(number, mount.weapon.heat, mount.weapon.damage[bracket], modifier)


def _fill(guns: list[_Gun], room: int) -> tuple[_Gun, ...]:
    chosen = []
    for gun in guns:
        if gun.heat <= room:
            chosen.append(gun)
            room -= gun.heat
    return tuple(sorted(chosen))


@lru_cache
def _odds_by_number(modifier: int) -> NDArray[np.float32]:
    numbers = range(LOWEST_NUMBER, LOWEST_NUMBER + NUMBERS)
    return np.array([rules.odds(needs + modifier) for needs in numbers], np.float32)


@lru_cache(maxsize=512)
def firepower(battery: Battery) -> NDArray[np.float32]:
    """Expected damage by `[arc mask, bracket, roll needed - LOWEST_NUMBER]`, for scoring moves."""
    table = np.zeros((max(_ARC_MASKS) + 1, rules.OUT_OF_RANGE + 1, NUMBERS), np.float32)
    armed = sum({1 << battery.design.weapons[number].arc for number in battery.ready})
    for mask in {mask & armed for mask in _ARC_MASKS}:
        for bracket in range(rules.OUT_OF_RANGE):
            for gun in _salvo(battery, mask, bracket, _USUAL_NUMBER):
                table[mask, bracket] += gun.damage * _odds_by_number(gun.modifier)
    table[:] = table[np.arange(len(table)) & armed]
    table.flags.writeable = False
    return table
