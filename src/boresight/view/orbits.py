"""Pictures of orbits, seen square on to the first shot's plane with its muzzle at the top."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import drawsvg as svg
import numpy as np

from boresight._base import limits
from boresight._base.errors import BoresightError, whole
from boresight._base.text import plain
from boresight._base.vectors import ORIGIN, Floats, Vector, across, blend
from boresight.orbit import AIM_LAYER, Conic, ConicPath, Line, Preview, Scene, preview
from boresight.orbit.components import GravityMass, MeshPrimitive
from boresight.orbit.flights import Flight
from boresight.view.colours import LEAD, NIGHT, STARLIGHT
from boresight.view.drawing import Drawing, as_svg, canvas

Ball = tuple[Vector, float]

SIZE = 760  # pixels, along the longer side of what is drawn
LINE_NAMES = {"galileo": "Galileo's parabola", "ticks": "equal steps of time"}
_MARGIN, _ROW = 28, 22
_GROUND, _SHORE = "#274b6d", "#6ea3cf"
_SHOT_COLOURS = ("#ffc740", "#ff7a85", "#7fe08a", "#6cc7ff", "#d59bff", "#f0f0a0")
_LONGEST_LABEL = 88


class Camera:
    """Maps the world to pixels, so that these shots, masses and trails are all in view."""

    def __init__(
        self, shots: Sequence[Preview], masses: Sequence[Ball], trails: Iterable[Floats] = ()
    ) -> None:
        orbits = [shot.conic.orbit for shot in shots if shot.conic]
        up, ahead = (orbits[0].up, orbits[0].ahead) if orbits else ((0.0, 0.0, 1.0), ORIGIN)
        self._axes = np.array([across(up, ahead), np.negative(up)]).T
        self._corner, self.scale = np.zeros(2), 1.0
        seen = [self(line.points) for shot in shots for line in shot.lines]
        seen += [self(points) for shot in shots for points in (*shot.arms, _muzzle(shot))]
        seen += [self(np.array([centre])) + np.array([[-r], [r]]) for centre, r in masses]
        seen += [self(trail) for trail in trails]
        everything = np.concatenate(seen) if seen else np.zeros((1, 2))
        low, extent = everything.min(axis=0), np.ptp(everything, axis=0)
        self.scale = SIZE / (float(extent.max()) or 1.0)
        self.height = math.ceil(extent[1] * self.scale)
        self._corner = low * self.scale - ((SIZE - extent[0] * self.scale) / 2, 0)

    def __call__(self, points: Floats) -> Floats:
        flat: Floats = points @ self._axes[: points.shape[1]]
        return flat * self.scale - self._corner


def draw_shots(shots: Mapping[str, Preview], title: str = "") -> Drawing:
    """Previews by label. Several get a colour each; one keeps the colours of its props."""
    colours = _SHOT_COLOURS if len(shots) > 1 else ()
    masses = list({(shot.centre, shot.radius): None for shot in shots.values()})
    return _picture(shots, masses, {}, title, colours)


def draw_scene(scene: Scene, flights: Mapping[str, Flight] | None = None) -> Drawing:
    """A scene's masses and previews, and the trails of any real shots."""
    shots = {id_: scene.next_shot(id_) for id_, e in scene.entities.items() if ConicPath in e}
    return _picture(shots, masses_of(scene), flights or {}, scene.name, ())


def cannons_of(scene: Scene) -> list[str]:
    """The ids of the previewed cannons, of which there must be one."""
    if not (ids := [id_ for id_, entity in scene.entities.items() if ConicPath in entity]):
        raise BoresightError("no entity in play has a ConicPath, so there is no orbit")
    return ids


def masses_of(scene: Scene) -> list[Ball]:
    """The masses that can be seen."""
    return [
        (entity[MeshPrimitive].position, entity[GravityMass].radius)
        for entity in scene.entities.values()
        if GravityMass in entity and entity[MeshPrimitive].visible
    ]


def draw_conic(conic: Conic) -> Drawing:
    """A bare orbit round a point."""
    size = conic.orbit.distance
    path = ConicPath(body_radius=0, max_distance=6 * size, width=size / 80, dash_fill=1, dashes=1)
    return draw_shots({"": preview(*conic.state_at(0), conic.orbit.mu, 0, path)})


