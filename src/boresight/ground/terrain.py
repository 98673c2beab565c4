"""The going: what a hex's terrain means to each kind of ground unit."""

from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple

from numpy.typing import NDArray

from boresight._base.compiling import rule
from boresight.board import Board, Hex
from boresight.board.records import held, record_type


class UnitKind(IntEnum):
    """How a ground unit moves."""

    MEK = 0
    TRACKED = 1
    WHEELED = 2
    HOVER = 3
    FOOT = 4


_MEK = int(UnitKind.MEK)

X = None  # forbidden

# Extra movement points for mek, tracked, wheeled, hover and foot, from level 1 up. A higher level
# than those listed counts as the last.
_EXTRAS: dict[str, list[tuple[int | None, ...]]] = {
    "woods": [(1, 1, X, X, 0), (2, X, X, X, 1), (X, X, X, X, 2)],
    "jungle": [(2, X, X, X, 2), (3, X, X, X, 3), (X, X, X, X, 4)],
    "rough": [(1, 1, X, 1, 1), (2, X, X, X, 2)],
    "rubble": [*[(1, 1, X, 1, 1)] * 5, (2, X, X, X, 2)],
    "ice": [(1, 1, 1, 0, 1)],
    "mud": [(1, 1, 1, 0, 1)],
    "swamp": [(1, 2, 2, 0, 2)],
    "sand": [(0, 0, 1, 0, 1)],
    "snow": [(0, 0, 1, 0, 1), (1, 1, X, 0, 1)],
    "magma": [(0, 0, X, 0, X), (1, X, X, X, X)],
    "geyser": [(0, 0, 0, 0, 0), (1, 1, X, 1, 1), (0, 0, 0, 0, 0)],
    "heavy_industrial": [(1, 0, 0, 0, 0)],
    "rapids": [(1, 1, 1, 0, 1), (2, 2, 2, 0, 2)],
    "water": [(1, X, X, 0, X), (3, X, X, 0, X)],
}
# What a vehicle pays, by level, where a road lets it into terrain that is otherwise forbidden.
_BESIDE_A_ROAD = {
    "woods": (1, 2, 3),
    "jungle": (2, 3, 4),
    "rough": (1, 2),
    "rubble": (1, 1, 1, 1, 1, 2),
    "snow": (1, 1),
}
_HANGAR, _FORTRESS, _GUN_EMPLACEMENT = 1, 2, 3
_HEAVIEST_BUILDING = 5


class Going(NamedTuple):
    """A hex as one kind of unit finds it."""

    stand: int  # the level that it stands on, off any deck
    extra: int  # for the terrain, unless the step is paved
    wall: int  # for a building, paved or not
    road: int  # the sides through which a step can be paved
    cliffs: int
    deck: int
    deck_extra: int
    deck_exits: int
    cf: int
    bridge: bool
    fits_under: bool
    forbidden: bool  # unless the step is paved
    impassable: bool
    sealed: bool  # a building that only infantry can enter


def extras(hex_: Hex, kind: UnitKind) -> dict[str, int | None]:
    """What each terrain in a hex adds to a step, or None if it forbids the step."""
    found = {}
    for name, (level, _, _) in hex_.terrains.items():
        if name in _EXTRAS and level > 0 and not (name == "water" and "ice" in hex_.terrains):
            row = min(level, len(_EXTRAS[name])) - 1
            extra = _EXTRAS[name][row][kind]
            found[name] = _beside_a_road(hex_, kind, name, row) if extra is X else extra
    return found


def _beside_a_road(hex_: Hex, kind: UnitKind, name: str, row: int) -> int | None:
    vehicle = kind not in (UnitKind.MEK, UnitKind.FOOT)
    too_rough = (kind, name, row) == (UnitKind.TRACKED, "rough", 1)
    if vehicle and "road" in hex_.terrains and name in _BESIDE_A_ROAD and not too_rough:
        return _BESIDE_A_ROAD[name][row]
    return X


def standing_level(hex_: Hex, kind: UnitKind) -> int:
    """A mek stands on the bottom of water, and anything else on its surface or its ice."""
    return hex_.floor if kind is UnitKind.MEK and "ice" not in hex_.terrains else hex_.level


def felt_extras(hex_: Hex, kind: UnitKind) -> dict[str, int]:
    """The extras that it pays on the ground. Under water, only the water itself is felt."""
    wading = standing_level(hex_, kind) != hex_.level
    found = extras(hex_, kind).items()
    return {name: extra for name, extra in found if extra and (name == "water" or not wading)}


@rule
def fits_under(kind: int, stand: int, deck: int) -> bool:
    """Whether a unit that stands on one level can pass beneath a deck at another."""
    return stand + (kind == _MEK) < deck


def goings(board: Board, kind: UnitKind) -> NDArray[Any]:
    """Every hex as one kind of unit finds it."""
    settle = "road", "bridge", "cliff_top"
    return board.table(f"going {kind.name}", partial(going, kind), record_type(Going), settle)


def going(kind: UnitKind, hex_: Hex) -> Going:
    """A hex, with its automatic exits settled, as the rules of movement take it."""
    terrains, stand, height = (
        hex_.terrains,
        standing_level(hex_, kind),
        hex_.level_of("bridge_elev"),
    )
    exits = {name: terrain.exits & 63 for name, terrain in terrains.items()}
    below = extras(hex_, kind).values()
    walled = "building" in terrains and kind is not UnitKind.FOOT
    sort = hex_.level_of("bldg_class")
    wall = (
        min(hex_.level_of("building"), _HEAVIEST_BUILDING) + (sort == _FORTRESS) - (sort == _HANGAR)
    )
    return Going(
        stand=held(stand),
        extra=sum(felt_extras(hex_, kind).values()),
        wall=max(wall, 0) * walled,
        road=63 if "pavement" in terrains else exits.get("road", 0),
        cliffs=exits.get("cliff_top", 0),
        deck=held(hex_.level + height),
        deck_extra=0 if height else sum(filter(None, below)),
        deck_exits=exits.get("bridge", 0),
        cf=hex_.level_of("bridge_cf"),
        bridge="bridge" in terrains,
        fits_under=fits_under(kind, stand, hex_.level + height),
        forbidden=X in below,
        impassable="impassable" in terrains,
        sealed=walled and (hex_.level_of("bldg_armor") > 0 or sort == _GUN_EMPLACEMENT),
    )
