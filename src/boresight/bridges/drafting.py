"""Running the search for a crossing, and reading its spans back in their order of building."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boresight._base import limits
from boresight.bridges import search, survey
from boresight.bridges.stock import Stock
from boresight.bridges.survey import FIRST_NEW, NEVER, STANDING, Place, Survey
from boresight.hexes import Coords

# Most crossings are short, and counting only as far as they need is several times quicker.
_HORIZONS = (2, 4, 8, limits.SPANS)


class Trip(NamedTuple):
    """A unit that wants to get somewhere."""

    land: Survey
    start: Place
    facing: int
    goal: Coords


class Draft(NamedTuple):
    """A span with no builder yet."""

    target: Coords
    exits: int
    near_side: int
    repair: bool
    need: int


class Outcome(NamedTuple):
    """The spans of the best crossing. With none, `reached` has the old places that were got to."""

    drafts: list[Draft]
    reached: list[Place] | None = None
    gave_up_at: int = 0  # spans: all plans with fewer were ruled out


def draft(trip: Trip, offer: Stock, thrifty: bool = False) -> Outcome:
    """Search with ever more spans allowed."""
    most = min(offer.points + offer.layers + offer.weak_layers, limits.SPANS)
    decks = trip.land.chains[trip.goal.y, trip.goal.x]
    ends = [Place(*trip.goal, t) for t, n in enumerate(decks) if t < FIRST_NEW or n != NEVER]
    tried, trials = 0, None
    for horizon in sorted({min(each, most) for each in _HORIZONS}):
        to_go = survey.spans_between(trip.land, ends, horizon, backward=True)
        fewest = int(to_go[trip.start.y, trip.start.x, trip.start.tier, STANDING])
        for allowed in (fewest, fewest + 1, horizon):
            if max(tried + 1, fewest) <= allowed <= horizon:
                job = search.Job(trip.land, to_go, (*trip.goal,), offer, allowed, thrifty)
                trials, last = search.search(job, trip.start, trip.facing)
                if last == search.GAVE_UP:
                    return Outcome([], _reached(trials), tried + 1)
                if last != search.NONE:
                    return Outcome(_read_back(trials, last))
                tried = allowed
    return Outcome([], None if trials is None else _reached(trials))


def _reached(trials: NDArray[Any]) -> list[Place]:
    old = trials[["x", "y", "tier"]][trials["tier"] < FIRST_NEW]
    return [Place(*place) for place in np.unique(old).tolist()]


def _read_back(trials: NDArray[Any], last: int) -> list[Draft]:
    """The chains come in the order that they were found, but each is built from its end back."""
    chains: list[list[Draft]] = []
    index = trials[last]["latest"]
    while index != search.NONE:
        trial = trials[index]
        parent = trials[trial["parent"]]
        if trial["built"] == index:
            chains.append([])
        target = Coords(int(trial["span_x"]), int(trial["span_y"]))
        lie = int(trial["span_exits"]), int(trial["span_side"]), bool(trial["repair"])
        chains[-1].append(Draft(target, *lie, int(trial["needs"] - parent["needs"])))
        index = parent["latest"]
    return [each for chain in reversed(chains) for each in chain]
