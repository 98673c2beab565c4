"""Overlays as the page takes them: one picture to lay over the map, and its legend."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

import drawsvg as svg
import numpy as np
from numpy.typing import NDArray

from boresight._base import limits
from boresight._base.text import plain
from boresight.board import Board
from boresight.hexes import grid
from boresight.hexes.grid import Cell
from boresight.view import Overlay, layout
from boresight.view.colours import INK
from boresight.view.drawing import as_svg, canvas
from boresight.view.terrain import Legend

Answer = dict[str, Any]
Mask = NDArray[np.bool_]

# Without a graphics card, a browser is slow to smooth a large fill, or to dash or widen a long
# line. So a fill is left jagged, and a rim of one pixel hides that.
_FILL = {"shape_rendering": "crispEdges"}
_RIM = {"fill": "none", "vector_effect": "non-scaling-stroke"}
_STEPS = [  # along each side of a hex, as numbers and as path data
    (x2 - x1, y2 - y1, f" {x2 - x1} {y2 - y1}")
    for (x1, y1), (x2, y2) in pairwise((*layout.CORNERS, layout.CORNERS[0]))
]


@dataclass(frozen=True)
class Region:
    """The hexes of a `[y, x]` mask as one outlined shape. `corner` is the mask's first hex."""

    name: str
    mask: Mask
    colour: str
    opacity: float = 0.0
    rim: int = 1  # pixels
    corner: Cell = (0, 0)

    def elements(self, board: Board) -> list[Any]:
        """The shape."""
        return self._shape(outline(self.mask, self.corner))

    def legend(self) -> Legend:
        """A hex of it, unless it has no name."""
        return {self.name: self._shape(f"M0 0{layout.HEXAGON}")} if self.name else {}

    def _shape(self, data: str) -> list[Any]:
        fill = svg.Path(data, fill=self.colour, fill_opacity=self.opacity, **_FILL)
        rim = svg.Path(data, stroke=self.colour, stroke_width=self.rim, **_RIM)
        return [fill] * bool(self.opacity) + [rim] * bool(self.rim)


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


def outline(mask: Mask, corner: Cell = (0, 0)) -> str:
    """Path data for the rim of a mask. It grows with the rim, and not with the area."""
    (left, top), padded = corner, np.pad(mask, 1)
    rows, columns = np.nonzero(mask)
    cells: Any = columns + left, rows + top
    centres = np.stack(layout.centre(cells), axis=-1)
    sides: dict[Cell, int] = {}  # by where each starts: three hexes meet there, so none forks
    for side, start in enumerate(layout.CORNERS):
        x, y = grid.translated(cells, side, 1)
        starts = centres[~padded[y - top + 1, x - left + 1]] + start
        sides |= dict.fromkeys(zip(*starts.T.tolist(), strict=True), side)
    data = []
    while sides:
        x, y = next(reversed(sides))
        data.append(f"M{x} {y}l")
        while (x, y) in sides:
            dx, dy, step = _STEPS[sides.pop((x, y))]
            x, y = x + dx, y + dy
            data.append(step)
    return "".join(data)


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


def first_few(texts: Iterable[object]) -> list[str]:
    """As many of a file's remarks as a panel lists, as plain text."""
    return [plain(text) for text in islice(texts, limits.LISTED_PROBLEMS)]


def markup(elements: Iterable[Any], box: Sequence[float] = (0, 0, 1, 1)) -> str:
    """Some drawsvg elements as SVG. The left, top, width and height matter if it stands alone."""
    left, top, width, height = box
    picture = canvas(width, height, (left, top))
    picture.extend(list(elements))
    return as_svg(picture)
