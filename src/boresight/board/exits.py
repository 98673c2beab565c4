"""What a hex takes from its neighbours: automatic exits, and which of its cliffs are real."""

from collections.abc import Callable, Sequence, Set

from boresight.board.problems import DERIVED
from boresight.board.terrain import Hex, Terrain, make_hex

_JOINING = frozenset(["water", "pavement", "road", "bridge"])
_DEPENDENT = _JOINING | DERIVED | {"cliff_top"}
_CLIFF_HEIGHTS = (1, 2)

Around = Sequence[Hex | None]  # the six neighbours; None off the board


def depends_on_neighbours(hex_: Hex, names: Set[str] = _DEPENDENT) -> bool:
    """Whether `settled` could differ from the hex as written, in some terrains or in any."""
    for name in _DEPENDENT.intersection(hex_.terrains):
        if name in names and not (name in _JOINING and hex_.terrains[name].explicit):
            return True
    return False


def settled(hex_: Hex, around: Around, roads_join_pavement: bool) -> Hex:
    """The hex as it stands among its neighbours."""
    terrains = {}
    for name, terrain in hex_.terrains.items():
        if name == "cliff_top":
            if sides := terrain.exits & _sides(around, lambda other: _drops_to(hex_, other)):
                terrains[name] = Terrain(1, sides)
        elif name in _JOINING and not terrain.explicit:
            sides = _joined_sides(name, around, roads_join_pavement)
            terrains[name] = Terrain(terrain.level, sides, explicit=False)
        elif name not in DERIVED:
            terrains[name] = terrain
    return make_hex(hex_.level, terrains, hex_.theme)


def _joined_sides(name: str, around: Around, roads_join_pavement: bool) -> int:
    also = "pavement" if name == "road" and roads_join_pavement else name

    def joins(other: Hex | None) -> bool:
        if other is None:
            return name == "water"
        return name in other.terrains or also in other.terrains

    return _sides(around, joins)


def _drops_to(hex_: Hex, other: Hex | None) -> bool:
    return other is not None and hex_.floor - other.floor in _CLIFF_HEIGHTS


def _sides(around: Around, holds: Callable[[Hex | None], bool]) -> int:
    return sum(1 << side for side, other in enumerate(around) if holds(other))