def caption(shot: Preview) -> str:
    """What becomes of a shot, in a few words."""
    if (conic := shot.conic) is None:
        return "no orbit"
    if landing := shot.landing:
        return f"{conic.kind}, lands {landing.angle:.1f}° round after {landing.time:,.5g} s"
    return f"{conic.kind}, " + (f"one lap in {conic.period:,.5g} s" if conic.bound else "escapes")


def shot_elements(shot: Preview, camera: Camera) -> list[Any]:
    """One shot as SVG elements, back to front."""
    return _stacked(_layers(shot, camera))


def _stacked(layered: list[tuple[int, Any]]) -> list[Any]:
    return [element for _, element in sorted(layered, key=lambda pair: pair[0])]


def _layers(shot: Preview, camera: Camera, colour: str = "") -> list[tuple[int, Any]]:
    """A shot's lines and its muzzle as SVG elements, each with its layer."""
    paths = []
    for line in shot.lines:
        stroke = colour if colour and line.name == "orbit" else ink(line)
        width = line.width * camera.scale
        paths.append((line.layer, _path(camera(line.points), line.starts.tolist(), stroke, width)))
    x, y = camera(_muzzle(shot))[0].round(2)
    return [*paths, (AIM_LAYER, svg.Circle(x, y, 4, fill=STARLIGHT))]


def backdrop(camera: Camera, masses: Sequence[Ball], top: int = 0, below: int = 0) -> Any:
    """The sky and the masses, with room above and below for words."""
    size = SIZE + 2 * _MARGIN, camera.height + 2 * _MARGIN + top + below
    picture = canvas(*size, (-_MARGIN, -_MARGIN - top), NIGHT)
    picture.extend([globe(camera, *mass) for mass in masses])
    return picture


def globe(camera: Camera, centre: Vector, radius: float) -> Any:
    """A mass."""
    x, y = camera(np.array([centre]))[0].round(2)
    return svg.Circle(x, y, max(radius * camera.scale, 2), fill=_GROUND, stroke=_SHORE)


def _picture(
    shots: Mapping[str, Preview],
    masses: Sequence[Ball],
    flights: Mapping[str, Flight],
    title: str,
    colours: Sequence[str],
) -> Drawing:
    whole(len(shots), "the number of shots in a picture", high=limits.DRAWN_SHOTS)
    trails = [flight.rows[:, 1:4] for flight in flights.values()]
    camera = Camera(list(shots.values()), masses, trails)
    elements = [(AIM_LAYER, _path(camera(trail), [0], LEAD, 1.5)) for trail in trails]
    key: dict[str, str] = {}
    for number, (label, shot) in enumerate(shots.items()):
        colour = colours[number % len(colours)] if colours else ""
        elements += _layers(shot, camera, colour)
        own = next((ink(line) for line in shot.lines if line.name == "orbit"), NIGHT)
        key[f"{label}: {caption(shot)}" if label else caption(shot)] = colour or own
    lines = [line for shot in shots.values() for line in shot.lines]
    key |= {LINE_NAMES[line.name]: ink(line) for line in lines if line.name in LINE_NAMES}
    key |= {"real shots": LEAD} if trails else {}

    picture = backdrop(camera, masses, 30 * bool(title), _ROW * (len(key) + 1))
    picture.extend(_stacked(elements))
    if title:
        picture.append(svg.Text(plain(title), 19, 0, -26, fill=STARLIGHT, font_weight="bold"))
    for row, (words, colour) in enumerate(key.items(), 2):
        y = camera.height + row * _ROW
        picture.append(svg.Rectangle(0, y - 7, 22, 4, fill=colour))
        picture.append(svg.Text(plain(words)[-_LONGEST_LABEL:], 14, 32, y, fill=STARLIGHT))
    return Drawing(as_svg(picture), picture.width, picture.height)


def _muzzle(shot: Preview) -> Floats:
    if shot.conic is None:
        return np.array([shot.centre])
    return np.array([blend(shot.centre, 1.0, shot.conic.orbit.up, shot.conic.orbit.distance)])


def ink(line: Line) -> str:
    """A line's colour."""
    return "#" + bytes(round(255 * channel) for channel in line.color).hex()


def _path(points: Floats, starts: list[int], colour: str, width: float) -> Any:
    pairs = [f"{x:.1f},{y:.1f}" for x, y in points.tolist()]
    d = "".join("M" + " ".join(pairs[a:b]) for a, b in pairwise([*starts, len(pairs)]))
    return svg.Path(
        d, fill="none", stroke=colour, stroke_width=f"{width:.3g}", stroke_linejoin="round"
    )
