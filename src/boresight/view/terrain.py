"""Drawing a board's terrain.

Each colour of ground is one path and each distinct symbol is defined once, so a drawing grows by
some tens of bytes a hex, and not at all for the commonest bare ground.
"""

import zlib
from collections import defaultdict
from typing import Any

import drawsvg as svg
import numpy as np
from numpy.typing import NDArray

from boresight._base import limits
from boresight._base.errors import BoresightError
from boresight.board import Board
from boresight.hexes import Coords, grid
from boresight.hexes.grid import Cell
from boresight.view import layout
from boresight.view.colours import INK, PAPER
from boresight.view.ground_colours import ground_colour
from boresight.view.symbols import Look, caption, symbols

Legend = dict[str, list[Any]]  # a name, and its sample drawn about the origin

_MOST_LABELS = 6_000
_MOST_LEVELS_LISTED = 8
_STRAIGHT = 0b001001


class Terrain:
    """The elements of a board's map, and the legend that they need.

    A `window` keeps the elements to the hexes from one corner to the opposite one. Unless
    `labelled` says otherwise, each hex is labelled if there are few enough to read.
    """

    def __init__(
        self, board: Board, window: tuple[Cell, Cell] | None = None, labelled: bool | None = None
    ) -> None:
        self._board, self._sheet = board, board.to_sheet()
        index, palette = self._sheet.index, self._sheet.palette
        self._counts = np.bincount(index.ravel(), minlength=len(palette))
        self._used = np.flatnonzero(self._counts).tolist()
        self._backdrop = self._commonest_bare()
        levels = [palette[entry].level for entry in self._used] or [0]
        span = min(levels), max(levels)
        self._colours = {entry: ground_colour(palette[entry], *span) for entry in self._used}
        (left, top), (right, bottom) = window or ((0, 0), (board.width - 1, board.height - 1))
        self._columns, self._rows = range(left, right + 1), range(top, bottom + 1)
        shown = index[top : bottom + 1, left : right + 1]
        self._labelled = shown.size <= _MOST_LABELS if labelled is None else labelled
        ys, xs = np.nonzero(shown != self._backdrop)
        self._ys, self._xs = ys + top, xs + left
        if len(self._xs) > limits.DRAWN_HEXES:
            raise BoresightError(
                f"this board has {len(self._xs):,} hexes of terrain, and a drawing can hold "
                f"{limits.DRAWN_HEXES:,}"
            )

    def _commonest_bare(self) -> int:
        palette = self._sheet.palette
        bare = [e for e in self._used if not palette[e].terrains and not palette[e].level]
        return max(bare, key=lambda entry: self._counts[entry], default=-1)

    def elements(self) -> list[Any]:
        """The map, from the ground up."""
        if not self._used:
            return []
        outline = self._outline()
        backdrop = self._colours.get(self._backdrop, ("none", ""))[0]
        return [
            svg.Path(outline, fill=backdrop),
            *self._ground(),
            svg.Path(outline, fill=_grid_pattern(), stroke=INK, stroke_width=2),
            *self._contours(),
            *self._symbols(),
            self._labels(),
        ]

    def _outline(self) -> str:
        """The board's rim. Past the edge of a window it is cut short, out of view."""
        (columns, rows), board = (self._columns, self._rows), self._board
        first = max(columns.start - 1, 0), max(rows.start - 1, 0)
        last = min(columns.stop, board.width - 1), min(rows.stop, board.height - 1)
        return layout.block_outline(first, last)

    def _ground(self) -> list[Any]:
        paths: defaultdict[str, list[str]] = defaultdict(list)
        entries = self._sheet.index[self._ys, self._xs].tolist()
        for entry, (x, y) in zip(entries, _centres(self._xs, self._ys), strict=True):
            paths[self._colours[entry][0]].append(f"M{x} {y}{layout.HEXAGON}")
        return [svg.Path("".join(path), fill=colour) for colour, path in paths.items()]

    def _contours(self) -> list[Any]:
        """A line wherever the level changes, heavier for more, and heaviest for a marked cliff."""
        levels, cliffs = self._board.levels.astype(np.int64), self._board.exits("cliff_top")
        height, width = levels.shape
        paths: defaultdict[int, list[str]] = defaultdict(list)
        for side in range(6):
            x, y = grid.translated((self._xs, self._ys), side, 1)  # type: ignore[arg-type]
            beyond = levels[np.clip(y, 0, height - 1), np.clip(x, 0, width - 1)]
            step = np.minimum(abs(levels[self._ys, self._xs] - beyond), 3)
            step[cliffs[self._ys, self._xs] >> side & 1 == 1] = 4
            drawn = (step > 0) & (x >= 0) & (x < width) & (y >= 0) & (y < height)
            (x1, y1), (x2, y2) = layout.CORNERS[side], layout.CORNERS[(side + 1) % 6]
            starts = _centres(self._xs[drawn], self._ys[drawn])
            for weight, (cx, cy) in zip(step[drawn].tolist(), starts, strict=True):
                paths[weight].append(f"M{cx + x1} {cy + y1}l{x2 - x1} {y2 - y1}")
        return [_contour("".join(paths[weight]), weight) for weight in sorted(paths)]

    def _symbols(self) -> list[Any]:
        board, at = self._board, (self._ys, self._xs)
        layers = self._sheet.index, board.exits("road"), board.exits("bridge")
        keys = zip(*(layer[at].tolist() for layer in layers), strict=True)
        places = defaultdict(list)
        for key, point in zip(keys, _centres(self._xs, self._ys), strict=True):
            places[key].append(point)
        elements = []
        for (entry, road, bridge), points in places.items():
            look = Look(self._sheet.palette[entry], road, bridge)
            parts = [part for _, drawn in symbols(look) for part in drawn]
            if self._labelled and (text := caption(look.hex)):
                parts.append(svg.Text(text, 14, 0, 31, text_anchor="middle", **lettering(2.5)))
            if parts:
                elements += _stamped(parts, f"{look!r}{self._labelled}", points)
        return elements

    def _labels(self) -> Any:
        """Every hex's label or, on a board too large to read them all, a sparse lattice of them."""
        width, height = self._board.width, self._board.height
        every = 1 if self._labelled else 10 * max(1, round((width * height) ** 0.5 / 200))
        size, lift = (12, 22) if self._labelled else (4 * every, -every)
        texts = [
            f'<text x="{x}" y="{y - lift}">{cell.label}</text>'
            for row in _each(every, self._rows)
            for column in _each(every, self._columns)
            for cell in [Coords(column, row)]
            for x, y in [layout.centre(cell)]
        ]
        style = {"font_size": size, "text_anchor": "middle", "fill": INK, "fill_opacity": 0.65}
        return svg.Group([svg.Raw("".join(texts))], **style)

    def legend(self) -> Legend:
        """A sample of each kind of ground and symbol on the board."""
        palette = self._sheet.palette
        by_height = sorted(self._used, key=lambda entry: palette[entry].floor)
        swatches = {self._colours[entry][1]: self._colours[entry][0] for entry in by_height}
        levels = [name for name in swatches if name.startswith("level")]
        skipped = set(levels) - {*levels[:: len(levels) // _MOST_LEVELS_LISTED + 1], *levels[-1:]}
        names = [*levels, *(name for name in swatches if name not in levels)]
        found = {name: [swatch(swatches[name])] for name in names if name not in skipped}
        for entry in self._used:
            for name, parts in symbols(Look(palette[entry], _STRAIGHT, _STRAIGHT)):
                found.setdefault(name, [swatch(self._colours[entry][0]), *parts])
        if self._board.exits("cliff_top").any():
            found["cliff"] = [_contour("M-30 0h60", 4)]
        return found


def lettering(halo: float) -> dict[str, Any]:
    """The style of bold words with a pale rim, which can be read over anything."""
    rim = {"stroke": PAPER, "stroke_width": halo, "stroke_linejoin": "round"}
    return {"fill": INK, "font_weight": "bold", "paint_order": "stroke", **rim}


def swatch(colour: str, **style: Any) -> Any:
    """One hex of a colour, about the origin."""
    return svg.Path(f"M0 0{layout.HEXAGON}", fill=colour, **{"stroke": INK} | style)


def _each(every: int, indices: range) -> range:
    """The indices whose printed numbers, which count from 1, are multiples of `every`."""
    return indices[-(indices.start + 1) % every :: every]


def _centres(xs: NDArray[Any], ys: NDArray[Any]) -> list[list[int]]:
    points: list[list[int]] = np.stack(layout.centre((xs, ys)), -1).tolist()  # type: ignore[arg-type]
    return points


def _contour(data: str, weight: int) -> Any:
    colour = "#1d1a17" if weight == 4 else "#6b5335"
    return svg.Path(
        data, fill="none", stroke=colour, stroke_width=2 * weight, stroke_linecap="round"
    )


def _grid_pattern() -> Any:
    pattern = svg.Pattern(2 * layout.COLUMN, 2 * layout.HALF_HEIGHT, id="boresight-grid")
    pattern.append(
        svg.Path(f"M42 36{layout.HEXAGON}M84 36h42", fill="none", stroke=INK, stroke_opacity=0.35)
    )
    return pattern


def _stamped(parts: list[Any], description: str, points: list[list[int]]) -> list[Any]:
    # Drawings in one notebook share their ids, so an id must mean the same in all of them.
    name = f"s{zlib.crc32(ascii(description).encode()):x}"
    uses = "".join(f'<use href="#{name}" x="{x}" y="{y}"/>' for x, y in points)
    return [svg.Raw("<defs>"), svg.Group(parts, id=name), svg.Raw(f"</defs>{uses}")]
