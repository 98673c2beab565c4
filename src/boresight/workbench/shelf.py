"""The boards in memory. Any may be evicted, since the page keeps each file and its edits."""

import hashlib
from collections import OrderedDict
from typing import Literal, NamedTuple

import msgspec

from boresight import bridges
from boresight._base import limits
from boresight._base.errors import BoresightError, whole
from boresight._base.text import counted
from boresight.arena.shelf import check_playable
from boresight.board import Board, damage
from boresight.hexes.grid import Cell
from boresight.workbench import examples

# About what a board takes once every overlay has made its tables.
_BYTES_A_HEX, _BYTES_A_CHARACTER, _BYTES_A_PROBLEM = 200, 2, 300
_BYTES_A_DISTINCT_HEX, _BYTES_AN_EDIT = 2_000, 200


class Edit(msgspec.Struct, frozen=True):
    """One change to a board. A span with no `cf` is as strong as engineers would build it."""

    action: Literal["build", "repair", "damage"]
    hex: Cell
    exits: int = 0
    bridge_type: int = 2
    cf: int | None = None
    shallow_banks: bool = False
    points: int = 0


class Version(msgspec.Struct, frozen=True):
    """A built-in board by its name, or an opened one by its key, after some edits."""

    source: str
    edits: tuple[Edit, ...] = ()


class Held(NamedTuple):
    """A board, what its last edit did, and about how many bytes it takes."""

    board: Board
    outcome: str
    weight: int


class Evicted(BoresightError):
    """A board's file must be opened again."""


_held: OrderedDict[Version, Held] = OrderedDict()  # the longest unused comes first


def put(text: str) -> str:
    """Take in the text of a `.board` file, and return its key."""
    board = Board.parse(text)
    check_playable(board)
    key = hashlib.sha256(text.encode()).hexdigest()
    _keep(Version(key), Held(board, "", _weight(board) + _BYTES_A_CHARACTER * len(text)))
    return key


def get(version: Version) -> Held:
    """A version of a board, which the caller must not change."""
    whole(len(version.edits), "the number of edits", high=limits.EDITS)
    done, held = _latest_before(version)
    if done < len(version.edits):
        board = held.board.copy()
        outcomes = [_apply(board, edit) for edit in version.edits[done:]]
        held = Held(board, outcomes[-1], held.weight + _BYTES_AN_EDIT * len(outcomes))
    _keep(version, held)
    return held


def _keep(version: Version, held: Held) -> None:
    """Make room for a board. However large it is, it stays until the next one comes."""
    _held[version] = held
    _held.move_to_end(version)
    while len(_held) > 1 and sum(each.weight for each in _held.values()) > limits.SHELF_BYTES:
        _held.popitem(last=False)


def _latest_before(version: Version) -> tuple[int, Held]:
    """The nearest version on the way to this one that is at hand, and its number of edits."""
    for done in range(len(version.edits), -1, -1):
        if held := _held.get(Version(version.source, version.edits[:done])):
            return done, held
    if example := examples.boards().get(version.source):
        return 0, Held(example.board, "", _weight(example.board))
    raise Evicted("this board is not in the server's memory. Open its file again")


def _weight(board: Board) -> int:
    return (
        _BYTES_A_HEX * board.levels.size
        + _BYTES_A_DISTINCT_HEX * len(board.to_sheet().palette)
        + _BYTES_A_PROBLEM * len(board.problems)
    )


def _apply(board: Board, edit: Edit) -> str:
    cell = board.locate(edit.hex)
    if edit.action == "damage":
        left = damage(board, cell, edit.points)
        if others := len(left.collapsed[1:]):
            return f"Hex {cell} collapses, and brings down {others:,} more."
        if left.collapsed:
            return f"Hex {cell} collapses."
        return f"Hex {cell} has CF {left.cf}{f' and armor {left.armor}' * bool(left.armor)} left."
    cf = edit.cf
    if cf is None:
        cf = bridges.engineer_cf(edit.bridge_type, bridges.is_over_water(board[cell]))
    place = bridges.place_repaired_bridge if edit.action == "repair" else bridges.place_bridge
    bridge = place(board, cell, edit.exits, edit.bridge_type, cf, edit.shallow_banks)
    return f"Hex {cell} has a span of CF {cf}, in a bridge of {counted(len(bridge.hexes), 'span')}."
