"""Overlays as the page takes them: one picture to lay over the map, and its legend."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import drawsvg as svg
import numpy as np
from numpy.typing import NDArray

from boresight.board import Board
from boresight.hexes import grid
from boresight.hexes.grid import Cell
from boresight.view import Overlay, layout
from boresight.view.colours import INK
from boresight.view.drawing import FONT
from boresight.view.terrain import Legend, swatch

Answer = dict[str, Any]
Mask = NDArray[np.bool_]

HAIRLINE = {"vector_effect": "non-scaling-stroke", "stroke_linejoin": "round"}


@dataclass(frozen=True)
class Region:
    """The hexes of a `[y, x]` mask as one outlined shape. `corner` is the mask's first hex."""

    name: str
    mask: Mask
    style: Mapping[str, Any]
    corner: Cell = (0, 0)

    def elements(self, board: Board) -> list[Any]:
        """The shape."""
        return [svg.Path(outline(self.mask, self.corner), **self.style, **HAIRLINE)]

    def legend(self) -> Legend:
        """A hex of it, unless it has no name."""
        style = {**self.style, **HAIRLINE}
        return {self.name: [swatch(style.pop("fill"), **style)]} if self.name else {}


@dataclass(frozen=True)
class Dotted:
    """A dot in each hex of a `[y, x]` mask, which leaves the terrain round it to be seen."""

    name: str
    mask: Mask
    colour: str
    size: int

    def elements(self, board: Board) -> list[Any]:
        """The dots."""
        cells: Any = np.nonzero(self.mask)[::-1]
        return dots(np.stack(layout.centre(cells), axis=-1).tolist(), self.colour, self.size)

    def legend(self) -> Legend:
        """One of them."""
        return {self.name: dots([[0, 0]], self.colour, 2 * self.size)}


def dots(points: list[list[int]], colour: str, size: int) -> list[Any]:
    """Discs with a dark rim: two paths, however many there are."""
    data = "".join(f"M{x} {y}h0" for x, y in points)
    strokes = (INK, size + 4), (colour, size)
    return [
        svg.Path(data, stroke=ink, stroke_width=w, stroke_linecap="round") for ink, w in strokes
    ]


def tint(colour: str, opacity: float, width: float = 1.5, **more: Any) -> dict[str, Any]:
    """The style of a region whose rim is its fill at full strength."""
    return {"fill": colour, "fill_opacity": opacity, "stroke": colour, "stroke_width": width} | more


def outline(mask: Mask, corner: Cell = (0, 0)) -> str:
    """Path data for the rim of a mask. It grows with the rim, and not with the area."""
    (left, top), padded = corner, np.pad(mask, 1)
    rows, columns = np.nonzero(mask)
    cells: Any = columns + left, rows + top
    centres = np.stack(layout.centre(cells), axis=-1)
    following: dict[Cell, Cell] = {}  # three hexes meet at a corner, so a rim never forks
    for side in range(6):
        x, y = grid.translated(cells, side, 1)
        rim = centres[~padded[y - top + 1, x - left + 1]]
        starts, ends = (
            map(tuple, (rim + layout.CORNERS[c % 6]).tolist()) for c in (side, side + 1)
        )
        following.update(zip(starts, ends, strict=True))
    loops = []
    while following:
        first, point = following.popitem()
        loop = [first]
        while point != first:
            loop.append(point)
            point = following.pop(point)
        loops.append(layout.polygon(loop))
    return "".join(loops)


def sketch(board: Board, overlays: Sequence[Overlay]) -> Answer:
    """Overlays as SVG, with their legend."""
    elements = [element for overlay in overlays for element in overlay.elements(board)]
    legend = {name: sample for overlay in overlays for name, sample in overlay.legend().items()}
    return {"picture": markup(elements), "legend": samples(legend)}


def samples(legend: Legend) -> dict[str, str]:
    """Each sample of a legend as SVG."""
    edge = layout.RADIUS + 4
    box = -edge, -edge, 2 * edge, 2 * edge
    return {name: markup(sample, box) for name, sample in legend.items()}


def markup(elements: Iterable[Any], box: Sequence[float] = (0, 0, 1, 1)) -> str:
    """Some drawsvg elements as SVG. The left, top, width and height matter if it stands alone."""
    picture = svg.Drawing(*box[2:], origin=box[:2], font_family=FONT)
    picture.extend(list(elements))
    return str(picture.as_svg(header=""))
