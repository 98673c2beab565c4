"""Heat at the end of a round, and the rolls that it forces."""

from boresight.air import control, damage
from boresight.air.aircraft import Aircraft, Status
from boresight.air.referee import Referee

# From each level of heat upward, the roll needed to avoid the effect.
_RANDOM_MOVEMENT = {5: 5, 10: 6, 15: 7, 20: 8, 25: 10}
_SHUTDOWN = {14: 4, 18: 6, 22: 8, 26: 10, 30: 13}
_AMMO_EXPLOSION = {19: 4, 23: 6, 28: 8}
_PILOT_HIT = {21: 6, 27: 9}

SAFE_HEAT = min(_RANDOM_MOVEMENT) - 1


def cool(craft: Aircraft) -> None:
    """Add the round's heat, and take off what the sinks remove."""
    if craft.tracks_heat:
        craft.heat = max(0, craft.heat + craft.heat_made - craft.cooling)


def roll_for_heat(referee: Referee, craft: Aircraft) -> None:
    """Shutdown or restart, then random movement, ammunition and the pilot."""
    what = "restart" if craft.shut_down else "avoid shutdown"
    craft.shut_down = not _avoids(referee, craft, _SHUTDOWN, what)
    if craft.status is Status.AWAY:
        return
    if not _avoids(referee, craft, _RANDOM_MOVEMENT, "keep control"):
        craft.overheated = True
        if not craft.out_of_control:
            control.fall(referee, craft, referee.dice.one(), "overheating")
    has_ammo = any(shots for _, shots in craft.ammo)
    if has_ammo and not _avoids(referee, craft, _AMMO_EXPLOSION, "avoid an explosion"):
        referee.lose(craft, Status.DESTROYED, "ammunition exploded from heat")
    if not _avoids(referee, craft, _PILOT_HIT, "avoid a pilot hit"):
        damage.hurt_pilot(referee, craft)


def _avoids(referee: Referee, craft: Aircraft, table: dict[int, int], what: str) -> bool:
    needs = max((roll for heat, roll in table.items() if craft.heat >= heat), default=0)
    if not needs or craft.lost:
        return True
    return referee.passes(craft, "heat", f"roll to {what} at heat {craft.heat}", needs)
