"""Line of sight between two ground units, with its reason."""

from typing import NamedTuple

from boresight._base.errors import expect, member
from boresight.board import Board
from boresight.board.records import Lookup
from boresight.ground import sight_rules as rules
from boresight.ground.terrain import UnitKind
from boresight.hexes import Coords
from boresight.hexes.grid import Cell


class Sight(NamedTuple):
    """`modifier` counts the terrain between and partial cover, and is None with no sight."""

    visible: bool
    modifier: int | None
    partial_cover: bool
    blocker: Coords | None
    reason: str

    def __bool__(self) -> bool:
        return self.visible


def sight(
    board: Board,
    a: Cell | str,
    b: Cell | str,
    attacker: UnitKind | str = UnitKind.MEK,
    target: UnitKind | str = UnitKind.MEK,
) -> Sight:
    """What a unit in hex `a` can see of one in hex `b`. Meks stand, and all are on the ground."""
    expect(board, Board, "board")
    ends = board.locate(a), board.locate(b)
    tally = rules.look(Lookup(board, rules.skyline), *ends, is_mek(attacker), is_mek(target))
    if tally.blocked:
        blocker = Coords(*tally.blocker)
        hex_ = board[blocker]
        reason = (
            f"sight is lost in hex {blocker}: level {hex_.level}, {hex_.terrain_text or 'clear'}"
        )
        if blocker in ends:
            reason = f"the unit in hex {blocker} is under water, and the other is out of it"
        return Sight(False, None, False, blocker, reason)
    parts = {
        "woods and smoke": tally.points,
        "industry": tally.industry,
        "planted fields": tally.fields // 2,
        "partial cover": int(tally.target_cover),
    }
    items = ", ".join(f"+{points} for {what}" for what, points in parts.items() if points)
    reason = f"the target is in sight, with {items or 'nothing in the way'}"
    return Sight(True, rules.modifier(tally), tally.target_cover, None, reason)


def is_mek(kind: UnitKind | str) -> bool:
    """Whether a kind of unit stands two levels tall."""
    return member(UnitKind, kind, "kind of unit") is UnitKind.MEK
