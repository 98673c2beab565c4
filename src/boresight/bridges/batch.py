"""Bridge sites by the boardful. Answers are the codes of the two issue enums."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boresight._base.batching import Flags, Ints, cell_at, cells, number_at, numbers, run
from boresight._base.compiling import kernel, wide
from boresight._base.errors import expect, flag
from boresight.board import Board
from boresight.bridges import rules
from boresight.bridges.sites import ORIENTATIONS

__all__ = [
    "all_sites",
    "bridge_repair_issue",
    "bridge_site_issue",
    "is_bridge_repair_site",
    "is_valid_bridge_site",
]


def all_sites(
    board: Board, *, repair: bool = False, shallow_banks: bool = False
) -> NDArray[np.int8]:
    """The issue for every hex and orientation: `[y, x, place in ORIENTATIONS]`."""
    fixed = _checked(board, repair, shallow_banks)
    out = np.empty((board.height, board.width, len(ORIENTATIONS)), np.int8)
    _all_sites(out, *fixed)
    return out


def bridge_site_issue(
    board: Board, target: ArrayLike, exits: ArrayLike, shallow_banks: bool = False
) -> Ints:
    """The `BridgeSiteIssue` of each site."""
    fixed = _checked(board, False, shallow_banks)
    return run(_issues, np.int8, cells(target, "target"), numbers(exits, "exits"), fixed=fixed)


def bridge_repair_issue(
    board: Board, target: ArrayLike, exits: ArrayLike, shallow_banks: bool = False
) -> Ints:
    """The `BridgeRepairIssue` of each site."""
    fixed = _checked(board, True, shallow_banks)
    return run(_issues, np.int8, cells(target, "target"), numbers(exits, "exits"), fixed=fixed)


def is_valid_bridge_site(
    board: Board, target: ArrayLike, exits: ArrayLike, shallow_banks: bool = False
) -> Flags:
    """Where a span may be built."""
    return np.logical_not(bridge_site_issue(board, target, exits, shallow_banks))


def is_bridge_repair_site(
    board: Board, target: ArrayLike, exits: ArrayLike, shallow_banks: bool = False
) -> Flags:
    """Where a span may be repaired."""
    return np.logical_not(bridge_repair_issue(board, target, exits, shallow_banks))


def _checked(board: Board, repair: bool, shallow_banks: bool) -> tuple[Any, bool, bool]:
    expect(board, Board, "board")
    return rules.footings(board), flag(repair, "repair"), flag(shallow_banks, "shallow_banks")


@kernel
def _issues(out: Ints, table: Any, repair: bool, shallow: bool, target: Ints, exits: Ints) -> None:
    for i in range(len(out)):
        out[i] = rules.issue(table, cell_at(target, i), number_at(exits, i), repair, shallow)


@kernel
def _all_sites(out: Ints, table: Any, repair: bool, shallow: bool) -> None:
    for y in range(out.shape[0]):
        for x in range(out.shape[1]):
            for place, exits in enumerate(ORIENTATIONS):
                out[y, x, place] = rules.issue(table, (x, y), wide(exits), repair, shallow)
