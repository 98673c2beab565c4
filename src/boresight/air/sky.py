"""The airspace over a board, and a place in it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boresight._base import limits
from boresight._base.errors import expect, whole
from boresight.air.geometry_rules import hexes_to_edges
from boresight.air.venue import Venue, over_ground
from boresight.board import Board
from boresight.hexes import Coords, Edge, grid
from boresight.hexes.coords import facing_of
from boresight.hexes.grid import Cell

_HIGHEST_TOP = 100  # far above anything that flies, and small enough for one byte


class Pose(NamedTuple):
    """Where an aircraft is and how it moves. `straight` counts the hexes since its last turn."""

    position: Coords
    facing: int
    altitude: int
    velocity: int = 1
    straight: int = 0

    def checked(self) -> "Pose":
        """This pose in plain, sound numbers. The hex may be a pair or label, the facing a name."""
        return Pose(
            Coords.of(self.position),
            facing_of(self.facing),
            whole(self.altitude, "altitude", -limits.COORDINATE, limits.COORDINATE),
            whole(self.velocity, "velocity", 0, limits.VELOCITY),
            whole(self.straight, "straight", 0, limits.COORDINATE),
        )


@dataclass(frozen=True, eq=False)
class Sky:
    """What flight needs to know of a board. An aircraft must stay above the `tops[y, x]`."""

    over_ground: bool
    tops: NDArray[np.int8]

    def __post_init__(self) -> None:
        self.tops.flags.writeable = False

    @classmethod
    def over(cls, board: Board, venue: Venue | str = Venue.LOW_ALTITUDE) -> "Sky":
        """The sky over a board as it now is. Terrain does not reach up from a ground map."""
        expect(board, Board, "board")
        if over_ground(venue):
            return cls(True, np.zeros((board.height, board.width), np.int8))
        tops = board.levels.astype(np.int64) + (board.has("woods") | board.has("jungle"))
        return cls(False, tops.clip(0, _HIGHEST_TOP).astype(np.int8))

    @property
    def venue(self) -> Venue:
        """The rules in force."""
        return Venue.GROUND_MAP if self.over_ground else Venue.LOW_ALTITUDE

    @property
    def width(self) -> int:
        """The number of columns."""
        return int(self.tops.shape[1])

    @property
    def height(self) -> int:
        """The number of rows."""
        return int(self.tops.shape[0])

    def __contains__(self, cell: Cell) -> bool:
        height, width = self.tops.shape
        return grid.on_board(cell, width, height)

    def top(self, cell: Cell) -> int:
        """The height of the terrain in a hex of the board."""
        return self.tops.item(cell[1], cell[0])

    def hexes_to(self, edge: Edge, cell: Cell) -> int:
        """How far a hex is from one edge."""
        distances = hexes_to_edges(cell, (self.width, self.height))
        return dict(zip(Edge, distances, strict=True))[edge]

    def nearest_edge(self, cell: Cell) -> Edge:
        """The edge that a hex is closest to, or farthest beyond."""
        return min(Edge, key=lambda edge: self.hexes_to(edge, cell))

    def edge_ahead(self, pose: Pose) -> Edge:
        """The edge that a pose on the rim of the board, pointing out, is about to cross."""
        return self.nearest_edge(grid.translated(pose.position, pose.facing, 1))

    def __reduce__(self) -> tuple[type, tuple[bool, NDArray[np.int8]]]:
        return Sky, (self.over_ground, self.tops)  # so that a copy's tops are read-only too
