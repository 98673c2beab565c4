"""Saying what stands in the way of a crossing: the builders, the unit's weight or the land."""

import numpy as np

from boresight import ground
from boresight._base import limits
from boresight._base.text import counted
from boresight.board import Board
from boresight.bridges import drafting, sites, stock, survey
from boresight.bridges.builders import bridge_layer_cf, engineer_cf
from boresight.bridges.drafting import Draft, Outcome, Trip
from boresight.bridges.stock import Stock
from boresight.bridges.survey import BRIDGE, FIRST_NEW, NEVER, STANDING, Place
from boresight.hexes import Coords


def too_few_builders(drafts: list[Draft], at_hand: Stock) -> str:
    """Why builders of the right kinds are not enough."""
    points = sum(stock.engineer_type(draft.need) for draft in drafts)
    price = f" ({counted(points, 'point')})" * all(each.need != stock.LAYER for each in drafts)
    return (
        f"the shortest crossing takes {counted(len(drafts), 'span')}{price}, from hex "
        f"{drafts[0].target}, and the builders at hand have {_belongings(at_hand)}"
    )


def _belongings(at_hand: Stock) -> str:
    points, layers = at_hand.points, at_hand.layers + at_hand.weak_layers
    parts = [counted(points, "point")] * bool(points)
    parts += [f"{counted(layers, 'span')} to lay"] * bool(layers)
    return " and ".join(parts) or "nothing left"


def obstacle(board: Board, trip: Trip, at_hand: Stock, found: Outcome) -> tuple[str, Coords]:
    """Why no number of builders like those at hand would do, and the hex that it comes down to."""
    if not (at_hand.points and at_hand.wet_type and at_hand.dry_type):
        # Suppose engineers whose spans bear anything.
        found = drafting.draft(trip, Stock(2 * limits.SPANS, limits.SPANS, 0, 0, 1, 1))
    if not found.drafts:
        return _barrier(board, trip, found)
    tons, drafts = trip.land.unit.tons, found.drafts
    takes = f"a crossing takes {counted(len(drafts), 'span')}"
    for span in drafts:
        wet = sites.is_over_water(board[span.target])
        if not stock.lightest_type(tons, wet) and not at_hand.layers:
            return (
                f"{takes}, but no builder at hand has one that bears {tons:g} tons in hex "
                f"{span.target}. Engineers' bear {engineer_cf(2, wet)} there, and a heavy bridge "
                f"layer's {bridge_layer_cf(3)}"
            ), span.target
    if at_hand.layers:
        why = "they cannot all be straight new spans, and only a layer's would do"
    else:
        why = f"the builders at hand have {_belongings(at_hand)}"
        why += f" that would bear {tons:g} tons" * bool(at_hand.weak_layers)
    return f"{takes}, from hex {drafts[0].target}, but {why}", drafts[0].target


def _barrier(board: Board, trip: Trip, found: Outcome) -> tuple[str, Coords]:
    """The step that fails, from as near to the goal as spans can bring the unit."""
    unit, places = trip.land.unit, found.reached or _within_hope(trip)
    nearest = min(places, key=lambda place: trip.goal.distance(place[:2]))
    cell = Coords(nearest.x, nearest.y)
    ahead = (cell.translated(side) for side in cell.directions(trip.goal))
    side = cell.directions(next(each for each in ahead if each in board))[0]
    kind, on_deck = ground.UnitKind(unit.kind), nearest.tier == BRIDGE
    step = ground.step(board, cell, side, kind, tons=unit.tons or None, on_deck=on_deck)
    lie = step.to, sites.exits_for(side, (side + 3) % 6)
    if sites.bridge_site_issue(board, *lie, trip.land.shallow_banks):
        span = sites.explain(board, *lie, shallow_banks=trip.land.shallow_banks)
    else:
        span = "a span there does not lead on"
    reason = f"it can get as near as hex {cell}, where {step.reason}; and {span}"
    if found.gave_up_at:
        reason += (
            f". Plans of {found.gave_up_at} spans or more were too many to try: the limit is "
            f"{limits.CROSSING_TRIALS:,} trials"
        )
    return reason, step.to


def _within_hope(trip: Trip) -> list[Place]:
    counts = survey.spans_between(trip.land, [trip.start], limits.SPANS, backward=False)
    reached = counts[:, :, :FIRST_NEW, STANDING] != NEVER
    return [Place(x, y, tier) for y, x, tier in np.argwhere(reached).tolist()]
