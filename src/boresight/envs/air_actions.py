"""Air actions: numbers that always mean the same end pose, relative to the aircraft."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boresight._base.compiling import kernel, rule
from boresight._base.errors import BoresightError, flag, whole
from boresight.air import flight_rules
from boresight.air.bots import Choice, View
from boresight.air.flight import Outcome
from boresight.air.moves import Moves
from boresight.air.search import Records
from boresight.hexes import grid

REACH = 8  # hexes, or strides of 8 hexes over a ground map
LEVELS = 2  # up or down
SPECIAL = "coast", "leave", "flee"
COAST, LEAVE, FLEE = range(len(SPECIAL))

Mask = NDArray[np.bool_]

_SPAN = range(-REACH, REACH + 1)
# Steps straight ahead, and then steps one hexside to the right of that.
_OFFSETS = [(ahead, right) for ahead in _SPAN for right in _SPAN if abs(ahead + right) <= REACH]
_PLACES = np.full((len(_SPAN), len(_SPAN)), -1)
_PLACES[*(np.array(_OFFSETS).T + REACH)] = range(len(_OFFSETS))
_SHAPE = len(_OFFSETS), 6, 2 * LEVELS + 1, 2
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
        ahead, right, turn, climb = map(whole, self[:4], self._fields)
        if (action := _action(ahead, right, turn % 6, climb)) == _NOT_OFFERED:
            raise BoresightError(
                f"no action ends at {self}. Keep within {REACH} hexes and {LEVELS} levels"
            )
        return action + flag(self.evade, "evade")


def meaning(action: int) -> EndPose | str:
    """The end pose of an action; or `coast`, `leave` or `flee`."""
    action = whole(action, "an action", 0, COUNT - 1)
    if action < len(SPECIAL):
        return SPECIAL[action]
    place, turn, climb, evade = map(int, np.unravel_index(action - len(SPECIAL), _SHAPE))
    return EndPose(*_OFFSETS[place], turn, climb - LEVELS, bool(evade))


def idle_mask() -> Mask:
    """The mask of an aircraft whose move it is not. One action stays open: no mask is empty."""
    return np.equal(np.arange(COUNT), COAST)


class Offer:
    """The actions that are open to one aircraft, and the candidate move behind each."""

    def __init__(self, view: View, moves: Moves) -> None:
        self.moves, self._name = moves, view.me.name
        self._rows = np.full(COUNT, _NOT_OFFERED, np.int32)
        (x, y), facing, altitude, *_ = view.me.pose
        stride, thrust = flight_rules.stride(view.sky.over_ground), view.me.handling.max_thrust
        _offer(moves.rows, _Start(x, y, int(facing), altitude, stride, thrust), self._rows)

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
        return Choice(int(self._rows[action]), evade, f"takes action {action}: {meant}")


class _Start(NamedTuple):
    x: int
    y: int
    facing: int
    altitude: int
    stride: int
    max_thrust: int


@kernel
def _offer(moves: Records, start: _Start, rows: NDArray[np.int32]) -> None:
    """Put each candidate's row at the actions that mean it."""
    rows[COAST] = 0  # if nothing flies on, this is the last resort
    for row in range(len(moves)):
        move = moves[row]
        if move["outcome"] == Outcome.FLIES.value:
            if _change(move, start) < _change(moves[rows[COAST]], start):
                rows[COAST] = row
            action = _action_for(move, start)
            if action != _NOT_OFFERED:
                rows[action] = row
                if move["thrust"] + flight_rules.EVADE_THRUST <= start.max_thrust:
                    rows[action + 1] = row
        elif move["outcome"] == Outcome.FLEES.value:
            rows[FLEE] = row
        elif move["outcome"] == Outcome.LEAVES.value and (
            rows[LEAVE] == _NOT_OFFERED or move["thrust"] < moves[rows[LEAVE]]["thrust"]
        ):
            rows[LEAVE] = row
    if rows[FLEE] != _NOT_OFFERED:  # on an edge hex: or it could come back only to leave again
        rows[LEAVE] = _NOT_OFFERED


@rule
def _change(move: Any, start: _Start) -> tuple[int, int, int, int]:
    """How far a move is from coasting: by levels, then thrust, then turning."""
    turned = int(move["facing"] != start.facing)
    return abs(move["altitude"] - start.altitude), move["thrust"], turned, -move["straight"]


@rule
def _action_for(move: Any, start: _Start) -> int:
    """The action, without evading, that means a move's end pose, if any does."""
    right, south = grid.offset((start.x, start.y), (move["x"], move["y"]))
    ahead = -(south + right) // 2
    for _ in range(start.facing):
        ahead, right = ahead + right, -ahead
    if ahead % start.stride or right % start.stride:
        return _NOT_OFFERED
    turn, climb = (move["facing"] - start.facing) % 6, move["altitude"] - start.altitude
    return _action(ahead // start.stride, right // start.stride, turn, climb)


@rule
def _action(ahead: int, right: int, turn: int, climb: int) -> int:
    if max(abs(ahead), abs(right), abs(ahead + right)) > REACH or abs(climb) > LEVELS:
        return _NOT_OFFERED
    place = int(_PLACES[ahead + REACH, right + REACH])
    return len(SPECIAL) + 2 * ((place * 6 + turn) * (2 * LEVELS + 1) + climb + LEVELS)
