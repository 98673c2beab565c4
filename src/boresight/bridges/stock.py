"""Whether the builders at hand are enough for some spans, and which of them builds each."""

from collections.abc import Sequence
from typing import NamedTuple

from boresight._base import limits
from boresight._base.compiling import rule
from boresight.bridges.builders import (
    ENGINEER_POINTS,
    BridgeLayer,
    EngineerPlatoon,
    bridge_layer_cf,
    engineer_cf,
)

Builder = EngineerPlatoon | BridgeLayer

# What one span needs. Each is a counter of eight bits, so that the needs of many spans add up.
LIGHT, MEDIUM, LAYER, LIGHT_OR_LAYER, MEDIUM_OR_LAYER, ANYTHING = (1 << 8 * n for n in range(6))
NOTHING_WILL_DO = 0


class Stock(NamedTuple):
    """What some builders can offer to a unit of one weight."""

    points: int
    platoons: int  # that have all their points
    layers: int  # whose spans bear the unit
    weak_layers: int
    wet_type: int  # the engineers' lightest span that bears the unit over water, or 0
    dry_type: int

    @property
    def is_spent(self) -> bool:
        """Whether it can make no span at all."""
        return not (self.points or self.layers or self.weak_layers)


def stock_of(builders: Sequence[Builder], tons: float) -> Stock:
    """Count the builders' points and spans."""
    points = [each.points for each in builders if isinstance(each, EngineerPlatoon)]
    bearing = [
        bridge_layer_cf(each.bridge_type) >= tons
        for each in builders
        if isinstance(each, BridgeLayer) and each.loaded
    ]
    wet, dry = (lightest_type(tons, over_water) for over_water in (True, False))
    platoons = points.count(ENGINEER_POINTS)
    return Stock(sum(points), platoons, bearing.count(True), bearing.count(False), wet, dry)


ENGINEERS_OF_ANY_STRENGTH = Stock(2 * limits.SPANS, limits.SPANS, 0, 0, 1, 1)


def most_spans(stock: Stock, walked_on: int) -> int:
    """The most spans that a stock could make, if at least so many must bear the unit; or 0."""
    cheapest = min(filter(None, (stock.wet_type, stock.dry_type)), default=stock.points + 1)
    built = max(walked_on - stock.layers, 0)
    if cheapest * built > stock.points:
        return 0
    return stock.points - (cheapest - 1) * built + stock.layers + stock.weak_layers


def plenty(stock: Stock) -> Stock:
    """The same kinds of builder, in numbers that no crossing could use up."""
    points, layers, weak_layers = (
        2 * limits.SPANS * bool(count) for count in (stock.points, stock.layers, stock.weak_layers)
    )
    return Stock(points, points, layers, weak_layers, stock.wet_type, stock.dry_type)


def lightest_type(tons: float, over_water: bool) -> int:
    """The engineers' lightest span that bears a weight, or 0 if neither does."""
    return next((kind for kind in (1, 2) if engineer_cf(kind, over_water) >= tons), 0)


@rule
def need_of(stock: Stock, wet: bool, layable: bool, walked_on: bool) -> int:
    """What a span needs. One that only anchors another bears no weight."""
    if not walked_on:
        return ANYTHING if layable else LIGHT
    bridge_type = stock.wet_type if wet else stock.dry_type
    if layable and stock.layers:
        return (LAYER, LIGHT_OR_LAYER, MEDIUM_OR_LAYER)[bridge_type]
    return (NOTHING_WILL_DO, LIGHT, MEDIUM)[bridge_type]


@rule
def _count(needs: int, need: int) -> int:
    return needs // need & 255


@rule
def suffices(stock: Stock, needs: int) -> bool:
    """Whether the stock meets the needs. Layers go first to the spans that save most points."""
    spare = stock.layers - _count(needs, LAYER)
    if spare < 0:
        return False
    spare -= _count(needs, MEDIUM_OR_LAYER)
    medium = _count(needs, MEDIUM) + max(-spare, 0)
    spare = max(spare, 0) - _count(needs, LIGHT_OR_LAYER)
    light = _count(needs, LIGHT) + max(-spare, 0)
    light += max(_count(needs, ANYTHING) - max(spare, 0) - stock.weak_layers, 0)
    return medium <= stock.platoons and 2 * medium + light <= stock.points


def share_out(builders: Sequence[Builder], tons: float, needs: Sequence[int]) -> list[int]:
    """For each need, the place in `builders` of one that meets it and spares enough."""
    shares, chosen = [stock_of([each], tons) for each in builders], []
    left = stock_of(builders, tons)
    for done, need in enumerate(needs, 1):
        for place, share in enumerate(shares):
            if share.is_spent or not suffices(share, need):
                continue
            rest = _after(left, share, need)
            if suffices(rest, sum(needs[done:])):
                left, shares[place] = rest, _after(share, share, need)
                chosen.append(place)
                break
    return chosen


def engineer_type(need: int) -> int:
    """The type of span with which engineers meet a need, which is also its cost in points."""
    return 2 if need in (MEDIUM, MEDIUM_OR_LAYER) else 1


def _after(stock: Stock, share: Stock, need: int) -> Stock:
    """A stock once one of its builders, whose own stock is `share`, has met a need."""
    return stock._replace(
        points=stock.points - engineer_type(need) * bool(share.points),
        platoons=stock.platoons - share.platoons,
        layers=stock.layers - share.layers,
        weak_layers=stock.weak_layers - share.weak_layers,
    )
