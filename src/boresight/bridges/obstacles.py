"""Saying what stands in the way of a crossing: the builders, the unit's weight or the land."""

from boresight._base import limits
from boresight._base.text import counted
from boresight.board import Board
from boresight.bridges import rules, sites, stock
from boresight.bridges.builders import bridge_layer_cf, engineer_cf
from boresight.bridges.counting import FEWEST, SpanCounts
from boresight.bridges.drafting import Draft, Outcome, Trip
from boresight.bridges.stock import Stock
from boresight.bridges.survey import FIRST_NEW, NEVER, Counts
from boresight.ground import UnitKind
from boresight.ground.barriers import barrier_from
from boresight.hexes import Coords


def of_builders(drafts: list[Draft], at_hand: Stock, tons: float) -> tuple[str, Coords]:
    """Why the builders cannot make the shortest crossing, and the first span that they lack."""
    takes, needs = f"the shortest crossing takes {counted(len(drafts), 'span')}", 0
    if at_hand.is_spent:
        return f"{takes}, and the builders at hand have nothing left", drafts[0].target
    for draft in drafts:
        if why := _beyond_them(draft, at_hand, tons):
            return f"{takes}, but {why}", draft.target
    for made, draft in enumerate(drafts):
        needs += draft.need(at_hand)
        if not stock.suffices(at_hand, needs):
            bearing = f" to bear {tons:g} tons" if tons else ""
            shortfall = f"{takes}, and the builders at hand can make {made} of them{bearing}"
            return shortfall + _price(drafts, at_hand), draft.target
    raise AssertionError("builders who can make every span would have had a plan")


def _beyond_them(draft: Draft, at_hand: Stock, tons: float) -> str:
    """Why no number of builders like these could make a span, if that is so."""
    need = draft.need(at_hand)
    if need != stock.NOTHING_WILL_DO and stock.suffices(stock.plenty(at_hand), need):
        return ""
    if not draft.layable and (at_hand.layers or not draft.walked_on):
        sort = "curved" if not rules.is_straight(draft.exits) else "a repair"
        return f"the one in hex {draft.target} is {sort}, and a layer lays only straight, new spans"
    layers = ", ".join(str(bridge_layer_cf(bridge_type)) for bridge_type in (1, 2, 3))
    return (
        f"no builder at hand has one that bears {tons:g} tons in hex {draft.target}. Engineers' "
        f"spans bear {engineer_cf(2, draft.wet)} there, and light to heavy layers' {layers}"
    )


def _price(drafts: list[Draft], at_hand: Stock) -> str:
    needs = [draft.need(at_hand._replace(layers=0)) for draft in drafts]
    if stock.NOTHING_WILL_DO in needs:
        return ""
    platoons = -(-sum(map(stock.engineer_type, needs)) // 2)
    return f". It would take {counted(platoons, 'fresh platoon')}"


def of_the_land(board: Board, trip: Trip, found: Outcome) -> tuple[str, Coords]:
    """The step that fails, from as near to the goal as spans can bring the unit."""
    land, places, spent = trip.land, found.reached, False
    if places is None:
        counts = SpanCounts(land, [trip.start], backward=False).up_to(limits.SPANS)[..., FEWEST]
        places = counts[:, :, :FIRST_NEW] != NEVER
        spent = bool((counts == limits.SPANS).any()) and _could_lead_on(trip, counts)
    unit = UnitKind(land.unit.kind), land.unit.tons or None
    barrier = barrier_from(board, places, trip.goal, *unit)
    if barrier is None:
        return f"no plan was found that leads all the way{untried(found)}", trip.goal
    side = barrier.nearest.directions(barrier.step.to)[0]
    lie = barrier.step.to, sites.exits_for(side, (side + 3) % 6)
    reason = f"within the limit of {limits.SPANS} spans " * spent + barrier.reason
    if sites.bridge_site_issue(board, *lie, land.shallow_banks):
        reason += f"; and {sites.explain(board, *lie, shallow_banks=land.shallow_banks)}"
    elif not (spent or found.gave_up_at):
        reason += "; and a span there does not lead on"
    return reason + untried(found), barrier.step.to


def _could_lead_on(trip: Trip, from_start: Counts) -> bool:
    """Whether spans from the goal could meet those from the start, were more allowed."""
    counts = SpanCounts.to(trip.land, trip.goal).up_to(limits.SPANS)[..., FEWEST]
    return bool((counts == limits.SPANS).any() or ((counts != NEVER) & (from_start != NEVER)).any())


def untried(found: Outcome) -> str:
    """What to add to a reason if the search gave up."""
    spans = counted(found.gave_up_at, "span")
    return f"; and plans of {spans} or more were too many to try" if found.gave_up_at else ""
