"""Running the search for a crossing, and reading its spans back in their order of building."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from boresight._base import limits
from boresight.bridges import rules, search, stock
from boresight.bridges.counting import SpanCounts
from boresight.bridges.laying import waits_for
from boresight.bridges.stock import Stock
from boresight.bridges.survey import FIRST_NEW, Place, Survey
from boresight.bridges.trials import NONE, NOTE, Book, Job
from boresight.ground.routes import Places
from boresight.hexes import Coords

_SPARE_SPANS = (0, 1, 3, limits.SPANS)  # beyond the hopeful count, which is mostly right
_FEW = 8  # spans. With more, a thorough search would never finish
_ANY_RANK = search.rank(limits.SPANS + 1, 0)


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
    movement: int = 0
    reached: Places | None = None
    gave_up_at: int = 0  # spans: all plans with fewer were ruled out


_HOPELESS = Outcome([])  # even the hopeful count is too high, so there was no search


def can_build(drafts: list[Draft], at_hand: Stock) -> bool:
    """Whether some builders are enough for all of some spans."""
    needs = [each.need(at_hand) for each in drafts]
    return stock.NOTHING_WILL_DO not in needs and stock.suffices(at_hand, sum(needs))


def shortest(trip: Trip) -> Outcome:
    """The best crossing, were there builders for any span."""
    return _draft(_job(trip, stock.ENGINEERS_OF_ANY_STRENGTH, limits.SPANS))


def affordable(trip: Trip, at_hand: Stock, fewest: int) -> Outcome:
    """The best crossing that some builders can make, of which none has under `fewest` spans."""
    types = at_hand.dry_type, at_hand.wet_type
    dry, wet = (bool(at_hand.layers or (at_hand.points and each)) for each in types)
    trip = trip._replace(land=trip.land._replace(bears=(dry, wet)))
    most = min(stock.most_spans(at_hand, 0), limits.SPANS)
    decks = SpanCounts.of_decks(trip.land, trip.goal, most).at(trip.start, most)
    most = min(stock.most_spans(at_hand, decks), most)
    if most < fewest:
        return _HOPELESS
    # Counting builders multiplies the ways to try, so first suppose that there are plenty.
    found = _draft(_job(trip, stock.plenty(at_hand), most))
    if not found.drafts or can_build(found.drafts, at_hand):
        return found
    return _draft(_job(trip, at_hand, most)._replace(thrifty=True))


def _job(trip: Trip, offer: Stock, most: int) -> Job:
    land, start, facing, (x, y) = trip
    return Job(land, start, facing, (x, y), offer, most)


def _draft(job: Job) -> Outcome:
    """Search quickly; and then thoroughly for a better crossing, for as long as that is quick."""
    found = _quickly(job)
    if (found is _HOPELESS and job.most == limits.SPANS) or len(found.drafts) > _FEW:
        return found
    most = len(found.drafts) or min(job.most, _FEW)
    counts = SpanCounts.of_decks(job.land, job.goal, most)
    if counts.at(job.start, most) > most:
        return found
    job = job._replace(to_go=counts.up_to(most), most=most, thorough=True)
    to_beat = search.rank(most, found.movement) if found.drafts else _ANY_RANK
    book, last = search.search(job, _thorough_patience(job.land), to_beat)
    return _read_back(job.land, book, last) if last >= 0 else found


def _patience(land: Survey) -> int:
    """The trials of a quick search: enough for a hard crossing, and to walk all of the board."""
    return min(400_000 + 24 * int(land.goings.size), limits.CROSSING_TRIALS)


def _thorough_patience(land: Survey) -> int:
    """Some hundredths of a second's worth of trials, less the time that a large board has taken."""
    return max(60_000 - 10 * int(land.goings.size), 10_000)


def _quickly(job: Job) -> Outcome:
    """Search with ever more spans allowed."""
    counts = SpanCounts.to(job.land, job.goal)
    fewest, tried = counts.at(job.start, job.most), 0
    if fewest > job.most:
        return _HOPELESS
    for most in sorted({min(fewest + spare, job.most) for spare in _SPARE_SPANS}):
        # With spans to spare, there are too many useless ways to lean on two promises.
        promises = 2 if most <= fewest + 1 else 1
        allowed = job._replace(to_go=counts.up_to(most), most=most, promises=promises)
        book, last = search.search(allowed, _patience(job.land), _ANY_RANK)
        if last == search.GAVE_UP:
            return Outcome([], reached=_reached(job.land, book), gave_up_at=max(tried + 1, fewest))
        if last != NONE:
            return _read_back(job.land, book, last)
        tried = most
    return Outcome([], reached=_reached(job.land, book))


def _reached(land: Survey, book: Book) -> Places:
    trials = book.trials[: book.used[0]["trials"]]
    old = (trials["tier"] < FIRST_NEW) & (trials["promises"] == 0)
    reached = np.zeros((*land.goings.shape, FIRST_NEW), np.bool_)
    reached[trials["y"][old], trials["x"][old], trials["tier"][old]] = True
    return reached


def _read_back(land: Survey, book: Book, last: int) -> Outcome:
    """A trial's spans in the order of their promises, but each after all that it waits for."""
    trial, drafts = book.trials[last], []
    left = sorted(_laid(book, trial["latest"]), key=lambda span: span.number)
    while left:
        span = next(each for each in left if not any(waits_for(each, other) for other in left))
        left.remove(span)
        wet = bool(land.footings[span.y, span.x]["wet"])
        lie = span.exits, span.near_side, span.repair
        drafts.append(Draft(Coords(span.x, span.y), *lie, wet, span.walked_on))
    return Outcome(drafts, int(trial["spent"]))


def _laid(book: Book, index: int) -> Iterator[SimpleNamespace]:
    while index != NONE:
        note = SimpleNamespace(**dict(zip(NOTE.names or (), book.notes.item(index), strict=True)))
        if note.laid:
            yield note
        index = note.earlier
