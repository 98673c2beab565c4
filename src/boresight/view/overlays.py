"""What can be drawn over a map."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

import drawsvg as svg

from boresight import air
from boresight._base.errors import whole
from boresight._base.text import counted, plain
from boresight.board import Board, Problem
from boresight.hexes import Direction
from boresight.hexes.grid import Cell
from boresight.view import layout
from boresight.view.colours import SEVERITY_COLOURS, SIDE_COLOURS
from boresight.view.terrain import Legend, lettering, swatch

_DEAD = "#5b2a86"
_LEVELS_SHOWN = 3


@runtime_checkable
class Overlay(Protocol):
    """Something drawn over a board."""

    def elements(self, board: Board) -> list[Any]:
        """Its drawsvg elements, in the units of `view.layout`."""

    def legend(self) -> Legend:
        """A sample of each thing that it draws."""


@dataclass(frozen=True)
class DeadZone:
    """Where a pose cannot aim at a target at one altitude; by default, 1 to 3 levels away."""

    venue: air.Venue
    position: Cell | str
    altitude: int
    target_altitude: int | None = None

    def _levels(self) -> list[int]:
        altitude = whole(self.altitude, "altitude", air.MINIMUM_ALTITUDE, air.MAXIMUM_ALTITUDE)
        if self.target_altitude is None:
            return list(range(1, _LEVELS_SHOWN + 1))
        other = whole(self.target_altitude, "altitude", air.MINIMUM_ALTITUDE, air.MAXIMUM_ALTITUDE)
        return [abs(other - altitude)]

    def elements(self, board: Board) -> list[Any]:
        """Nested discs, darker where more altitudes are dead."""
        x, y = layout.centre(board.locate(self.position))
        style = {
            "fill": _DEAD,
            "fill_opacity": 0.2,
            "stroke": _DEAD,
            "stroke_width": 4 * _zoom(board),
        }
        discs = [
            svg.Path(layout.disc_outline(air.dead_zone_radius(self.venue, levels)), **style)
            for levels in self._levels()
        ]
        return [svg.Group(discs, transform=f"translate({x} {y})")]

    def legend(self) -> Legend:
        """Which altitudes each shade hides."""
        shown, found = self._levels(), {}
        for number, levels in enumerate(shown):
            name = f"dead to targets {counted(levels, 'level')} or more away"
            if self.target_altitude is not None:
                name = f"dead to targets at altitude {self.target_altitude}"
            shade = 1 - 0.8 ** (len(shown) - number)
            found[name] = [
                swatch(_DEAD, fill_opacity=round(shade, 2), stroke=_DEAD, stroke_width=8)
            ]
        return found


@dataclass(frozen=True)
class Marker:
    """An aircraft, with a caption."""

    position: Cell | str
    facing: int = 0
    caption: str = ""
    side: int = 0

    def elements(self, board: Board) -> list[Any]:
        """Its shape and caption, larger on a large board so that it can still be found."""
        x, y = layout.centre(board.locate(self.position))
        colour = SIDE_COLOURS[whole(self.side, "side") % len(SIDE_COLOURS)]
        turn = 60 * Direction.of(self.facing)
        shape = svg.Path(
            layout.AIRCRAFT_SHAPE,
            fill=colour,
            stroke="white",
            stroke_width=3,
            transform=f"rotate({turn})",
        )
        words = svg.Text(plain(self.caption), 20, 0, 52, text_anchor="middle", **lettering(5))
        return [svg.Group([shape, words], transform=f"translate({x} {y}) scale({_zoom(board)})")]

    def legend(self) -> Legend:
        """Nothing: it has its own caption."""
        return {}


@dataclass(frozen=True)
class Faults:
    """A frame round each hex that has a problem."""

    problems: Sequence[Problem]

    def elements(self, board: Board) -> list[Any]:
        """The warnings, and the errors over them."""
        return [
            _frame("".join(f"M{x} {y}{layout.HEXAGON}" for x, y in points), severity)
            for severity, points in self._points().items()
        ]

    def legend(self) -> Legend:
        """A frame for each severity that is drawn."""
        return {
            severity: [_frame(f"M0 0{layout.HEXAGON}", severity)] for severity in self._points()
        }

    def _points(self) -> dict[str, list[Cell]]:
        found = {
            severity: [
                layout.centre(p.coords)
                for p in self.problems
                if p.coords and p.severity == severity
            ]
            for severity in SEVERITY_COLOURS
        }
        return {severity: points for severity, points in found.items() if points}


def _frame(data: str, severity: str) -> Any:
    dashes = "none" if severity == "error" else "12 8"
    colour = SEVERITY_COLOURS[severity]
    return svg.Path(data, fill="none", stroke=colour, stroke_width=7, stroke_dasharray=dashes)


def _zoom(board: Board) -> float:
    return max(1.0, max(board.width, board.height) / 30)
