"""Air actions: numbers that always mean the same end pose, relative to the aircraft."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boresight._base.errors import BoresightError, whole
from boresight.air import flight_rules
from boresight.air.bots import Choice, View
from boresight.air.flight import Outcome
from boresight.air.moves import Moves

REACH = 8  # hexes, or strides of 8 hexes over a ground map
CLIMBS = range(-2, 3)
COAST, LEAVE, FLEE = SPECIAL = range(3)

Mask = NDArray[np.bool_]

_SPAN = range(-REACH, REACH + 1)
# Steps straight ahead, and then steps one hexside to the right of that.
_OFFSETS = [(ahead, right) for ahead in _SPAN for right in _SPAN if abs(ahead + right) <= REACH]
_PLACES = np.full((len(_SPAN), len(_SPAN)), -1)
_PLACES[*(np.array(_OFFSETS).T + REACH)] = range(len(_OFFSETS))
_SHAPE = len(_OFFSETS), 6, len(CLIMBS), 2
_NOT_OFFERED = -1

COUNT = len(SPECIAL) + int(np.prod(_SHAPE))


class EndPose(NamedTuple):
    """What an action means. The hex is `ahead` steps on, then `right` steps 60 degrees right."""

    ahead: int
    right: int = 0
    turn: int = 0  # hexsides clockwise, from 0 to 5
    climb: int = 0
    evade: bool = False

    @property
    def action(self) -> int:
        """The number of the action that ends here."""
        if (self.ahead, self.right) not in _OFFSETS or self.climb not in CLIMBS:
            raise BoresightError(
                f"no action ends at {self}. Keep within {REACH} hexes and {CLIMBS[-1]} levels"
            )
        place = _OFFSETS.index((self.ahead, self.right))
        parts = place, whole(self.turn, "turn") % 6, CLIMBS.index(self.climb), bool(self.evade)
        return len(SPECIAL) + int(np.ravel_multi_index(parts, _SHAPE))


def meaning(action: int) -> EndPose | str:
    """The end pose of an action; or `coast`, `leave` or `flee`."""
    action = whole(action, "an action", 0, COUNT - 1)
    if action in SPECIAL:
        return ("coast", "leave", "flee")[action]
    place, turn, climb, evade = map(int, np.unravel_index(action - len(SPECIAL), _SHAPE))
    return EndPose(*_OFFSETS[place], turn, CLIMBS[climb], bool(evade))


def idle_mask() -> Mask:
    """The mask of an aircraft whose move it is not. One action stays open: no mask is empty."""
    return np.equal(np.arange(COUNT), COAST)


class Offer:
    """The actions that are open to one aircraft, and the candidate move behind each."""

    def __init__(self, view: View, moves: Moves) -> None:
        self.moves, self._name = moves, view.me.name
        self._rows = rows = np.full(COUNT, _NOT_OFFERED, np.int32)
        flying = int(np.count_nonzero(moves.outcome == Outcome.FLIES))
        found, actions = _actions(view, moves, flying)
        rows[actions] = found
        spare = moves.thrust[found] + flight_rules.EVADE_THRUST <= view.me.handling.max_thrust
        rows[actions[spare] + 1] = found[spare]
        rows[COAST] = _coasting(view, moves, flying)
        for action, outcome in ((LEAVE, Outcome.LEAVES), (FLEE, Outcome.FLEES)):
            ways = [row for row in range(flying, len(moves)) if moves.outcome[row] == outcome]
            rows[action] = min(ways, key=moves.thrust.item, default=_NOT_OFFERED)

    @property
    def mask(self) -> Mask:
        """Which actions are legal."""
        return np.not_equal(self._rows, _NOT_OFFERED)

    def choice(self, action: int) -> Choice:
        """The move for an action, refused if it is masked out."""
        meant, action = meaning(action), int(action)
        if self._rows[action] == _NOT_OFFERED:
            raise BoresightError(
                f"action {action}, {meant}, is masked out: {self._name} cannot fly it now. Choose "
                "one where the action mask is true. Action 0 always is"
            )
        evade = isinstance(meant, EndPose) and meant.evade
        return Choice(int(self._rows[action]), evade, f"Takes action {action}: {meant}.")


def _relative(
    x: NDArray[np.int32], y: NDArray[np.int32], view: View
) -> tuple[NDArray[np.int32], ...]:
    """Hexes as steps ahead of an aircraft, and steps 60 degrees to the right of ahead."""
    (own_x, own_y), facing = view.me.pose[:2]
    right = x - own_x
    ahead = (own_y - (own_x >> 1)) - (y - (x >> 1)) - right
    for _ in range(facing):
        ahead, right = ahead + right, -ahead
    return ahead, right


def _actions(view: View, moves: Moves, flying: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows that some action means, and those actions, without evading."""
    pose, stride = view.me.pose, flight_rules.stride(view.sky.over_ground)
    ahead, right = _relative(moves.x[:flying], moves.y[:flying], view)
    climb = moves.altitude[:flying] - pose.altitude
    near = np.maximum(np.maximum(abs(ahead), abs(right)), abs(ahead + right)) <= REACH * stride
    on_stride = (ahead | right) & (stride - 1) == 0
    rows = np.flatnonzero(near & on_stride & (abs(climb) <= CLIMBS[-1]))
    place = _PLACES[ahead[rows] // stride + REACH, right[rows] // stride + REACH]
    parts = place, (moves.facing[rows] - pose.facing) % 6, climb[rows] - CLIMBS[0], 0
    return rows, len(SPECIAL) + np.ravel_multi_index(parts, _SHAPE)


def _coasting(view: View, moves: Moves, flying: int) -> int:
    """The move that changes least: level, with least thrust, and then straight."""
    if not flying:
        return 0
    pose, rows = view.me.pose, np.arange(flying)
    for cost in (abs(moves.altitude - pose.altitude), moves.thrust, -moves.straight):
        rows = rows[cost[rows] == cost[rows].min()]
    return int(rows[0])
