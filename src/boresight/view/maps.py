"""A finished picture of a board: title, map, overlays and legend."""

import zlib
from typing import Any

import drawsvg as svg

from boresight._base.errors import expect, listed
from boresight._base.text import plain
from boresight.board import Board
from boresight.view import layout
from boresight.view.colours import INK, PAPER
from boresight.view.drawing import Drawing, as_svg, canvas
from boresight.view.overlays import Overlay
from boresight.view.terrain import Legend, Terrain

_KEY = "L level, D depth, H building height, B bridge deck"
_SCALE = 0.8  # pixels to a unit, for a board that fits in `_LARGEST` pixels
_LARGEST = 3_600
_NARROWEST = 760
_TEXT = 17  # its size in units, on a small board
_LETTER = 0.6  # about how wide one is, for its size


def draw(board: Board, *overlays: Overlay, title: str = "") -> Drawing:
    """A map of the board, with any overlays on it."""
    listed(overlays, "overlays", Overlay)
    expect(board, Board, "board")
    expect(title, str, "title")
    terrain = Terrain(board)
    map_width, map_height = layout.extent(board.width, board.height)
    text = _TEXT * max(1, max(map_width, map_height / 2) / 1500)
    margin, top = text, text * (3.2 if title else 1)
    width = max(map_width, _NARROWEST, text * 34)

    legend: Legend = {}
    for overlay in overlays:
        legend |= overlay.legend()
    legend |= terrain.legend()
    key, key_height = _legend(legend, width, text)
    size = width + 2 * margin, top + map_height + key_height + 2 * margin

    scale = min(_SCALE, _LARGEST / max(size))
    pixels = max(1, round(size[0] * scale)), max(1, round(size[1] * scale))
    picture = canvas(*size, (-margin, -top), PAPER)
    picture.set_render_size(*pixels)
    if title:
        picture.append(svg.Text(plain(title), text * 1.4, 0, -text, fill=INK, font_weight="bold"))
    picture.extend(terrain.elements())
    over = [element for overlay in overlays for element in overlay.elements(board)]
    picture.append(svg.Group(over, clip_path=_frame(map_width, map_height, margin)))
    picture.append(svg.Group(key, transform=f"translate(0 {map_height + margin:.1f})"))
    return Drawing(as_svg(picture), *pixels)


def bare_map(board: Board) -> str:
    """The terrain alone as SVG, for a page to draw over."""
    picture = canvas(*layout.extent(board.width, board.height))
    picture.extend(Terrain(board).elements())
    return as_svg(picture)


def _frame(width: int, height: int, margin: float) -> Any:
    box = -margin, -margin / 2, width + 2 * margin, height + margin
    clip = svg.ClipPath(id=f"frame{zlib.crc32(repr(box).encode()):x}")
    clip.append(svg.Rectangle(*box))
    return clip


def _legend(legend: Legend, width: float, text: float) -> tuple[list[Any], float]:
    """The samples and their names, flowed into rows, and the height that they take."""
    elements, x, y, row = [], 0.0, text, text * 2.2
    for name, sample in [*legend.items(), (_KEY, [])]:
        indent = text * 2.4 * bool(sample)
        length = indent + text * (_LETTER * len(name) + 1)
        if x and x + length > width:
            x, y = 0, y + row
        place = f"translate({x + text:.1f} {y:.1f}) scale({text / layout.RADIUS:.3f})"
        elements.append(svg.Group(sample, transform=place))
        elements.append(
            svg.Text(plain(name), round(text), round(x + indent), round(y + text / 3), fill=INK)
        )
        x += length
    return elements, y + text / 2
