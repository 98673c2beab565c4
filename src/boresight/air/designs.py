"""A design: what an aircraft is before anything has happened to it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import IntEnum

import msgspec

from boresight._base import limits
from boresight._base.errors import BoresightError, expect, flag, listed, member, whole
from boresight._base.reals import positive, real
from boresight._base.terms import Term
from boresight.air import weapons
from boresight.air.weapons import Ammo, Weapon
from boresight.hexes import Arc

_MOST_POINTS = 100_000  # tons, armor, structure or heat sinks

_SUFFIXES = re.compile(r":omni|:size:[0-9.]+", re.IGNORECASE)
_REAR = re.compile(r"^\(r\)\s*", re.IGNORECASE)
_TARGETING_COMPUTER = re.compile(r"(is|cl|clan)? ?targeting ?computer", re.IGNORECASE)


class Kind(IntEnum):
    """The kinds of aircraft, which differ in how they turn and when they move."""

    AEROSPACE_FIGHTER = 0
    CONVENTIONAL_FIGHTER = 1
    SMALL_CRAFT = 2
    AERODYNE_DROPSHIP = 3
    SPHEROID = 4  # a DropShip
    SPHEROID_SMALL_CRAFT = 5

    @property
    def is_fighter(self) -> bool:
        """Whether it is a fighter of either sort."""
        return self <= Kind.CONVENTIONAL_FIGHTER

    @property
    def is_dropship(self) -> bool:
        """Whether it is a DropShip of either shape."""
        return self in (Kind.AERODYNE_DROPSHIP, Kind.SPHEROID)

    @property
    def is_spheroid(self) -> bool:
        """Whether it stands on its engines in place of flying on wings."""
        return self >= Kind.SPHEROID


class Location(Term):
    """Where equipment is mounted. The first four have armor and can be hit."""

    NOSE = 0
    LEFT_WING = 1
    RIGHT_WING = 2
    AFT = 3
    WINGS = 4
    FUSELAGE = 5


_ARCS = {  # facing forward, and facing the rear
    Location.LEFT_WING: (Arc.LEFT_WING, Arc.LEFT_WING_REAR),
    Location.RIGHT_WING: (Arc.RIGHT_WING, Arc.RIGHT_WING_REAR),
    Location.AFT: (Arc.AFT, Arc.AFT),
}


class Mount(msgspec.Struct, frozen=True):
    """A weapon in its place."""

    weapon: Weapon
    location: Location
    arc: Arc


class Design(msgspec.Struct, frozen=True, cache_hash=True):
    """An aircraft type. Make one with `design`, `load_design` or `built_in_design`."""

    name: str
    kind: Kind
    tons: float
    safe_thrust: int
    structural_integrity: int
    armor: tuple[int, ...]  # nose, left wing, right wing, aft
    heat_sinks: int
    double_heat_sinks: bool
    omni: bool
    targeting_computer: bool
    weapons: tuple[Mount, ...]
    ammo: tuple[tuple[str, int], ...]  # shots of each kind
    not_modelled: tuple[str, ...]

    @property
    def thresholds(self) -> tuple[int, ...]:
        """The damage in each location above which one group may cause a critical hit."""
        return tuple(-(-points // 10) for points in self.armor)


def design(
    name: str,
    *,
    tons: float,
    safe_thrust: int,
    armor: Sequence[int],
    equipment: Mapping[str, Sequence[str]],
    kind: Kind | str = Kind.AEROSPACE_FIGHTER,
    heat_sinks: int = 10,
    double_heat_sinks: bool = False,
    structural_integrity: int | None = None,
    omni: bool = False,
    clan: bool = False,
    not_modelled: Sequence[str] = (),
) -> Design:
    """A checked design. `armor` runs nose, left wing, right wing, aft.

    `equipment` maps a location such as `"left_wing"` to lines as a `.blk` file has them.
    """
    expect(name, str, "name")
    expect(equipment, Mapping, "equipment")
    armor, not_modelled = listed(armor, "armor"), listed(not_modelled, "not_modelled", str)
    tons = real(positive(tons, "tons"), "tons", high=_MOST_POINTS)
    if len(armor) != 4:
        raise BoresightError(f"armor needs four values, one for each side, not {len(armor)}")
    safe_thrust = whole(safe_thrust, "safe thrust", 1, limits.SAFE_THRUST)
    if structural_integrity is None:
        structural_integrity = max(int(tons // 10), safe_thrust)
    loadout = _Loadout(equipment, flag(clan, "clan"))
    return Design(
        name=name,
        kind=member(Kind, kind, "kind"),
        tons=tons,
        safe_thrust=safe_thrust,
        structural_integrity=whole(structural_integrity, "structural integrity", 1, _MOST_POINTS),
        armor=tuple(whole(points, "armor", 0, _MOST_POINTS) for points in armor),
        heat_sinks=whole(heat_sinks, "heat sinks", 0, _MOST_POINTS),
        double_heat_sinks=flag(double_heat_sinks, "double_heat_sinks"),
        omni=flag(omni, "omni"),
        targeting_computer=loadout.targeting_computer,
        weapons=tuple(loadout.mounts),
        ammo=tuple(loadout.ammo.items()),
        not_modelled=tuple(dict.fromkeys([*loadout.not_modelled, *not_modelled])),
    )


class _Loadout:
    """Equipment lines sorted into weapons, ammunition and what is not modelled."""

    def __init__(self, equipment: Mapping[str, Sequence[str]], clan: bool) -> None:
        equipment = {key: listed(lines, f"{key}", str) for key, lines in equipment.items()}
        whole(sum(map(len, equipment.values())), "the lines of equipment", high=limits.EQUIPMENT)
        self.mounts: list[Mount] = []
        self.ammo: Counter[str] = Counter()
        self.not_modelled: list[str] = []
        self.targeting_computer = False
        for location, lines in equipment.items():
            for line in lines:
                self._add(line.strip(), member(Location, location, "location"), clan)
        self.not_modelled += [
            f"{weapon.name} (it has no known ammunition, so it never fires)"
            for weapon in (mount.weapon for mount in self.mounts)
            if weapon.offensive and weapon.ammo and weapon.ammo not in self.ammo
        ]

    def _add(self, line: str, location: Location, clan: bool) -> None:
        name, rear = _REAR.subn("", _SUFFIXES.sub("", line))
        item = weapons.find(name, clan)
        if isinstance(item, Ammo):
            self.ammo[item.ammo] += item.shots
        elif item:
            arc = _ARCS.get(location, (Arc.NOSE, Arc.NOSE))[rear]
            self.mounts.append(Mount(item, location, arc))
            if not item.offensive:
                self.not_modelled.append(item.name)
        elif _TARGETING_COMPUTER.fullmatch(name):
            self.targeting_computer = True
        else:
            self.not_modelled.append(name)
