"""The weapons and ammunition that fighters carry, found by any name that MegaMek knows."""

import functools
from importlib import resources
from typing import Literal

import msgspec

_GROUP_SIZE = 5


class Weapon(msgspec.Struct, frozen=True, cache_hash=True):
    """A weapon's figures. `damage` has one attack value for each range bracket that it reaches."""

    id: str
    name: str
    heat: int
    damage: tuple[int, ...]
    aliases: tuple[str, ...] = ()
    to_hit: int = 0
    groups: Literal["whole", "halves", "fives"] = "whole"
    ammo: str | None = None  # weapons with the same value here share their bins
    shots_per_attack: int = 1
    one_shot: bool = False
    direct_fire: bool = False
    offensive: bool = True

    def damage_groups(self, bracket: int) -> list[int]:
        """The parts of one hit, each of which rolls its own location."""
        total = self.damage[bracket]
        size = {"whole": total, "halves": (total + 1) // 2, "fives": _GROUP_SIZE}[self.groups]
        return [min(size, left) for left in range(total, 0, -size)] if total else []


class Ammo(msgspec.Struct, frozen=True):
    """One line of ammunition in a unit file."""

    id: str
    aliases: tuple[str, ...]
    shots: int
    ammo: str


class _Catalogue(msgspec.Struct):
    weapons: list[Weapon]
    ammo: list[Ammo]


@functools.cache
def catalogue() -> dict[str, Weapon | Ammo]:
    """Every weapon and ammunition line, under each of its names in lower case."""
    data = resources.files("boresight.air").joinpath("data/weapons.json").read_bytes()
    listed = msgspec.json.decode(data, type=_Catalogue)
    items: list[Weapon | Ammo] = [*listed.weapons, *listed.ammo]
    return {name.lower(): item for item in items for name in (item.id, *item.aliases)}


def find(name: str, clan: bool = False) -> Weapon | Ammo | None:
    """The item with this name, or with it in the unit's own technology base, or shown under it."""
    known, name = catalogue(), name.lower()
    if item := known.get(name) or known.get(f"{'clan' if clan else 'is'} {name}"):
        return item
    shown = [
        each for each in known.values() if isinstance(each, Weapon) and each.name.lower() == name
    ]
    return min(shown, key=lambda weapon: weapon.id.startswith("CL") != clan, default=None)


def names() -> list[str]:
    """The names that weapons are shown under, and the ids of weapons and ammunition."""
    items = catalogue().values()
    return sorted({item.id for item in items} | {i.name for i in items if isinstance(i, Weapon)})
