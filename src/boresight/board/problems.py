"""What can be wrong with a hex, by the checks that MegaMek makes."""

from functools import lru_cache
from typing import Literal, NamedTuple

from boresight._base.errors import nearest, quote
from boresight.board.terrain import LARGEST, Hex, full_height
from boresight.hexes import Coords

Severity = Literal["error", "warning"]
Fault = tuple[Severity, str]


class Problem(NamedTuple):
    """A fault in a board. MegaMek refuses a board that has an `error`."""

    severity: Severity
    coords: Coords | None
    line: int | None
    message: str

    def __str__(self) -> str:
        line = [f"line {self.line}"] if self.line else []
        place = ", ".join(line + ([f"hex {self.coords}"] if self.coords else []))
        return ": ".join(filter(None, [place, self.severity, self.message]))


_LEVELS = {
    **dict.fromkeys(["woods", "jungle", "foliage_elev", "swamp", "geyser"], (1, 3)),
    **dict.fromkeys(["rapids", "rough", "mud", "snow", "magma"], (1, 2)),
    **dict.fromkeys(["ice", "black_ice", "tundra", "fortified"], (1, 1)),
    **dict.fromkeys(["pavement", "building", "fuel_tank", "bridge", "bldg_elev"], (1, LARGEST)),
    **dict.fromkeys(["bldg_cf", "bridge_cf", "fuel_tank_cf"], (1, LARGEST)),
    **dict.fromkeys(["water", "bridge_elev"], (0, LARGEST)),
    "rubble": (1, 6),
    "fire": (1, 4),
    "smoke": (1, 5),
    "hazardous_liquid": (0, 3),
}

# MegaMek works these out from the levels, whatever the file says.
DERIVED = frozenset(
    ["cliff_bottom", "incline_top", "incline_bottom", "incline_high_top", "incline_high_bottom"]
)

_BUILDING = frozenset(["building", "bldg_elev", "bldg_cf"])
_BUILDING_EXTRAS = frozenset(
    ["bldg_armor", "bldg_class", "bldg_basement_type", "bldg_base_collapsed", "bldg_fluff"]
)
_BRIDGE = frozenset(["bridge", "bridge_elev", "bridge_cf"])
_FUEL_TANK = frozenset(["fuel_tank", "fuel_tank_elev", "fuel_tank_cf", "fuel_tank_magn"])

# Each structure: the terrains that give it away, and those that it must then have.
_STRUCTURES = {
    "building": (_BUILDING | _BUILDING_EXTRAS, _BUILDING),
    "bridge": (_BRIDGE, _BRIDGE),
    "fuel tank": (_FUEL_TANK, _FUEL_TANK),
}

TERRAIN_NAMES = frozenset(_LEVELS).union(
    DERIVED,
    _BUILDING_EXTRAS,
    _FUEL_TANK,
    ["road", "heavy_industrial", "sand", "planted_fields", "cliff_top", "arms", "legs"],
    ["elevator", "solaris_elevator", "industrial_elevator", "metal_deposit"],
    ["space", "sky", "screen", "impassable", "deployment_zone", "ultra_sublevel", "none"],
    ["fluff", "road_fluff", "ground_fluff", "water_fluff", "bridge_repaired"],
)


def faults(hex_: Hex) -> list[Fault]:
    """One error if the hex is invalid, with all its causes, and a warning for each unknown name."""
    if not (terrains := hex_.terrains):
        return []
    causes, warnings = _faults_of_names(tuple(terrains))
    misfits = _faults_of_levels(hex_)
    if not (misfits or causes):
        return [*warnings]
    return [("error", "; ".join([*misfits, *causes])), *warnings]


def _faults_of_levels(hex_: Hex) -> list[str]:
    found = []
    terrains = hex_.terrains
    for name, terrain in terrains.items():
        allowed = _LEVELS.get(name)
        if allowed and not allowed[0] <= terrain.level <= allowed[1]:
            found.append(f"{name} is {terrain.level} but must be {_span(*allowed)}")
    if "rapids" in terrains and hex_.level_of("water") < 1:
        found.append("rapids need water of depth 1 or more")
    if "foliage_elev" in terrains and (trees := terrains.get("woods") or terrains.get("jungle")):
        height, full = terrains["foliage_elev"].level, full_height(trees).level
        if height not in (1, full):
            found.append(f"foliage_elev is {height} but must be 1 or {full} for these trees")
    return found


def _span(low: int, high: int) -> str:
    if high == LARGEST:
        return f"{low} or more"
    return str(low) if low == high else f"from {low} to {high}"


@lru_cache(maxsize=1024)  # a board repeats a few combinations of names at many levels
def _faults_of_names(terrains: tuple[str, ...]) -> tuple[list[str], list[Fault]]:
    names = set(terrains)
    causes = []
    if names >= {"woods", "jungle"}:
        causes.append("woods and jungle cannot share a hex")
    if "foliage_elev" in names and names.isdisjoint(("woods", "jungle")):
        causes.append("foliage_elev needs woods or jungle")
    for structure, (signs, parts) in _STRUCTURES.items():
        if not names.isdisjoint(signs) and not parts <= names:
            causes.append(f"the {structure} lacks {' and '.join(sorted(parts - names))}")
    if names >= {"building", "fuel_tank"}:
        causes.append("a building and a fuel tank cannot share a hex")
    return causes, [("warning", _unknown(name)) for name in terrains if name not in TERRAIN_NAMES]


def _unknown(name: str) -> str:
    guess = nearest(name, sorted(TERRAIN_NAMES))
    hint = f" Did you mean {guess!r}?" if guess else ""
    return f"unknown terrain {quote(name)}: kept here, but MegaMek will drop it.{hint}"
