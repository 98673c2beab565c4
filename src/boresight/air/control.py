"""Control rolls, and the fall that follows a failed one."""

from boresight._base.compiling import rule
from boresight.air import damage
from boresight.air.aircraft import HITS_TO_KILL_PILOT, Aircraft, Status, Trigger
from boresight.air.designs import Kind
from boresight.air.flight_rules import top_speed
from boresight.air.referee import Referee
from boresight.air.shots import system_modifier
from boresight.hexes import Side

DAMAGE_PER_MODIFIER = 20
_IN_ATMOSPHERE = 2
_SPIN_MARGIN = 6  # failing by this much adds random movement
_CRASH_GROUP = 10
_KIND_MODIFIERS = {Kind.AERODYNE_DROPSHIP: 0, Kind.SPHEROID: 1}  # -1 for the rest


def resting_number(craft: Aircraft) -> int:
    """The control roll that it needs before thrust, velocity and triggers are counted."""
    airframe = _KIND_MODIFIERS.get(craft.kind, -1) + system_modifier(craft.avionics_hits)
    return craft.piloting + _IN_ATMOSPHERE + airframe + craft.pilot_hits


@rule
def strain_modifier(safe_thrust: int, thrust: int, velocity: int) -> int:
    """What hard flying adds to every control roll of the round."""
    return int(thrust > safe_thrust) + max(0, velocity - top_speed(safe_thrust))


def control_number(craft: Aircraft) -> int:
    """The control roll that it needs this round, before the modifiers of any triggers."""
    strain = strain_modifier(craft.safe_thrust, craft.thrust_spent, craft.pose.velocity)
    return resting_number(craft) + strain


def pilot_tolerance(craft: Aircraft) -> int:
    """The thrust that the pilot can bear within one hex."""
    return 2 * (HITS_TO_KILL_PILOT - craft.pilot_hits)


def bear_thrust(referee: Referee, craft: Aircraft, thrust: int) -> None:
    """Test the airframe and the pilot against the thrust spent within one hex."""
    excess = thrust - craft.structural_integrity
    what = f"control roll for {thrust} thrust in one hex"
    if excess > 0 and not referee.passes(craft, "control", what, control_number(craft) + excess):
        damage.lose_structure(referee, craft, 1, "broke up under thrust")
    excess = thrust - pilot_tolerance(craft)
    if excess > 0 and not craft.lost:
        needs = 2 + excess + 2 * craft.pilot_hits
        if not referee.passes(craft, "pilot", f"roll to bear {thrust} thrust in one hex", needs):
            damage.hurt_pilot(referee, craft)


def roll_for_control(referee: Referee, craft: Aircraft) -> None:
    """The round's last step: a roll for each trigger, then one to recover from an earlier loss."""
    if craft.damage_taken:
        modifier = craft.damage_taken // DAMAGE_PER_MODIFIER
        craft.triggers += (Trigger(f"{craft.damage_taken} damage", modifier),)
    recovering = 0 < craft.lost_control_in_round < referee.round
    needs = control_number(craft) + sum(trigger.modifier for trigger in craft.triggers)
    for trigger in craft.triggers:
        if craft.knocked_out_in_round:
            craft.lost_control_in_round = craft.lost_control_in_round or referee.round
        elif not craft.lost:
            margin = referee.margin(craft, "control", f"control roll for {trigger.cause}", needs)
            spins = margin <= -_SPIN_MARGIN
            craft.moves_randomly |= spins
            if spins or (margin < 0 and not craft.out_of_control):
                lose_control(referee, craft)
    able = recovering and not craft.lost and not craft.knocked_out_in_round
    if able and referee.passes(craft, "control", "roll to recover", control_number(craft)):
        craft.lost_control_in_round, craft.moves_randomly = 0, False


def lose_control(referee: Referee, craft: Aircraft) -> None:
    """Go out of control and fall 1d6 levels. One that is already out of control falls no more."""
    falls = not craft.out_of_control
    craft.lost_control_in_round = craft.lost_control_in_round or referee.round
    if falls:
        fall(referee, craft, referee.dice.one(), "losing control")


def fall(referee: Referee, craft: Aircraft, levels: int, cause: str) -> None:
    """Drop some levels, and crash if the terrain is in the way."""
    ground = referee.sky.top(craft.pose.position)
    altitude = max(craft.pose.altitude - levels, ground)
    referee.note(craft, "flight", f"fell from altitude {craft.pose.altitude} to {altitude}")
    craft.pose = craft.pose._replace(altitude=altitude)
    if altitude == ground:
        crash(referee, craft, f"crashed after {cause}")


def crash(referee: Referee, craft: Aircraft, fate: str) -> None:
    """Hit the ground. On a ground map an aircraft may survive that, but it will not fly again."""
    referee.lose(craft, Status.CRASHED, fate)
    if referee.sky.over_ground:
        groups = referee.dice.two() * (craft.pose.velocity or 2)
        for _ in range(groups):
            damage.take_hit(referee, craft, _CRASH_GROUP, Side.NOSE)
        end = "lies grounded" if craft.structural_integrity else "is a wreck"
        referee.note(craft, "flight", f"took {groups * _CRASH_GROUP} crash damage, and {end}")
