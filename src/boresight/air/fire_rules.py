"""The rules of a shot that the referee and the bots' compiled scoring share."""

from boresight._base.compiling import rule
from boresight.air.geometry_rules import in_dead_zone
from boresight.hexes import arcs

BRACKETS = ("short", "medium", "long", "extreme")
BRACKET_RANGES = (6, 12, 20, 25)
OUT_OF_RANGE = len(BRACKETS)
LONGEST_RANGE = BRACKET_RANGES[-1]
HIGHEST_ROLL = 12

_WAYS_TO_ROLL_AT_LEAST = (36, 36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0)
_SIDE_MODIFIERS = (1, 2, 2, 0)  # nose, left, right, aft


@rule
def odds(needs: int) -> float:
    """The chance that two dice show at least this much."""
    return _WAYS_TO_ROLL_AT_LEAST[min(max(needs, 0), HIGHEST_ROLL + 1)] / 36


@rule
def bracket_at(effective_range: int) -> int:
    """0 for short up to 3 for extreme, or `OUT_OF_RANGE`."""
    short, medium, long, extreme = BRACKET_RANGES
    beyond = int(effective_range > short) + int(effective_range > medium)
    return beyond + int(effective_range > long) + int(effective_range > extreme)


@rule
def arcs_that_bear(arcs_at_bearing: int, separation: int, rise: int, spheroid: bool) -> int:
    """Of the arcs that cover a target's bearing, those that can fire on it."""
    level = 0 if in_dead_zone(separation, rise) else arcs_at_bearing
    if not spheroid:
        return level
    # It stands on its tail: its nose points at all that is above, and its aft at all below.
    upright = arcs.NOSE if rise > 0 else arcs.AFT if rise < 0 else 0
    return level & ~(arcs.NOSE | arcs.AFT) | upright


@rule
def range_modifier(bracket: int) -> int:
    """The to-hit modifier for a range bracket."""
    return 2 * bracket


@rule
def side_modifier(side: int, spheroid: bool) -> int:
    """The modifier for the side struck: a target is easiest from behind, and hardest abeam."""
    return 0 if spheroid else _SIDE_MODIFIERS[side]


@rule
def standstill_modifier(velocity: int, spheroid: bool) -> int:
    """The modifier for a target that hangs in the air."""
    return -2 if velocity == 0 and not spheroid else 0


@rule
def evasion_modifier(evading: bool) -> int:
    """The modifier for an evading target."""
    return 3 if evading else 0


@rule
def low_flying_modifier(height: int, omni: bool) -> int:
    """The modifier for an attacker this many levels above the terrain."""
    return 0 if height != 1 else 1 if omni else 2
