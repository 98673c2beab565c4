"""An offline page with a speed slider. Python draws every stop, and the browser shows one."""

from collections.abc import Callable, Sequence

import drawsvg as svg
import numpy as np

from boresight.orbit import Preview
from boresight.view import orbits
from boresight.view.drawing import as_svg
from boresight.view.pages import render

_STOPS = 150


def slider_page(
    title: str, shot_at: Callable[[float], Preview], speeds: Sequence[float], unit: str = ""
) -> str:
    """A page whose slider runs from rest to past escape, and stops at each of `speeds`."""
    first = shot_at(speeds[0])
    escape = (2 * first.conic.orbit.mu / first.conic.orbit.distance) ** 0.5 if first.conic else 0
    evenly = np.linspace(0, max(1.15 * escape, *speeds), _STOPS)
    stops = sorted({*speeds, escape, escape / 2**0.5, *(float(f"{v:.3g}") for v in evenly)})
    shots = [shot_at(speed) for speed in stops]
    masses = [(first.centre, first.radius)]
    camera = orbits.Camera(shots[::-1], masses)
    picture = orbits.backdrop(camera, masses)
    for speed, shot in zip(stops, shots, strict=True):
        shown = "inline" if speed == speeds[0] else "none"
        picture.append(svg.Group(orbits.shot_elements(shot, camera), class_="shot", display=shown))
    frames = [
        {"speed": f"{speed:.5g} {unit}", "caption": orbits.caption(shot), "numbers": shot.report()}
        for speed, shot in zip(stops, shots, strict=True)
    ]
    return render(
        "orbit.html",
        title=title,
        picture=as_svg(picture),
        frames=frames,
        start=stops.index(speeds[0]),
    )
