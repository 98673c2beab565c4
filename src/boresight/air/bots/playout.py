"""What a round's fire would cost each aircraft, were they all to stay where they are supposed."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from boresight.air import control
from boresight.air.aircraft import Aircraft
from boresight.air.bots.doctrine import Weights, frailty
from boresight.air.bots.terms import fall_is_fatal
from boresight.air.fire_rules import odds
from boresight.air.flight import Outcome
from boresight.air.flight_rules import EVADE_THRUST, carried_over
from boresight.air.moves import Move
from boresight.air.salvos import Salvo, salvos
from boresight.air.sky import Sky

Flying = dict[int, Aircraft]  # by id

_CRIPPLED = 0.3  # of its worth is left to an aircraft that is on its way home


def after_move(flying: Flying, craft: Aircraft, move: Move, evade: bool) -> Flying:
    """The aircraft on the map once one of them has made a move."""
    if move.outcome not in (Outcome.FLIES, Outcome.STALLS):
        return {id_: other for id_, other in flying.items() if id_ != craft.id}
    thrust = move.thrust + EVADE_THRUST * evade
    moved = replace(craft, pose=move.end, moved=True, evading=evade, thrust_spent=thrust)
    return flying | {craft.id: moved}


def next_round(flying: Flying) -> Flying:
    """The same aircraft as a new round begins."""
    return {
        id_: replace(
            craft,
            pose=craft.pose._replace(velocity=carried_over(craft.pose.velocity)),
            moved=False,
            evading=False,
            thrust_spent=0,
        )
        for id_, craft in flying.items()
    }


def worst_salvo(
    sky: Sky, craft: Aircraft, targets: Iterable[Aircraft], weights: Weights
) -> Salvo | None:
    """The salvo that would do most harm, which need not be the one with most damage."""
    options = salvos(sky, craft, targets)
    return max(options, key=lambda salvo: harm(sky, salvo.target, [salvo], weights), default=None)


def exchange_of_fire(sky: Sky, flying: Flying, side: int, weights: Weights) -> tuple[float, float]:
    """The harm that a side would do, and that it would suffer. Its enemies fire by default."""
    incoming: defaultdict[int, list[Salvo]] = defaultdict(list)
    for craft in flying.values():
        targets = [other for other in flying.values() if other.side != craft.side]
        if craft.side == side:
            salvo = worst_salvo(sky, craft, targets, weights)
        else:
            salvo = max(salvos(sky, craft, targets), key=lambda each: each.expected, default=None)
        if salvo:
            incoming[salvo.target.id].append(salvo)
    totals = [0.0, 0.0]
    for id_, aimed in incoming.items():
        totals[flying[id_].side == side] += harm(sky, flying[id_], aimed, weights)
    return totals[0], totals[1]


def harm(sky: Sky, craft: Aircraft, incoming: Sequence[Salvo], weights: Weights) -> float:
    """Expected damage, and the chance that it sends the aircraft out of control and down."""
    damage = sum(salvo.expected for salvo in incoming)
    hit = 1 - math.prod(salvo.misses for salvo in incoming)
    upset = 0.0
    if hit and not craft.out_of_control:
        needs = control.control_number(craft) + int(damage / hit) // control.DAMAGE_PER_MODIFIER
        fatal = fall_is_fatal(craft.pose.altitude - sky.top(craft.pose.position))
        upset = hit * (1 - odds(needs)) * (weights.upset + weights.worth * fatal)
    return (damage * frailty(craft, weights) + upset) * (_CRIPPLED if craft.crippled else 1)
