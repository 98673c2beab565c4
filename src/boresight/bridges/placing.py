"""Putting a span on the board."""

from boresight._base.errors import BoresightError, whole
from boresight.board import Board, Structure
from boresight.board.records import Lookup
from boresight.board.terrain import LARGEST
from boresight.bridges import rules, sites
from boresight.bridges.rules import BridgeRepairIssue, BridgeSiteIssue, footing
from boresight.bridges.sites import Target
from boresight.hexes import Coords

_HEAVIEST_TYPE = 5


class InvalidSite(BoresightError):
    """A span was ordered where none may go. `issue` says why."""

    issue: BridgeSiteIssue | BridgeRepairIssue


def place_bridge(
    board: Board, target: Target, exits: int, bridge_type: int, cf: int, shallow_banks: bool = False
) -> Structure:
    """Build a span, level with its lower anchor. Returns all the bridge that its exits reach."""
    cell = put_span(board, target, exits, (bridge_type, cf), False, shallow_banks)
    return _new_bridge(board, cell, bridge_type)


def place_repaired_bridge(
    board: Board, target: Target, exits: int, bridge_type: int, cf: int, shallow_banks: bool = False
) -> Structure:
    """Rebuild a fallen span, level with what survives. Rubble and water stay beneath it."""
    cell = put_span(board, target, exits, (bridge_type, cf), True, shallow_banks)
    return _new_bridge(board, cell, bridge_type)


def checked_site(
    board: Board, target: Target, exits: int, repair: bool, shallow_banks: bool
) -> Coords:
    """The target hex, or `InvalidSite` if no span may go there."""
    issue = sites.issue_with(board, target, exits, repair, shallow_banks)
    if issue or target is None:
        words = sites.explain(board, target, exits, repair=repair, shallow_banks=shallow_banks)
        error = InvalidSite(f"{words} ({issue.name})")
        error.issue = issue
        raise error
    return board.locate(target)


def put_span(
    board: Board,
    target: Target,
    exits: int,
    span: tuple[int, int],
    repair: bool,
    shallow_banks: bool,
) -> Coords:
    """Write a span of a type and a CF into its hex, and leave the rest of its bridge unread."""
    bridge_type = whole(span[0], "bridge_type", 1, _HEAVIEST_TYPE)
    cf = whole(span[1], "a span's CF", 1, LARGEST)
    cell, exits = checked_site(board, target, exits, repair, shallow_banks), int(exits)
    floor = footing(board[cell]).level
    banks = rules.banks_of(Lookup(board, footing), cell, exits, shallow_banks)
    height = int(rules.deck_level(floor, *banks, repair)) - floor
    hex_ = board[cell].with_terrain("bridge", bridge_type, exits).with_terrain("bridge_cf", cf)
    hex_ = hex_.with_terrain("bridge_elev", height)
    board[cell] = hex_.with_terrain("bridge_repaired", 1) if repair else hex_
    return cell


def _new_bridge(board: Board, span: Coords, bridge_type: int) -> Structure:
    """All that a span joins. It is a new structure, which has lost nothing yet."""
    hexes = _reached(board, span)
    for each in hexes:
        board.ruins.pop(each, None)
    return Structure("bridge", int(bridge_type), hexes)


def _reached(board: Board, start: Coords) -> tuple[Coords, ...]:
    """The bridge hexes that exits lead to. In a game, automatic exits count too."""
    found, seen = [start], {start}
    for cell in found:
        bridge = board[cell].terrains["bridge"]
        for side, other in enumerate(cell.neighbours()):
            joined = bridge.has_exit(side) and other not in seen and other in board
            if joined and "bridge" in board[other].terrains:
                seen.add(other)
                found.append(other)
    return tuple(sorted(found, key=lambda cell: (cell.y, cell.x)))
