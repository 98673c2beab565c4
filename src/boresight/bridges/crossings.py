"""Planning a crossing: the spans that open a route, who builds them, and the way over."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from boresight import ground
from boresight._base import limits
from boresight._base.errors import BoresightError, flag, quote, whole
from boresight._base.text import counted
from boresight.board import Board
from boresight.bridges import drafting, obstacles, placing, rules, search, sites, stock, survey
from boresight.bridges.builders import BridgeLayer, EngineerPlatoon, bridge_layer_cf, engineer_cf
from boresight.bridges.drafting import Draft, Trip
from boresight.bridges.stock import Builder
from boresight.bridges.survey import BRIDGE, GROUND, Place, Survey
from boresight.ground import Route, UnitKind, steps
from boresight.hexes import Coords
from boresight.hexes.coords import facing_of
from boresight.hexes.grid import Cell


class Span(NamedTuple):
    """A span of a plan. `builder` is a place in the list of builders, who works from `bank`."""

    target: Coords
    exits: int
    bridge_type: int
    cf: int
    repair: bool
    builder: int
    bank: Coords


@dataclass(frozen=True)
class Crossing:
    """Spans in the order to build them, and the route that they open. False if there is none."""

    spans: tuple[Span, ...]
    route: Route | None
    reason: str
    obstacle: Coords | None = None  # the hex that `reason` is about, if there is no crossing
    shallow_banks: bool = False
    _route_on: Callable[[Board], Route | None] | None = field(
        default=None, repr=False, compare=False
    )

    def __bool__(self) -> bool:
        return self.route is not None

    def build(self, board: Board) -> None:
        """Put every span on the board; or none, if the board has changed so that the plan fails."""
        if not self:
            raise BoresightError(f"there is no crossing to build: {self.reason}")
        for each in (board.copy(), board):
            for span in self.spans:
                _place(each, span, self.shallow_banks)
            if self._route_on and not self._route_on(each):
                raise BoresightError("the board has changed, and this opens no route. Plan again")


def plan_crossing(
    board: Board,
    start: Cell | str,
    goal: Cell | str,
    kind: UnitKind | str,
    *,
    tons: float | None = None,
    builders: Iterable[Builder] | None = None,
    facing: int | str | None = None,
    on_deck: bool = False,
    shallow_banks: bool = False,
) -> Crossing:
    """The fewest spans that get a unit to a goal, and of those plans the one with least movement.

    With no `builders` named, there are as many engineer platoons as it takes. Neither they nor
    the board are changed.
    """
    unit, cell = steps.walker(kind, tons), steps.standing_place(board, start, on_deck)
    shallow_banks = flag(shallow_banks, "shallow_banks")
    crew = [EngineerPlatoon(cell)] * limits.SPANS if builders is None else _checked(builders)

    route_on = partial(
        ground.route, start=cell, goal=goal, kind=kind, facing=facing, tons=tons, on_deck=on_deck
    )
    if route := route_on(board):
        return Crossing((), route, f"it needs no span: there is a route of {route.cost} MP")
    trip = Trip(
        survey.survey(board, unit, shallow_banks),
        Place(*cell, BRIDGE if on_deck else GROUND),
        search.ANY_FACING if facing is None else facing_of(facing),
        board.locate(goal),
    )
    at_hand = stock.stock_of(crew, unit.tons)
    found = shortest = drafting.shortest(trip)
    if not shortest.drafts:
        return Crossing((), None, *obstacles.of_the_land(board, trip, shortest))
    if not drafting.can_build(shortest.drafts, at_hand):
        found = drafting.affordable(trip, at_hand, len(shortest.drafts))
    if not found.drafts:
        reason, obstacle = obstacles.of_builders(shortest.drafts, at_hand, unit.tons)
        return Crossing((), None, reason + obstacles.untried(found), obstacle)

    built = board.copy()
    spans = tuple(_assigned(built, trip.land, found.drafts, crew))
    route = route_on(built)
    assert route, "the search follows the same rules as the route"
    reason = f"with {counted(len(spans), 'span')} there is a route of {route.cost} MP"
    return Crossing(spans, route, reason, None, shallow_banks, route_on)


def _checked(builders: Iterable[Builder]) -> list[Builder]:
    crew = list(builders) if np.iterable(builders) else [builders]
    whole(len(crew), "the number of builders", high=limits.BUILDERS)
    for each in crew:
        if not isinstance(each, Builder):
            raise BoresightError(
                f"a builder is an EngineerPlatoon or a BridgeLayer, not {quote(each)}"
            )
    return crew


def _assigned(
    board: Board, land: Survey, drafts: Sequence[Draft], crew: Sequence[Builder]
) -> Iterator[Span]:
    """Give each span its builder, and put it on the board."""
    at_hand = stock.stock_of(crew, land.unit.tons)
    needs = [draft.need(at_hand) for draft in drafts]
    chosen = stock.share_out(crew, land.unit.tons, needs)
    for draft, need, place in zip(drafts, needs, chosen, strict=True):
        builder, gap = crew[place], board[draft.target]
        if isinstance(builder, BridgeLayer):
            bridge_type, cf = builder.bridge_type, bridge_layer_cf(builder.bridge_type)
        else:
            bridge_type = stock.engineer_type(need)
            cf = engineer_cf(bridge_type, draft.wet)
        sides = sorted(rules.sides_of(draft.exits), key=lambda side: side != draft.near_side)
        banks = map(draft.target.translated, sides)
        bank = next(b for b in banks if sites.is_anchoring_bank(board[b], gap, land.shallow_banks))
        lie = draft.target, draft.exits
        placing.put_span(board, *lie, (bridge_type, cf), draft.repair, land.shallow_banks)
        yield Span(*lie, bridge_type, cf, draft.repair, place, bank)


def _place(board: Board, span: Span, shallow_banks: bool) -> None:
    place = placing.place_repaired_bridge if span.repair else placing.place_bridge
    place(board, span.target, span.exits, span.bridge_type, span.cf, shallow_banks)
