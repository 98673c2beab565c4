"""Running the search for a crossing, and reading its spans back in their order of building."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boresight._base import limits
from boresight.bridges import rules, search, stock, survey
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
    wet: bool
    walked_on: bool

    @property
    def layable(self) -> bool:
        """Whether it is the sort of span that a bridge layer lays."""
        return rules.is_straight(self.exits) and not self.repair

    def need(self, at_hand: Stock) -> int:
        """What it needs of some builders."""
        return stock.need_of(at_hand, self.wet, self.layable, self.walked_on)


class Outcome(NamedTuple):
    """The spans of the best crossing. With none, `reached` has the old places that were got to."""

    drafts: list[Draft]
    reached: list[Place] | None = None
    gave_up_at: int = 0  # spans: all plans with fewer were ruled out


def can_build(drafts: list[Draft], at_hand: Stock) -> bool:
    """Whether some builders are enough for all of some spans."""
    needs = [each.need(at_hand) for each in drafts]
    return stock.NOTHING_WILL_DO not in needs and stock.suffices(at_hand, sum(needs))


def shortest(trip: Trip) -> Outcome:
    """The best crossing, were there builders for any span."""
    return _draft(trip, stock.ENGINEERS_OF_ANY_STRENGTH, limits.SPANS, thrifty=False)


def affordable(trip: Trip, at_hand: Stock, fewest: int) -> list[Draft]:
    """The best crossing that some builders can make, of which none has under `fewest` spans."""
    types = at_hand.dry_type, at_hand.wet_type
    dry, wet = (bool(at_hand.layers or (at_hand.points and each)) for each in types)
    trip = trip._replace(land=trip.land._replace(bears=(dry, wet)))
    # Were every deck to cost one span, the count would be of those that are walked on.
    walked = trip.land._replace(chains=np.where(trip.land.chains == NEVER, NEVER, np.uint8(1)))
    most = min(stock.most_spans(at_hand, 0), limits.SPANS)
    most = min(stock.most_spans(at_hand, _to_go(trip._replace(land=walked), most)[1]), most)
    if most < fewest:
        return []
    # Counting builders multiplies the ways to try, so first suppose that there are plenty.
    drafts = _draft(trip, stock.plenty(at_hand), most, thrifty=False).drafts
    if not drafts or can_build(drafts, at_hand):
        return drafts
    return _draft(trip, at_hand, most, thrifty=True).drafts


def _to_go(trip: Trip, horizon: int) -> tuple[survey.Counts, int]:
    """The hopeful count of spans to the goal: from everywhere, and from the start."""
    decks = trip.land.chains[trip.goal.y, trip.goal.x]
    ends = [Place(*trip.goal, t) for t, n in enumerate(decks) if t < FIRST_NEW or n != NEVER]
    counts = survey.spans_between(trip.land, ends, horizon, backward=True)
    return counts, int(counts[trip.start.y, trip.start.x, trip.start.tier, STANDING])


def _draft(trip: Trip, offer: Stock, most: int, thrifty: bool) -> Outcome:
    """Search with ever more spans allowed."""
    tried, trials = 0, None
    for horizon in sorted({min(each, most) for each in _HORIZONS}):
        to_go, fewest = _to_go(trip, horizon)
        for allowed in (fewest, fewest + 1, horizon):
            if max(tried + 1, fewest) <= allowed <= horizon:
                job = search.Job(trip.land, to_go, (*trip.goal,), offer, allowed, thrifty)
                trials, last = search.search(job, trip.start, trip.facing)
                if last == search.GAVE_UP:
                    return Outcome([], _reached(trials), tried + 1)
                if last != search.NONE:
                    return Outcome(_read_back(trip.land, trials, last))
                tried = allowed
    return Outcome([], None if trials is None else _reached(trials))


def _reached(trials: NDArray[Any]) -> list[Place]:
    old = trials[["x", "y", "tier"]][trials["tier"] < FIRST_NEW]
    return [Place(*place) for place in np.unique(old).tolist()]


def _read_back(land: Survey, trials: NDArray[Any], last: int) -> list[Draft]:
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
        wet = bool(land.footings[target.y, target.x]["wet"])
        chains[-1].append(Draft(target, *lie, wet, bool(parent["stage"] == search.BOARDING)))
        index = parent["latest"]
    return [each for chain in reversed(chains) for each in chain]
