"""Hopeful counts of the spans between some places and every other.

They ignore exits, steepness and builders, so they are quick to make, and they keep the search for a
crossing to the few decks that matter. A new deck's count includes the deck and what holds it up.
"""

from typing import Any, NamedTuple

import numpy as np

from boresight._base import limits
from boresight._base.compiling import kernel, rule, wide
from boresight.bridges import survey
from boresight.bridges.survey import (
    ALL_SIDES,
    BRIDGE,
    FIRST_NEW,
    GROUND,
    NEVER,
    Counts,
    Place,
    Survey,
)
from boresight.hexes import grid
from boresight.hexes.grid import Cell

# A deck has two counts: the fewest, and that with a chain of its own to an anchor. They differ
# where it could lean on the next deck along.
FEWEST, CHAINED = range(2)


class _Flood(NamedTuple):
    land: Survey
    counts: Counts
    waiting: Any  # entries of the flattened counts
    backward: bool
    opener: int  # the price of a span that only opens an old bridge's exit


class SpanCounts:
    """Counts by `[y, x, tier, FEWEST or CHAINED]`, worked out only as far as they are wanted."""

    def __init__(self, land: Survey, ends: list[Place], backward: bool, opener: int = 1) -> None:
        self.counts = np.full((*land.chains.shape, 2), NEVER, np.uint8)
        for x, y, tier in ends:
            self.counts[y, x, tier] = land.chains[y, x, tier]
        waiting = np.empty(self.counts.size, np.int32)
        self._flood, self._next = _Flood(land, self.counts, waiting, backward, opener), 0

    @classmethod
    def to(cls, land: Survey, goal: Cell, opener: int = 1) -> "SpanCounts":
        """Counts back from every tier of a hex."""
        ends = [Place(*goal, tier) for tier in range(land.chains.shape[2])]
        return cls(land, ends, backward=True, opener=opener)

    @classmethod
    def of_decks(cls, land: Survey, goal: Cell, most: int) -> "SpanCounts":
        """The same, of only the decks that are walked on, in plans of `most` spans."""
        chains = np.where(land.chains <= most, np.minimum(land.chains, 1), np.uint8(NEVER))
        return cls.to(land._replace(chains=chains), goal, opener=0)

    def up_to(self, spans: int) -> Counts:
        """The counts, of which all that are no more than `spans` are final."""
        while self._next <= spans:
            due = np.flatnonzero(self.counts == self._next)
            if len(due):
                self._flood.waiting[: len(due)] = due
                _settle(self._flood, len(due), self._next)
            self._next += 1
        return self.counts

    def at(self, place: Place, most: int) -> int:
        """The count of one place, or something more than `most`."""
        x, y, tier = place
        final = (n for n in range(most + 1) if self.up_to(n)[y, x, tier, FEWEST] <= n)
        return next(final, NEVER)


@kernel
def _settle(flood: _Flood, waiting: int, spans: int) -> None:
    """Pass on every count that equals `spans`."""
    _, width, tiers, _ = flood.counts.shape
    while waiting:
        rest, which = divmod(wide(flood.waiting[waiting - 1]), 2)
        rest, tier = divmod(rest, tiers)
        place = Place(rest % width, rest // width, tier)
        waiting = _spread(flood, waiting - 1, place, which, spans)


@rule
def _spread(flood: _Flood, waiting: int, place: Place, which: int, spans: int) -> int:
    """Pass a count on to the places a step away. Returns how many are then waiting."""
    land, (height, width, _, _) = flood.land, flood.counts.shape
    if which == CHAINED:
        waiting = _lower(flood, waiting, place, FEWEST, spans, spans)
    low, high = survey.tiers_in_a_step(land, place)
    for side in range(6):
        x, y = grid.translated((place.x, place.y), side, 1)
        tier = GROUND if grid.on_board((x, y), width, height) else high
        while tier < high:
            other, counts = Place(x, y, tier), flood.counts[y, x, tier]
            fewest, chained = _offers(land, place, which, spans, other)
            if fewest < counts[FEWEST] or chained < counts[CHAINED]:
                price = _price_of_step(flood, place, side, other)
                waiting = _lower(flood, waiting, other, FEWEST, fewest + price, spans)
                waiting = _lower(flood, waiting, other, CHAINED, chained + price, spans)
            tier = low if tier == BRIDGE else tier + 1  # past the decks that are too far below
    return waiting


@rule
def _offers(land: Survey, place: Place, which: int, spans: int, other: Place) -> tuple[int, int]:
    """The two counts that one of a place's counts gives to another place, a step away."""
    chain = survey.chain_at(land, other)
    if which == CHAINED:  # the other's chain can hold up both, and this one's is saved
        shared = spans - survey.chain_at(land, place) + 1 + chain
        return NEVER, shared if survey.carries(land, other, place) else NEVER
    if other.tier < FIRST_NEW:
        return spans, NEVER
    leans = chain != NEVER and survey.carries(land, place, other)
    return spans + 1 if leans else NEVER, spans + chain


@rule
def _price_of_step(flood: _Flood, place: Place, side: int, other: Place) -> int:
    """The spans that a step takes beyond those at its ends, or NEVER."""
    start, way, end = (other, (side + 3) % 6, place) if flood.backward else (place, side, other)
    spanned = max(place.tier, other.tier) >= FIRST_NEW
    if survey.step_cost(flood.land, start, ALL_SIDES, way, end, spanned) > 0:
        return 0
    opens = survey.opening(flood.land, start, end)[0]
    opens = opens and survey.step_cost(flood.land, start, ALL_SIDES, way, end, True) > 0
    return flood.opener if opens else NEVER


@rule
def _lower(flood: _Flood, waiting: int, place: Place, which: int, count: int, spans: int) -> int:
    """Lower a count. If it comes to `spans`, it waits to be passed on."""
    x, y, tier = place
    if count > limits.SPANS or count >= flood.counts[y, x, tier, which]:
        return waiting
    flood.counts[y, x, tier, which] = count
    _, width, tiers, _ = flood.counts.shape
    flood.waiting[waiting] = ((y * width + x) * tiers + tier) * 2 + which
    return waiting + (count == spans)
