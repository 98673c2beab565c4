"""Overlays for the ground: shaded hexes and routes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import drawsvg as svg
import numpy as np
from numpy.typing import NDArray

from boresight._base import limits
from boresight._base.batching import as_array
from boresight._base.errors import BoresightError, listed, whole
from boresight.board import Board
from boresight.hexes.grid import Cell
from boresight.view import layout
from boresight.view.colours import SIDE_COLOURS
from boresight.view.terrain import Legend, lettering, swatch


@dataclass(frozen=True)
class Shade:
    """A tint over the hexes where a `[y, x]` mask holds, with any `figures` written in them."""

    name: str
    mask: NDArray[np.bool_]
    colour: str = SIDE_COLOURS[0]
    figures: Mapping[Cell, object] | None = None

    def elements(self, board: Board) -> list[Any]:
        """The tint, and the figures over it."""
        mask = as_array(self.mask, "a mask")
        if mask.shape != board.levels.shape:
            raise BoresightError(f"a mask needs the shape {board.levels.shape}, not {mask.shape}")
        whole(np.count_nonzero(mask), "the number of shaded hexes", high=limits.DRAWN_HEXES)
        points = [layout.centre((x, y)) for y, x in np.argwhere(mask).tolist()]
        tint = "".join(f"M{x} {y}{layout.HEXAGON}" for x, y in points)
        words = [
            svg.Text(str(figure), 24, x, y + 8, text_anchor="middle", **lettering(4))
            for cell, figure in (self.figures or {}).items()
            for x, y in [layout.centre(cell)]
        ]
        return [svg.Path(tint, fill=self.colour, fill_opacity=0.45), *words]

    def legend(self) -> Legend:
        """A hex of the tint."""
        return {str(self.name): [swatch(self.colour, fill_opacity=0.45)]}


@dataclass(frozen=True)
class Track:
    """A line through some hexes, ending in a dot."""

    name: str
    hexes: Sequence[Cell]
    colour: str = SIDE_COLOURS[1]

    def elements(self, board: Board) -> list[Any]:
        """The line."""
        points = [layout.centre(board.locate(cell)) for cell in listed(self.hexes, "hexes")]
        whole(len(points), "the number of hexes in a track", 1)
        data = "M" + "L".join(f"{x} {y}" for x, y in points)
        return [*self._line(data), svg.Circle(*points[-1], 13, fill=self.colour, stroke="white")]

    def legend(self) -> Legend:
        """A length of the line."""
        return {str(self.name): self._line("M-30 0h60")}

    def _line(self, data: str) -> list[Any]:
        style = {"fill": "none", "stroke_linejoin": "round", "stroke_linecap": "round"}
        strokes = ("white", 12), (self.colour, 7)
        return [svg.Path(data, stroke=ink, stroke_width=width, **style) for ink, width in strokes]
