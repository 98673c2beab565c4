"""The attack and breakoff envelope round a target, with one attacker in it."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import drawsvg as svg

from boresight._base.errors import expect
from boresight._base.text import plain
from boresight.dogfight import Aspect, FireMode, Situation, fire_mode
from boresight.dogfight.gunnery_rules import DUAL_RANGE, FRONT_CONE_DEG, LINK_RANGE, REAR_CONE_DEG
from boresight.view.colours import BREAKOFF, DIM, FIRE, LEAD, NIGHT, SIDE_LIGHTS, STARLIGHT
from boresight.view.drawing import Drawing, as_svg, canvas
from boresight.view.layout import AIRCRAFT_SHAPE, Point
from boresight.view.wording import sentence

CONE_EDGES = (0.0, FRONT_CONE_DEG, 180 - REAR_CONE_DEG, 180.0)  # degrees off the nose
_WIDTH, _HEIGHT, _MARGIN = 1120, 730, 28
_RADIUS, _MIDDLE = 215, 345  # of each panel; and how far down its centre is
_FIRE_OPACITY = {FireMode.SINGLE: 0.16, FireMode.DUAL: 0.45, FireMode.LINK: 0.85}
_BREAKOFF_OPACITY = 0.5
BANDS = {  # each one's colour and opacity, by its name in a legend
    **{f"{mode.words} fire": (FIRE, opacity) for mode, opacity in _FIRE_OPACITY.items()},
    "breaks off": (BREAKOFF, _BREAKOFF_OPACITY),
}
FROM_ABOVE, FROM_BESIDE = (Aspect.SIDE, Aspect.SIDE), (Aspect.TOP, Aspect.BOTTOM)


def draw_envelope(situation: Situation) -> Drawing:
    """Two cuts through the target, level and upright. The attacker is in the one nearer to it."""
    expect(situation, Situation, "situation")
    picture = canvas(_WIDTH, _HEIGHT, fill=NIGHT)
    picture.append(_text(situation.headline, 19, (_MARGIN, 42), font_weight="bold"))
    _, side, above = situation.position
    upright = situation.aspect in FROM_BESIDE
    for number, (title, flanks) in enumerate(
        (("from above", FROM_ABOVE), ("from beside", FROM_BESIDE))
    ):
        panel = svg.Group(transform=f"translate({_WIDTH * (2 * number + 1) / 4} {_MIDDLE})")
        panel.append(_text(title, 14, (0, 78 - _MIDDLE), DIM, text_anchor="middle"))
        panel.extend(list(cut_through(situation, flanks)))
        if upright == (flanks is FROM_BESIDE):
            angle = math.copysign(situation.angle, above if upright else side)
            panel.extend(list(_attack(situation, angle)))
        picture.append(panel)
    picture.extend(list(_key(situation)))
    return Drawing(as_svg(picture), _WIDTH, _HEIGHT)


def scale_of(situation: Situation) -> float:
    """The pixels to a metre at which every range fits in a panel."""
    ranges = *situation.skill.attack_range_m, *situation.target.breakoff_m
    return _RADIUS / max(*ranges, situation.distance, situation.lead_distance, 1)


def cut_through(situation: Situation, flanks: Sequence[Aspect]) -> Iterator[Any]:
    """The target and its four cones in one plane, with their bands of fire and breakoff."""
    (_, front, rear, _), scale = CONE_EDGES, scale_of(situation)
    edges = pairwise((-front, front, rear, 360 - rear, 360 - front))
    cones = Aspect.FRONT, flanks[0], Aspect.REAR, flanks[1]
    cannons = len(situation.attacker.lasers)
    for cone, (start, stop) in zip(cones, edges, strict=True):
        fires, breaks = situation.skill.attack_range_m[cone], situation.target.breakoff_m[cone]
        for near, far in pairwise((0.0, LINK_RANGE, DUAL_RANGE, math.inf)):
            near, far = max(near, breaks), min(far, fires)
            if near < far:
                shade = _FIRE_OPACITY[fire_mode(far, cone, cannons, situation.warheads_usable)]
                yield _band(near * scale, far * scale, start, stop, fill=FIRE, fill_opacity=shade)
        yield _band(0, fires * scale, start, stop, fill="none", stroke=FIRE, stroke_opacity=0.7)
        yield _band(0, breaks * scale, start, stop, fill=BREAKOFF, fill_opacity=_BREAKOFF_OPACITY)
        x, y = _at(max(fires, breaks) * scale + (32 if cone <= Aspect.REAR else 24), start, stop)
        yield _text(cone.words, 12, (x, y - 10), text_anchor="middle")
        yield _text(f"{fires:,.0f}", 12, (x, y + 4), FIRE, text_anchor="middle")
        yield _text(f"{breaks:,.0f}", 12, (x, y + 18), BREAKOFF, text_anchor="middle")
    yield _craft((0, 0), (1, 0), SIDE_LIGHTS[1])


def _attack(situation: Situation, angle: float) -> Iterator[Any]:
    scale = scale_of(situation)
    place, aim = _at(situation.distance * scale, angle), situation.lead_distance * scale
    yield svg.Line(*place, aim, 0, stroke=LEAD, stroke_dasharray="5 4")
    yield svg.Circle(aim, 0, 5, fill="none", stroke=LEAD, stroke_width=2)
    if (point := situation.intercept.point) and point[0] * scale <= _RADIUS:
        yield _cross((point[0] * scale, 0))
    yield _craft(place, (aim - place[0], -place[1]), SIDE_LIGHTS[0])


def _key(situation: Situation) -> Iterator[Any]:
    y = _HEIGHT - 96
    for number, (words, (fill, shade)) in enumerate(BANDS.items()):
        x = _MARGIN + 130 * number
        yield svg.Rectangle(x, y - 11, 20, 13, fill=fill, fill_opacity=shade)
        yield _text(words, 13, (x + 28, y))
    yield _text("Ranges are in metres.", 13, (_MARGIN + 130 * 4, y), DIM)
    reasons = situation.reasons
    yield svg.Circle(_MARGIN + 10, y + 26, 5, fill="none", stroke=LEAD, stroke_width=2)
    yield _text(f"Lead. {sentence(reasons['lead'])}", 13, (_MARGIN + 28, y + 30))
    yield _cross((_MARGIN + 10, y + 52))
    yield _text(f"Exact intercept. {sentence(reasons['intercept'])}", 13, (_MARGIN + 28, y + 56))


def _at(radius: float, *degrees: float) -> Point:
    """The point so far out, at the mean of these angles from the nose."""
    angle = math.radians(sum(degrees) / len(degrees))
    return round(radius * math.cos(angle), 1), round(-radius * math.sin(angle), 1)


def _band(near: float, far: float, start: float, stop: float, **style: Any) -> Any:
    path = svg.Path(**style).M(*_at(far, start)).A(far, far, 0, 0, 0, *_at(far, stop))
    return path.L(*_at(near, stop)).A(near, near, 0, 0, 1, *_at(near, start)).Z()


def _craft(place: Point, way: Point, colour: str) -> Any:
    turn = 90 + math.degrees(math.atan2(way[1], way[0]))
    pose = f"translate({place[0]} {place[1]}) rotate({turn:.1f}) scale(0.36)"
    return svg.Path(AIRCRAFT_SHAPE, fill=colour, stroke=NIGHT, stroke_width=3, transform=pose)


def _cross(place: Point) -> Any:
    return svg.Path(f"M{place[0]:.1f},{place[1]}m-4-4l8,8m0-8l-8,8", stroke=STARLIGHT)


def _text(words: str, size: int, place: Point, colour: str = STARLIGHT, **style: Any) -> Any:
    return svg.Text(plain(words), size, *place, fill=colour, **style)
