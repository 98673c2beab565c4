"""A planned crossing, drawn over its map."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import drawsvg as svg
import numpy as np

from boresight._base.errors import expect
from boresight.board import Board
from boresight.bridges import Crossing, Span
from boresight.view import layout
from boresight.view.colours import INK, SIDE_COLOURS
from boresight.view.drawing import Drawing
from boresight.view.maps import draw
from boresight.view.marks import Shade, Track
from boresight.view.overlays import Overlay
from boresight.view.terrain import Legend

_DECK = "#f0e442"


@dataclass(frozen=True)
class Works:
    """Spans that are yet to be built, numbered in their order, with a route beneath the numbers."""

    spans: Sequence[Span]
    route: Track

    def elements(self, board: Board) -> list[Any]:
        """The decks, the route and the numbers."""
        centres = [layout.centre(span.target) for span in self.spans]
        decks = "".join(map(deck_path, centres, (span.exits for span in self.spans)))
        numbers = [part for n, at in enumerate(centres, 1) for part in _number(n, *at)]
        return [*_planks(decks), *self.route.elements(board), *numbers]

    def legend(self) -> Legend:
        """A numbered span, if there is one, and the route."""
        sample = [*_planks("M-36 0h72"), *_number(1, 0, 0)]
        spans = {"a span, in order of building": sample} if self.spans else {}
        return spans | self.route.legend()


def overlays(board: Board, crossing: Crossing) -> list[Overlay]:
    """The spans and the route; or, with no crossing, the hex that stands in the way."""
    if route := crossing.route:
        return [Works(crossing.spans, Track(f"a route of {route.cost} MP", route.hexes))]
    mask = np.zeros((board.height, board.width), np.bool_)
    x, y = crossing.obstacle or (0, 0)
    mask[y, x] = crossing.obstacle is not None
    return [Shade("what stands in the way", mask, SIDE_COLOURS[1], {(x, y): "✕"})]


def draw_crossing(board: Board, crossing: Crossing, title: str = "") -> Drawing:
    """A map with a plan on it."""
    expect(crossing, Crossing, "crossing")
    expect(board, Board, "board")
    return draw(board, *overlays(board, crossing), title=title)


def deck_path(centre: layout.Point, exits: int) -> str:
    """Path data for a span between its two exits."""
    x, y = centre
    (ax, ay), (bx, by) = (layout.side_middle(side) for side in range(6) if exits >> side & 1)
    return f"M{x + ax} {y + ay}Q{x} {y} {x + bx} {y + by}"


def _planks(data: str) -> list[Any]:
    strokes = (INK, 38), (_DECK, 31)
    return [svg.Path(data, fill="none", stroke=ink, stroke_width=width) for ink, width in strokes]


def _number(number: int, x: float, y: float) -> list[Any]:
    style = {"text_anchor": "middle", "font_weight": "bold", "fill": "white"}
    return [svg.Circle(x, y, 16, fill=INK), svg.Text(str(number), 19, x, y + 7, **style)]
