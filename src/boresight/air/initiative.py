"""Who moves when."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from boresight.air.aircraft import Aircraft
from boresight.air.referee import Dice


def roll_initiative(dice: Dice, sides: Sequence[int]) -> list[int]:
    """The sides from the loser to the winner. Those that tie roll again among themselves."""
    if len(sides) < 2:
        return list(sides)
    rolls = {side: dice.two() for side in sides}
    ties = groupby(sorted(sides, key=rolls.__getitem__), key=rolls.__getitem__)
    return [side for _, tied in ties for side in roll_initiative(dice, list(tied))]


def move_order(sides: Sequence[int], aircraft: Sequence[Aircraft]) -> list[int]:
    """The ids in the order that they move: DropShips, then small craft, then fighters."""
    classes = groupby(sorted(aircraft, key=_size_class), key=_size_class)
    return [craft.id for _, group in classes for craft in _take_turns(sides, list(group))]


def _size_class(craft: Aircraft) -> int:
    return 0 if craft.kind.is_dropship else 2 if craft.kind.is_fighter else 1


def _take_turns(sides: Sequence[int], aircraft: list[Aircraft]) -> list[Aircraft]:
    """A larger side moves several at a time, so that all sides finish in the same pass."""
    # Moving late is an advantage that is wasted on an aircraft with no choice to make.
    aircraft.sort(key=lambda craft: not craft.out_of_control)
    unmoved = {side: [craft for craft in aircraft if craft.side == side] for side in sides}
    order = []
    for passes_left in range(min(Counter(craft.side for craft in aircraft).values()), 0, -1):
        for waiting in unmoved.values():
            count = len(waiting) // passes_left
            order += waiting[:count]
            del waiting[:count]
    return order
