"""Who builds spans: engineer platoons, and vehicles that lay them."""

from dataclasses import dataclass

from boresight._base.errors import BoresightError, flag, whole
from boresight.board import Board, Structure
from boresight.bridges import placing, sites
from boresight.hexes import Coords
from boresight.hexes.coords import facing_of
from boresight.hexes.grid import Cell

BUILD_TURNS = 6
ENGINEER_POINTS = 2
_ENGINEER_CF = {1: 15, 2: 40}  # a span costs as many points as its type
_LAYER_CF = {1: 8, 2: 20, 3: 45}


def engineer_cf(bridge_type: int, over_water: bool) -> int:
    """The CF of an engineers' light (1) or medium (2) span. Floats double it over water."""
    on_land = _ENGINEER_CF[whole(bridge_type, "bridge_type", 1, 2)]
    return 2 * on_land if flag(over_water, "over_water") else on_land


def bridge_layer_cf(bridge_type: int) -> int:
    """The CF of a laid light (1), medium (2) or heavy (3) span."""
    return _LAYER_CF[whole(bridge_type, "bridge_type", 1, 3)]


@dataclass
class Works:
    """A span that a platoon has begun."""

    target: Coords
    exits: int
    bridge_type: int
    repair: bool
    shallow_banks: bool
    turns_left: int = BUILD_TURNS


@dataclass
class EngineerPlatoon:
    """Infantry with two points of bridging for the game. Moving from the site abandons the work."""

    position: Cell | str
    points: int = ENGINEER_POINTS
    works: Works | None = None

    def __post_init__(self) -> None:
        self.points = whole(self.points, "a platoon's points", 0, ENGINEER_POINTS)

    def begin(
        self,
        board: Board,
        target: Cell | str,
        exits: int,
        bridge_type: int = 1,
        *,
        repair: bool = False,
        shallow_banks: bool = False,
    ) -> None:
        """Start on a span in an adjacent hex. Its points are spent at once."""
        cell = placing.checked_site(board, target, exits, repair, shallow_banks)
        cost = whole(bridge_type, "bridge_type", 1, 2)
        if self.works:
            raise BoresightError(f"the platoon is still at work on hex {self.works.target}")
        if cost > self.points:
            raise BoresightError(f"that span takes {cost} points, and {self.points} are left")
        if board.locate(self.position).distance(cell) != 1:
            raise BoresightError(f"the platoon must stand next to hex {cell}")
        self.points -= cost
        self.works = Works(cell, exits, cost, repair, shallow_banks)

    def end_turn(self, board: Board, casualties: bool = False) -> Structure | None:
        """Work for a turn, which is lost if it took casualties. Returns the span when done."""
        works = self.works
        if works is None or board.locate(self.position).distance(works.target) != 1:
            self.works = None
            return None
        works.turns_left -= not flag(casualties, "casualties")
        if works.turns_left:
            return None
        self.works = None
        cf = engineer_cf(works.bridge_type, sites.is_over_water(board[works.target]))
        place = placing.place_repaired_bridge if works.repair else placing.place_bridge
        return place(board, works.target, works.exits, works.bridge_type, cf, works.shallow_banks)


@dataclass
class BridgeLayer:
    """A vehicle that carries one span."""

    bridge_type: int = 1
    loaded: bool = True

    def __post_init__(self) -> None:
        self.loaded = flag(self.loaded, "loaded")

    def lay(
        self, board: Board, position: Cell | str, facing: int | str, shallow_banks: bool = False
    ) -> Structure:
        """Lay the span straight across the hex ahead. The layer's own hex must anchor it."""
        own, ahead, cf = (
            board.locate(position),
            facing_of(facing),
            bridge_layer_cf(self.bridge_type),
        )
        if not self.loaded:
            raise BoresightError("this bridge layer has already laid its span")
        exits = sites.exits_for(ahead, (ahead + 3) % 6)
        target = placing.checked_site(board, own.translated(ahead), exits, False, shallow_banks)
        if not sites.is_anchoring_bank(board[own], board[target], shallow_banks):
            raise BoresightError(
                f"the layer's own hex, {own}, cannot anchor a span in {target}. Lay it from dry "
                "land, a rim or a bridge"
            )
        span = placing.place_bridge(board, target, exits, self.bridge_type, cf, shallow_banks)
        self.loaded = False
        return span
