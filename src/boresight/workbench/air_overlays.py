"""What the Air tab lays over the map: arcs, range brackets and the scores of moves."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from boresight import air, hexes
from boresight.air.fire_rules import BRACKET_RANGES, BRACKETS, LONGEST_RANGE
from boresight.board import Board
from boresight.hexes import Arc
from boresight.view import Overlay, layout
from boresight.view.colours import AMBER, INK
from boresight.view.terrain import Legend
from boresight.workbench.sketches import Mask, Region, dots

_NOSE, _AFT = AMBER, "#52606d"
_SHADES = 0.42, 0.25, 0.11, 0.0  # more in the nose arc, from the nearest bracket out
_LEAST_LABELLED = 4  # hexes
# From the worst moves to the best. Each is darker and larger than the last, so hue does not matter.
_GRADES = (("#ffffe0", 15), ("#a1dab4", 21), ("#41b6c4", 27), ("#2c7fb8", 34), ("#1c2a7a", 42))
_GRADE_FLOORS = (0.0, 0.35, 0.6, 0.8, 0.93)  # the share of the hexes that score less


class Label(NamedTuple):
    """Words for the page to pin to a point of the map."""

    point: layout.Point
    text: str


def dot_reach(sky: air.Sky) -> int:
    """How many hexes a dot spreads beyond its own. Over a ground map moves end far apart."""
    return 2 if sky.over_ground else 0


def arcs(sky: air.Sky, pose: air.Pose, target_altitude: int) -> tuple[list[Overlay], list[Label]]:
    """Where each arc bears on a target at one altitude, and at which range."""
    cells = _within(sky, pose, LONGEST_RANGE * sky.venue.hexes_per_velocity)
    corner = int(cells[0, 0, 0]), int(cells[0, 0, 1])
    sighting = sky.venue, pose.position, pose.altitude, cells, target_altitude
    ranges = air.batch.effective_range(*sighting)
    live = ~air.batch.in_dead_zone(*sighting) & (ranges <= LONGEST_RANGE)
    nose, left, aft, left_rear = (
        live & hexes.batch.in_arc(pose.position, pose.facing, cells, arc)
        for arc in (Arc.NOSE, Arc.LEFT_WING, Arc.AFT, Arc.LEFT_WING_REAR)
    )
    region = partial(Region, corner=corner)
    overlays: list[Overlay] = [
        region("nose arc, halved for the wings", nose, _NOSE, 0.1, rim=2),
        region("", left, _NOSE),
        region("aft arc", aft, _AFT, 0.16),
        region("", left_rear, _AFT),
    ]
    labels, nearest = [], 0
    for name, reach, shade in zip(BRACKETS, BRACKET_RANGES, _SHADES, strict=True):
        inside = ranges <= reach
        band = nose & inside & (ranges > nearest)
        overlays += [region("", band, _NOSE, shade, 0), region("range bracket", inside, INK)]
        labels += _label(cells, band & ~left, f"{name} ≤ {reach}")
        nearest = reach
    return overlays, labels


@dataclass(frozen=True)
class Scores:
    """A dot in each hex where a move ends, graded by the best score there."""

    points: NDArray[np.int64]
    scores: NDArray[np.float32]
    zoom: int

    @classmethod
    def of(cls, sky: air.Sky, moves: air.Moves, scores: NDArray[np.float32]) -> Self:
        """The dots for the moves that stay in the air over the map."""
        flies = moves.outcome == air.Outcome.FLIES
        best = np.full(sky.tops.size, -np.inf, np.float32)
        np.maximum.at(best, moves.y[flies] * sky.width + moves.x[flies], scores[flies])
        places = np.flatnonzero(np.isfinite(best))
        cells: Any = np.divmod(places, sky.width)[::-1]
        return cls(np.stack(layout.centre(cells), axis=-1), best[places], 1 + 2 * dot_reach(sky))

    def elements(self, board: Board) -> list[Any]:
        """The dots, with one path to a grade."""
        found = []
        for grade, chosen in self._grades().items():
            colour, size = _GRADES[grade]
            found += dots(self.points[chosen].tolist(), colour, self.zoom * size)
        return found

    def legend(self) -> Legend:
        """A dot of each grade, with the least score in it."""
        found: Legend = {}
        for grade, chosen in reversed(self._grades().items()):
            colour, size = _GRADES[grade]
            name = f"{'' if found else 'a move scores '}≥ {self.scores[chosen].min():.1f}"
            found[name] = dots([[0, 0]], colour, 2 * size)
        return found

    def _grades(self) -> dict[int, Mask]:
        if not len(self.scores):
            return {}
        grades = np.digitize(self.scores, np.quantile(self.scores, _GRADE_FLOORS)) - 1
        return {grade: grades == grade for grade in np.unique(grades).tolist()}


def _within(sky: air.Sky, pose: air.Pose, reach: int) -> NDArray[np.int32]:
    """The x and y of the hexes in a square round a pose, as `[y, x, axis]`."""
    x, y = (
        np.arange(max(middle - reach, 0), min(middle + reach + 1, size), dtype=np.int32)
        for middle, size in zip(pose.position, (sky.width, sky.height), strict=True)
    )
    return np.stack(np.meshgrid(x, y), axis=-1)


def _label(cells: NDArray[np.int32], mask: Mask, text: str) -> list[Label]:
    if mask.sum() < _LEAST_LABELLED:
        return []
    chosen: Any = cells[mask].T
    x, y = np.mean(layout.centre(chosen), axis=1).tolist()
    return [Label((x, y), text)]
