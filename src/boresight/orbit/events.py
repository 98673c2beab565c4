"""What a scene announces, and who is listening."""

from collections.abc import Callable
from typing import Any

from boresight._base.errors import BoresightError, quote, unknown
from boresight._base.vectors import Vector

Payload = dict[str, Any]
Listener = Callable[[Payload], object]

EVENTS = (
    *("conicpath.changed", "massdriver.launched", "massdriver.jammed", "gravity.body.contact"),
    *("pool.ready", "pool.acquired", "pool.released"),
)


class Listeners:
    """The functions to call for each event. Any of them may change the scene, or stop listening."""

    def __init__(self) -> None:
        self._of: dict[str, list[Listener]] = {event: [] for event in EVENTS}

    def add(self, event: str, listener: Listener) -> Callable[[], None]:
        if not isinstance(event, str) or event not in EVENTS:
            raise unknown("event", event, EVENTS)
        if not callable(listener):
            raise BoresightError(f"a listener must be a function, not {quote(listener)}")
        self._of[event].append(listener)
        return lambda: self._of[event].remove(listener)

    def tell(self, event: str, payload: Payload) -> None:
        for listener in self._of[event][:]:
            listener(dict(payload))


def motion(position: Vector, velocity: Vector) -> Payload:
    """A position and a velocity, as a payload spells them."""
    return dict(zip(("x", "y", "z", "vx", "vy", "vz"), position + velocity, strict=True))
