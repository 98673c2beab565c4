"""The eighteen craft, and the figures that make one."""

import functools
import re
from collections.abc import Mapping
from importlib import resources
from types import MappingProxyType

import msgspec

from boresight._base import limits
from boresight._base.errors import expect, member, unknown
from boresight._base.vectors import Vector, read
from boresight.dogfight.figures import ByAspect, Checked
from boresight.dogfight.terms import CraftClass
from boresight.dogfight.weapons import Weapon

LASERS = {"rebel": Weapon.REBEL_LASER, "imperial": Weapon.IMPERIAL_LASER}

_FASTEST = 10_000
_LARGEST = 100_000


class Craft(Checked, frozen=True):
    """A kind of craft. A muzzle is metres to the right, up and forward of its centre.

    >>> Craft.named("T/I").but(code="Viper", speed_m_s=150).hull
    1750.0
    """

    code: str
    name: str = ""
    craft_class: str = "fighter"
    size_m: float = 10.0
    shields: float = 0.0
    hull: float = 2000.0
    speed_m_s: float = 100.0
    accel_m_s2: float = 6.0
    yaw_deg_s: float = 70.0
    pitch_deg_s: float = 25.0
    hits_before_break: int = 4
    breakoff_m: ByAspect = (250.0, 120.0, 120.0, 120.0, 120.0)  # for those who attack it
    laser: str = "rebel"
    charged: bool = False  # whether its cannons fire charged bolts while they are half full
    lasers: tuple[Vector, ...] = ((1.0, 0.0, 0.0), (-1.0, 0.0, 0.0))
    ions: tuple[Vector, ...] = ()
    torpedoes: int = 0
    missiles: int = 0
    turrets: int = 0
    recharge_cost: float = 0.125  # the share of top speed that each step of recharging takes

    def __post_init__(self) -> None:
        expect(self.code, str, "code")
        expect(self.name, str, "name")
        self._keep("name", self.name or self.code)
        self._keep("craft_class", member(CraftClass, self.craft_class, "craft class").words)
        self._keep("laser", str(self.laser).strip().lower())
        if self.laser not in LASERS:
            raise unknown("laser", self.laser, LASERS)
        self._real("size_m", 0.01, _LARGEST)
        self._real("shields", 0, limits.METRES)
        self._real("hull", 1, limits.METRES)
        for key in ("speed_m_s", "accel_m_s2", "yaw_deg_s", "pitch_deg_s"):
            self._real(key, 0, _FASTEST)
        self._real("recharge_cost", 0, 0.25)
        self._flags("charged")
        self._by_aspect("breakoff_m")
        self._whole("hits_before_break", 1, 1_000_000)
        self._whole("turrets", 0, limits.TURRETS)
        for key in ("torpedoes", "missiles"):
            self._whole(key, 0, limits.WARHEADS)
        for key in ("lasers", "ions"):
            muzzles = self._list(key, limits.CANNONS)
            self._keep(key, tuple(read(m, f"a muzzle in {key}", _LARGEST)[0] for m in muzzles))

    @property
    def large(self) -> bool:
        """Whether it is a freighter or a starship."""
        return self.craft_class in ("freighter", "starship")

    @staticmethod
    def named(name: "CraftLike") -> "Craft":
        """A built-in craft by its code or name, whatever the letter case and punctuation."""
        if isinstance(name, Craft):
            return name
        if found := _by_key().get(_key(str(name))):
            return found
        raise unknown("craft", name, built_in_craft())


CraftLike = str | Craft


@functools.cache
def built_in_craft() -> Mapping[str, Craft]:
    """The craft of the game, by code."""
    text = resources.files("boresight.dogfight").joinpath("data/craft.json").read_bytes()
    return MappingProxyType({c.code: c for c in msgspec.json.decode(text, type=list[Craft])})


@functools.cache
def _by_key() -> dict[str, Craft]:
    known = built_in_craft()
    keys = {_key(name): craft for craft in known.values() for name in (craft.code, craft.name)}
    return keys | {"std": known["ISD"]}  # the game's own code for it


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
