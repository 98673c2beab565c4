"""The words of a dogfight. Batches and simulators hold them as their numbers."""

from boresight._base.terms import Term

NOBODY = -1  # in place of a craft, a flight or a side


class Aspect(Term):
    """Which of a target's cones an attacker is in."""

    FRONT = 0
    REAR = 1
    SIDE = 2
    TOP = 3
    BOTTOM = 4


class FireMode(Term):
    """How many cannons fire at once: one, half or all."""

    SINGLE = 0
    DUAL = 1
    LINK = 2


class CraftClass(Term):
    """Freighters and starships are large. The rest are small."""

    FIGHTER = 0
    TRANSPORT = 1
    UTILITY = 2
    FREIGHTER = 3
    STARSHIP = 4


class Order(Term):
    """What a pilot has been told to do."""

    ATTACK = 0
    DISABLE = 1
    ESCORT = 2
    WAYPOINTS = 3


class Reason(Term):
    """What a pilot is doing. Rules tell the groups apart by their first and last members."""

    # Free to take a target, or to answer a threat.
    SEARCHING = 0
    FOLLOWING_WAYPOINTS = 1
    IN_FORMATION = 2
    ESCORTING = 3
    # With a target.
    APPROACHING = 4
    ATTACK_RUN = 5
    WARHEAD_RUN = 6
    TRACKING = 7
    JINKING = 8
    DROPPING_BACK = 9
    HEAD_ON = 10
    # Holding a course for a time.
    BREAKING_OFF = 11
    DRIVEN_OFF = 12
    BREAKING_CIRCLE = 13
    AVOIDING_COLLISION = 14
    DODGING_WARHEAD = 15
    # Evading a threat.
    TURNING_INSIDE = 16
    SCISSORS = 17
    ZOOMING = 18
    DIVING = 19
    SPLIT_S = 20
    IMMELMANN = 21
    FLEEING = 22
    # Making no more decisions.
    GOING_HOME = 23
    FLOWN_FROM_OUTSIDE = 24

    @property
    def sentence(self) -> str:
        """What the pilot is doing, as a clause that can follow its name."""
        return _CLAUSES[self]


_CLAUSES = {
    Reason.SEARCHING: "holds its course, with no target open to it",
    Reason.FOLLOWING_WAYPOINTS: "makes for its next waypoint",
    Reason.IN_FORMATION: "keeps its place on its leader",
    Reason.ESCORTING: "stays by its charge",
    Reason.APPROACHING: "closes on the lead point",
    Reason.ATTACK_RUN: "attacks with cannons",
    Reason.WARHEAD_RUN: "flies straight at the target at 75% throttle, to lock a warhead",
    Reason.TRACKING: "tracks the exact intercept, and fires only when a bolt would hit",
    Reason.JINKING: "jinks out of its target's line of fire",
    Reason.DROPPING_BACK: "swings wide for the target's tail, having come too close",
    Reason.HEAD_ON: "meets a threat head-on",
    Reason.BREAKING_OFF: "breaks off, having come too close",
    Reason.DRIVEN_OFF: "breaks off, having taken too many hits in this run",
    Reason.BREAKING_CIRCLE: "breaks off, having circled its target too long without a shot",
    Reason.AVOIDING_COLLISION: "veers away from a large craft in its path",
    Reason.DODGING_WARHEAD: "turns hard to throw off a warhead",
    Reason.TURNING_INSIDE: "evades by turning inside the threat",
    Reason.SCISSORS: "evades by reversing its turn again and again",
    Reason.ZOOMING: "evades in a steep climb",
    Reason.DIVING: "evades in a dive",
    Reason.SPLIT_S: "evades with a half loop downward",
    Reason.IMMELMANN: "evades with a half loop upward",
    Reason.FLEEING: "outruns a distant threat, weaving",
    Reason.GOING_HOME: "goes home, with no shields and a quarter of its hull or less",
    Reason.FLOWN_FROM_OUTSIDE: "obeys commands from outside",
}


class Status(Term):
    """Whether a craft is still in the fight, and how it left if not."""

    FLYING = 0
    DESTROYED = 1
    DISABLED = 2
    GONE_HOME = 3


class Goal(Term):
    """What hangs on a flight. Its side loses with it, or wins too if it is to arrive and does."""

    NONE = 0
    SURVIVE = 1
    ARRIVE = 2


class Ending(Term):
    """How a fight ended."""

    NOT_YET = 0
    BEATEN = 1  # one side is left, or none
    ARRIVED = 2
    OUT_OF_TIME = 3
