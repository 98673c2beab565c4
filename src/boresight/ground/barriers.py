"""Why there is no route: how near a unit can get, and the step that fails there."""

from typing import Any, NamedTuple

import numpy as np

from boresight.board import Board
from boresight.ground import routes
from boresight.ground.steps import Step, step
from boresight.ground.terrain import UnitKind
from boresight.hexes import Coords, grid
from boresight.hexes.grid import Cell


class Barrier(NamedTuple):
    """The nearest hex to a goal that a unit can get to, and its refused step on from there."""

    nearest: Coords
    step: Step

    @property
    def reason(self) -> str:
        """Both, in words."""
        return f"it can get as near as hex {self.nearest}, where {self.step.reason}"


def barrier(
    board: Board,
    start: Cell | str,
    goal: Cell | str,
    kind: UnitKind | str,
    *,
    tons: float | None = None,
    on_deck: bool = False,
) -> Barrier | None:
    """What keeps a unit from a goal, or None if there is a route."""
    places = routes.places_in_reach(board, start, kind, tons, on_deck)
    return barrier_from(board, places, board.locate(goal), kind, tons)


def barrier_from(
    board: Board, places: routes.Places, goal: Coords, kind: UnitKind | str, tons: float | None
) -> Barrier | None:
    """Walk toward a goal from the nearest of some places, and from a deck if that is as near."""
    found: Any = np.argwhere(places.swapaxes(0, 1))
    xs, ys, decks = found.T
    x, y, on_deck = found[np.argmin(2 * grid.distance((xs, ys), goal) - decks)].tolist()
    cell = Coords(x, y)
    while cell != goal:
        side = next(side for side in cell.directions(goal) if cell.translated(side) in board)
        taken = step(board, cell, side, kind, tons=tons, on_deck=bool(on_deck))
        if not taken:
            return Barrier(cell, taken)
        cell, on_deck = taken.to, taken.on_deck
    return None
