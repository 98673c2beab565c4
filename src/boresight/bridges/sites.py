"""Whether one span may be built or repaired, and why not."""

from itertools import combinations

from boresight._base.errors import expect, flag, whole
from boresight.board import Board, Hex
from boresight.board.records import Lookup
from boresight.bridges import rules
from boresight.bridges.rules import BridgeRepairIssue, BridgeSiteIssue, footing
from boresight.hexes import Coords, Direction
from boresight.hexes.coords import facing_of
from boresight.hexes.grid import Cell

Target = Cell | str | None

ORIENTATIONS = tuple(sorted(1 << a | 1 << b for a, b in combinations(range(6), 2)))

_NOWHERE = Coords(-1, -1)


def exits_for(first_direction: int | str, second_direction: int | str) -> int:
    """The mask that joins two hexsides.

    >>> exits_for("N", "S")
    9
    """
    return 1 << facing_of(first_direction) | 1 << facing_of(second_direction)


def exit_names(exits: int) -> str:
    """A mask as players say it.

    >>> exit_names(9)
    'N-S'
    """
    return "-".join(side.name for side in Direction if whole(exits, "exits") >> side & 1)


def is_valid_bridge_exits(exits: int) -> bool:
    """Whether a mask names exactly two hexsides, for a straight or a curved span."""
    return rules.valid_exits(whole(exits, "exits"))


def is_over_water(hex: Hex) -> bool:
    """Whether a hex holds water of any depth, a swamp or rapids."""
    expect(hex, Hex, "hex")
    return footing(hex).wet


def is_anchoring_bank(bank: Hex, target_hex: Hex, shallow_banks: bool = False) -> bool:
    """Whether a bank can anchor a span. `shallow_banks` lets water of depth 0 do so."""
    expect(bank, Hex, "bank")
    expect(target_hex, Hex, "target_hex")
    return rules.anchors(footing(bank), footing(target_hex), flag(shallow_banks, "shallow_banks"))


def bridge_site_issue(
    board: Board, target: Target, exits: int, shallow_banks: bool = False
) -> BridgeSiteIssue:
    """Whether a span may be built in the target hex."""
    return BridgeSiteIssue(_issue(board, target, exits, False, shallow_banks))


def is_valid_bridge_site(
    board: Board, target: Target, exits: int, shallow_banks: bool = False
) -> bool:
    """Whether `bridge_site_issue` finds nothing."""
    return bridge_site_issue(board, target, exits, shallow_banks) is BridgeSiteIssue.VALID


def bridge_repair_issue(
    board: Board, target: Target, exits: int, shallow_banks: bool = False
) -> BridgeRepairIssue:
    """Whether a fallen span may be rebuilt in the target hex."""
    return BridgeRepairIssue(_issue(board, target, exits, True, shallow_banks))


def is_bridge_repair_site(
    board: Board, target: Target, exits: int, shallow_banks: bool = False
) -> bool:
    """Whether `bridge_repair_issue` finds nothing."""
    return bridge_repair_issue(board, target, exits, shallow_banks) is BridgeRepairIssue.VALID


def explain(
    board: Board, target: Target, exits: int, *, repair: bool = False, shallow_banks: bool = False
) -> str:
    """The issue with a site, or the lack of one, in a sentence for the player."""
    issue = issue_with(board, target, exits, repair, shallow_banks)
    table, cell, exits = _site(board, target, exits)
    if issue.name == "BAD_EXITS":
        return f"the exits mask {exits} does not name two different hexsides. North to south is 9"
    if cell not in board:
        where = "no hex was given" if target is None else f"hex {cell} is outside"
        return f"the site is off the {board.width}x{board.height} board: {where}"
    if issue.name in ("OCCUPIED", "NOT_A_GAP"):
        return f"hex {cell} already holds a bridge, a building or a fuel tank"
    if issue.name == "OFF_BOARD":
        return f"a span in hex {cell} would lead off the board. Turn it"

    first, second = (Direction(side).name for side in rules.sides_of(exits))
    a, b = rules.banks_of(table, cell, exits, shallow_banks)
    gap, banks = table[cell.y, cell.x], f"the {first} and {second} banks of hex {cell}"
    if issue.name == "VALID":
        level = rules.deck_level(gap.level, a, b, repair)
        return f"a span can join {banks}, with its deck at level {level}"
    needed = "dry land" if gap.wet else f"ground above its level of {gap.level}"
    return {
        "NO_ANCHOR": f"neither of {banks} can anchor a span. One must be {needed}, or a bridge",
        "RIMS_TOO_STEEP": (
            f"{banks} are at levels {a.surface} and {b.surface}, and a span can climb only 1"
        ),
        "NO_SURVIVING_SPAN": f"neither of {banks} holds a span pointing into it. Build a new one",
        "FAR_SIDE_UNANCHORED": (
            f"only one of {banks} holds a span, so the other must be straight across from it, and "
            f"be {needed} or a bridge"
        ),
    }[issue.name]


def issue_with(
    board: Board, target: Target, exits: int, repair: bool, shallow_banks: bool
) -> BridgeSiteIssue | BridgeRepairIssue:
    """The issue with a repair, or with a new span."""
    judge = bridge_repair_issue if flag(repair, "repair") else bridge_site_issue
    return judge(board, target, exits, shallow_banks)


def _issue(board: Board, target: Target, exits: int, repair: bool, shallow_banks: bool) -> int:
    return rules.issue(*_site(board, target, exits), repair, flag(shallow_banks, "shallow_banks"))


def _site(board: Board, target: Target, exits: int) -> tuple[Lookup, Coords, int]:
    expect(board, Board, "board")
    size = board.width, board.height
    cell = (
        Coords.parse(target, size)
        if isinstance(target, str)
        else Coords.of(_NOWHERE if target is None else target)
    )
    return Lookup(board, footing), cell, whole(exits, "exits")
