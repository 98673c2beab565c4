"""The two simple bots that the others are measured against."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from boresight._base.errors import unknown
from boresight.air.battle import Force
from boresight.air.bots.contract import Choice, Scored, View
from boresight.air.bots.firefight import exchange, nearest_enemies
from boresight.air.flight import Outcome
from boresight.air.moves import Moves
from boresight.hexes import Coords, batch


class Random:
    """Any candidate that stays in the air over the map, all equally likely."""

    def __init__(self, force: Force, params: Mapping[str, Any], rng: np.random.Generator) -> None:
        for name in params:
            raise unknown("parameter", name, [])
        self._rng = rng

    def __call__(self, view: View, moves: Moves) -> Choice:
        flying = int(np.count_nonzero(moves.outcome == Outcome.FLIES))
        return Choice(int(self._rng.integers(flying or 1)), reason="picked at random")


def greedy(view: View, moves: Moves) -> Choice:
    """The most expected damage dealt, less damage taken, with every enemy where it stands.

    It holds its altitude where the terrain allows. Among equal moves it closes on the nearest
    enemy, with the least thrust.
    """
    off_level = np.abs(moves.altitude - view.me.pose.altitude) + 100 * moves.outcome
    level = np.flatnonzero(off_level == off_level.min())
    dealt, taken, _ = exchange(view, moves)
    gain = (dealt - taken)[level]
    best = level[gain == gain.max()]

    enemies = nearest_enemies(view)
    middle = Coords(view.sky.width // 2, view.sky.height // 2)
    goal = enemies[0].pose.position if enemies else middle
    distance = batch.distance(np.stack([moves.x[best], moves.y[best]], axis=-1), goal)
    index = int(best[np.lexsort((moves.thrust[best], distance))[0]])

    terms = {"dealt": float(dealt[index]), "taken": -float(taken[index])}
    reason = f"expects to deal {dealt[index]:.1f} and take {taken[index]:.1f}, if no enemy moves"
    return Choice(index, reason=reason, considered=[Scored(index, sum(terms.values()), terms)])
