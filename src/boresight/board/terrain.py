"""What one hex holds: a level, some terrains and a theme."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, NoReturn, Self

from boresight._base.errors import BoresightError, expect, flag, quote, whole

LARGEST = 2**31 - 1  # MegaMek's numbers are Java ints; a `*` in a file stands for this one

FOLIAGE = ("woods", "jungle")
ULTRA = 3  # the densest woods or jungle

_NAME = re.compile(r"[^:;\s]([^:;]*[^:;\s])?")
_NUMBER = re.compile(r"[+-]?[0-9]{1,10}")


class _Terrain(NamedTuple):
    level: int
    exits: int
    explicit: bool


class Terrain(_Terrain):
    """A terrain's level, and its exits as a mask with the bit `1 << direction` for each side.

    Exits that are given are `explicit` and stay. Otherwise the board works them out.
    """

    __slots__ = ()

    def __new__(cls, level: int, exits: int | None = None, explicit: bool = True) -> Self:
        level = whole(level, "a terrain's level", -LARGEST, LARGEST)
        mask = 0 if exits is None else whole(exits, "a terrain's exits", -LARGEST, LARGEST)
        return tuple.__new__(cls, (level, mask, flag(explicit, "explicit") and exits is not None))

    def has_exit(self, direction: int) -> bool:
        """Whether the terrain continues through this side."""
        return bool(self.exits >> whole(direction, "a direction", 0, 5) & 1)


class Hex:
    """The contents of a hex. It is immutable: the `with_` methods return a new one.

    >>> Hex(2, "woods:1").with_terrain("road", 1, exits=9)
    Hex(2, 'woods:1;foliage_elev:2;road:1:9')
    """

    __slots__ = ("level", "terrains", "theme")
    level: int
    terrains: Mapping[str, Terrain]
    theme: str

    def __new__(
        cls, level: int = 0, terrains: str | Mapping[str, Terrain] = "", theme: str = ""
    ) -> "Hex":
        if isinstance(terrains, str):
            terrains = dict(read_terrain(entry) for entry in terrains.split(";") if entry.strip())
        expect(terrains, Mapping, "terrains that are not text")
        for name, terrain in terrains.items():
            expect(name, str, "a terrain's name")
            if not (_NAME.fullmatch(name) and isinstance(terrain, Terrain)):
                raise BoresightError(f"{quote(name)}: {quote(terrain)} is not a name and a Terrain")
        checked = {name.lower(): terrain for name, terrain in terrains.items()}
        return make_hex(whole(level, "a hex's level", -LARGEST, LARGEST), checked, str(theme))

    def level_of(self, name: str) -> int:
        """The level of a terrain here, or 0 if there is none."""
        terrain = self.terrains.get(name)
        return terrain.level if terrain else 0

    @property
    def floor(self) -> int:
        """The level of the ground, under any water."""
        return self.level - self.level_of("water")

    def with_level(self, level: int) -> "Hex":
        """This hex at another level."""
        return Hex(level, self.terrains, self.theme)

    def with_terrain(self, name: str, level: int, exits: int | None = None) -> "Hex":
        """This hex with a terrain added or replaced."""
        expect(name, str, "a terrain's name")
        base = self.without(name) if name in FOLIAGE else self
        return Hex(self.level, {**base.terrains, name: Terrain(level, exits)}, self.theme)

    def without(self, *names: str) -> "Hex":
        """This hex with some terrains gone. The height of trees goes with the trees."""
        felled = any(name in FOLIAGE and name in self.terrains for name in names)
        gone = {*names, "foliage_elev"} if felled else set(names)
        kept = {name: terrain for name, terrain in self.terrains.items() if name not in gone}
        return make_hex(self.level, kept, self.theme)

    @property
    def terrain_text(self) -> str:
        """The terrains as a `.board` file has them, without the exits that are worked out."""
        return ";".join(
            f"{name}:{level}:{exits}" if explicit else f"{name}:{level}"
            for name, (level, exits, explicit) in self.terrains.items()
        )

    def __repr__(self) -> str:
        theme = f", {self.theme!r}" if self.theme else ""
        return f"Hex({self.level}, {self.terrain_text!r}{theme})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hex) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[Any, ...]:
        return self.level, frozenset(self.terrains.items()), self.theme

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Hex is immutable. Write board[coords] = hex.with_level(...)")

    def __reduce__(self) -> tuple[Any, ...]:
        return Hex, (self.level, dict(self.terrains), self.theme)


_set_level, _set_terrains, _set_theme = (
    vars(Hex)[slot].__set__ for slot in ("level", "terrains", "theme")
)
_TREES, _ULTRA_TREES = Terrain(2), Terrain(3)


def full_height(trees: Terrain) -> Terrain:
    """The `foliage_elev` of woods or jungle that is fully grown."""
    return _ULTRA_TREES if trees.level == ULTRA else _TREES


def make_hex(level: int, terrains: dict[str, Terrain], theme: str) -> Hex:
    """A hex from values that are known to be sound. It takes over the dict."""
    if "foliage_elev" not in terrains and (
        trees := terrains.get("woods") or terrains.get("jungle")
    ):
        terrains["foliage_elev"] = full_height(trees)
    hex_ = object.__new__(Hex)
    _set_level(hex_, level)
    _set_terrains(hex_, MappingProxyType(terrains))
    _set_theme(hex_, theme)
    return hex_


def read_terrain(entry: str) -> tuple[str, Terrain]:
    """The name and terrain in `name:level` or `name:level:exits`."""
    name, *numbers = entry.lower().split(":")
    name = name.strip()
    if not name or not 1 <= len(numbers) <= 2:
        raise BoresightError(
            f"the terrain {quote(entry)} should be name:level or name:level:exits, as in woods:1"
        )
    level = _read_number(numbers[0], entry)
    return name, Terrain(level, _read_number(numbers[1], entry) if len(numbers) == 2 else None)


def _read_number(text: str, entry: str) -> int:
    text = text.strip()
    if _NUMBER.fullmatch(text):
        return int(text)
    if text == "*":
        return LARGEST
    raise BoresightError(f"the terrain {quote(entry)} needs a whole number, not {quote(text)}")
