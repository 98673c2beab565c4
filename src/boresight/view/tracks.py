"""A whole dogfight in one picture, from above."""

import drawsvg as svg
import numpy as np

from boresight._base.errors import expect
from boresight.arena import DogfightReplay
from boresight.view.colours import NIGHT, SIDE_LIGHTS, STARLIGHT
from boresight.view.drawing import Drawing, as_svg, canvas

_WIDTH, _HEIGHT, _MARGIN = 760, 560, 24


def draw_tracks(replay: DogfightReplay) -> Drawing:
    """Each craft's path in its side's colour. It ends in a dot, or in a cross if it was lost."""
    expect(replay, DogfightReplay, "replay")
    paths = [np.array([frame.position[:2] for frame in unit.frames]) for unit in replay.units]
    everywhere = np.concatenate(paths)
    middle = (everywhere.min(axis=0) + everywhere.max(axis=0)) / 2
    room = np.array([_WIDTH, _HEIGHT]) - 2 * _MARGIN
    scale = (room / np.maximum(np.ptp(everywhere, axis=0), 1.0)).min()

    picture = canvas(_WIDTH, _HEIGHT, (-_WIDTH / 2, -_HEIGHT / 2), NIGHT)
    ends = []
    results = [unit for side in replay.result.sides for unit in side.units]
    for unit, result, path in zip(replay.units, results, paths, strict=True):
        points = ((path - middle) * (scale, -scale)).round(1)
        colour, (x, y) = SIDE_LIGHTS[unit.side % len(SIDE_LIGHTS)], points[-1]
        line = svg.Lines(*points.ravel().tolist(), fill="none", stroke=colour, opacity=0.7)
        picture.append(line)
        cross = svg.Path(f"M{x},{y}m-5-5l10,10m0-10l-10,10", stroke=STARLIGHT, stroke_width=2)
        ends.append(cross if result.fate else svg.Circle(x, y, 4, fill=colour, stroke=STARLIGHT))
    picture.extend(ends)
    return Drawing(as_svg(picture), _WIDTH, _HEIGHT)
