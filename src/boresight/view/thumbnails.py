"""A small PNG of a board with its faults marked. Its cost does not grow with the board."""

import io
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

from boresight.board import Board, Hex, Problem
from boresight.view import layout
from boresight.view.colours import INK, PAPER, SEVERITY_COLOURS
from boresight.view.ground_colours import ground_colour

# What stands on the ground hides it: the first that a hex has.
FEATURES = {
    "bridge": "#8a6238",
    "building": "#7d7486",
    "fuel_tank": "#d9a9c4",
    "road": "#9a978f",
    "woods": "#6fa85a",
    "jungle": "#3f9f7c",
}

_LEAST_MARK = 7  # the radius in pixels, so that one hex of a large board can be found
_LEAST_GRID = 6  # the radius in pixels of the smallest hex that is outlined
_GRID, _CONTOUR = 0.88, 0.6  # how much light a line leaves


def thumbnail(board: Board, problems: Sequence[Problem], pixels: int) -> bytes:
    """A board that has hexes, with its longer side this many pixels long."""
    extent = layout.extent(board.width, board.height)
    scale = pixels / max(extent)
    x, y = _hexes_under(*(max(1, round(length * scale)) for length in extent), scale)
    inside = (x >= 0) & (x < board.width) & (y >= 0) & (y < board.height)
    places = np.where(inside, y * board.width + x, -1)

    colours = _fills(board).take(places, axis=0)
    if scale * layout.RADIUS >= _LEAST_GRID:
        _darken_rims(colours, places, _GRID)
    _darken_rims(colours, board.levels.take(places), _CONTOUR)
    colours[~inside] = ImageColor.getrgb(PAPER)

    picture = Image.fromarray(colours)
    _mark(picture, problems, scale)
    png = io.BytesIO()
    picture.quantize(method=Image.Quantize.MAXCOVERAGE).save(png, "PNG")
    return png.getvalue()


@lru_cache(maxsize=4)  # most boards of a pack have one size
def _hexes_under(width: int, height: int, scale: float) -> tuple[NDArray[np.int32], ...]:
    """The x and y of the hex at each pixel: the nearer, of those in the columns on either side."""
    across = (np.arange(width) + 0.5) / scale - layout.RADIUS
    down = ((np.arange(height) + 0.5) / scale)[:, None]
    west = (across // layout.COLUMN).astype(np.int32)
    rows, distances = [], []
    for x in (west, west + 1):
        both_parities = (down / layout.HALF_HEIGHT - (0, 1)) / 2
        rows.append(np.floor(both_parities).astype(np.int32)[:, x & 1])
        off_centre = (both_parities % 1 - 0.5) * 2 * layout.HALF_HEIGHT
        distances.append((off_centre**2)[:, x & 1] + (across - x * layout.COLUMN) ** 2)
    east = distances[1] < distances[0]
    return west + east, np.where(east, rows[1], rows[0])


def _fills(board: Board) -> NDArray[np.uint8]:
    """The red, green and blue of each hex, in row order."""
    span = int(board.levels.min()), int(board.levels.max())

    def fill(hex_: Hex) -> tuple[int, ...]:
        standing = (colour for name, colour in FEATURES.items() if name in hex_.terrains)
        return ImageColor.getrgb(next(standing, None) or ground_colour(hex_, *span)[0])

    sheet = board.to_sheet()
    return np.array([fill(hex_) for hex_ in sheet.palette], np.uint8)[sheet.index.ravel()]


def _darken_rims(colours: NDArray[np.uint8], values: NDArray[np.int32], light: float) -> None:
    rims = np.zeros(values.shape, np.bool_)
    rims[1:] = values[1:] != values[:-1]
    rims[:, 1:] |= values[:, 1:] != values[:, :-1]
    colours[rims] = colours[rims] * light


def _mark(picture: Image.Image, problems: Sequence[Problem], scale: float) -> None:
    pen, radius = ImageDraw.Draw(picture), max(_LEAST_MARK, scale * layout.RADIUS)
    for severity, colour in SEVERITY_COLOURS.items():
        centres = (layout.centre(p.coords) for p in problems if p.coords and p.severity == severity)
        for point in dict.fromkeys((round(x * scale), round(y * scale)) for x, y in centres):
            pen.regular_polygon((point, radius), 6, fill=colour, outline=INK)
