"""What the pilot's rules read and change. Units are metres, seconds and radians."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from boresight._base import limits
from boresight._base.errors import BoresightError, whole
from boresight._base.vectors import ORIGIN, Vector
from boresight.dogfight.craft import LASERS, Craft, CraftLike
from boresight.dogfight.figures import ByAspect
from boresight.dogfight.skills import SkillProfile
from boresight.dogfight.terms import NOBODY, CraftClass, Order

CLOSE_ESCORT, LOOSE_ESCORT = 1_600.0, 6_400.0

_CUBE = 0.75  # a small craft's side, for its size
_BEAM, _HEIGHT = 0.4, 0.25  # a large craft's, for its length
_QUOTAS = {CraftClass.STARSHIP: 6, CraftClass.FREIGHTER: 4}
_SMALL_QUOTA = 2


@dataclass(slots=True)
class Model:
    """A `Craft`, as rules read it."""

    craft_class: int
    large: bool
    quota: int  # the most that will pick it as their target at once
    box: Vector  # half its hull: to the side, up and forward
    top_speed: float
    yaw_rate: float
    pitch_rate: float
    breakoff: ByAspect
    hits_before_break: int
    laser: int
    span: float  # how far to the side its outermost laser is
    lasers: int
    ions: int


@dataclass(slots=True)
class Traits:
    """A `SkillProfile`, as rules read it."""

    lead: float
    think_interval: float
    attack_range: ByAspect
    volleys: int
    tier: int
    turret_reload: float
    exact_lead: bool
    duellist: bool


@dataclass(slots=True)
class Orders:
    """What to attack, and where to be meanwhile."""

    order: int = Order.ATTACK
    evades: bool = True
    flat: bool = False  # it must stay in the plane
    avenge: int = NOBODY  # a craft that comes before any flight
    primary: int = NOBODY  # flights
    secondary: int = NOBODY
    prey: int = NOBODY  # the class to fall back on, if not just any
    charge: int = NOBODY  # the flight to escort
    escort_range: float = CLOSE_ESCORT
    duty: int = 0  # the `Reason` for being at the station
    station: Vector = ORIGIN
    station_velocity: Vector = ORIGIN
    throttle: float = 1.0


@dataclass(slots=True)
class Mind:
    """What a pilot remembers. Times are on its own clock."""

    clock: float = 0.0
    next_think: float = 0.0
    last_think: float = 0.0
    reason: int = 0
    until: float = 0.0  # the end of a manoeuvre
    next_turn: float = 0.0  # within it
    course: Vector = ORIGIN  # that it will turn to
    target: int = NOBODY
    distance: float = 0.0
    aspect: int = 0
    aim: Vector = ORIGIN
    lead: Vector = ORIGIN  # from the target to that
    seen_velocity: Vector = ORIGIN  # the target's, at the last think
    sighted_at: float = 0.0  # when the target was last in its sights
    hits: int = 0  # taken in this run
    sidestep: Vector = ORIGIN
    next_sidestep: float = 0.0
    jink: Vector = ORIGIN  # across the line of sight, for each metre along it
    jinked_at: float = -math.inf
    hit_by: int = NOBODY  # and not yet answered
    threat: int = NOBODY  # being evaded
    was_attacking: bool = False
    beaten: bool = False
    warned_at: float = -math.inf  # of a warhead
    dodge: Vector = ORIGIN  # the course that throws it off
    warhead_gap: float = 0.0
    dice: int = 1
    more_dice: int = 1


@dataclass(slots=True)
class Controls:
    """All that thinking hands to flying and firing."""

    direction: Vector = ORIGIN
    throttle: float = 1.0
    yaw_rate: float = 0.0
    volleys: int = 0  # the trigger is down until this many have gone
    fire_mode: int = 0
    ions: bool = False
    launch: bool = False


@dataclass(slots=True)
class Arms:
    """The state of the weapons."""

    torpedoes: int = 0
    missiles: int = 0
    cannons_ready: float = 0.0
    launcher_ready: float = 0.0
    lock: float = 0.0
    launched: int = 0  # in this run
    bolt_speed: float = 0.0  # in a game that has bolts of its own


@dataclass(slots=True)
class Body:
    """A craft as others see it. `forward` and `up` have length 1, but need not be square."""

    position: Vector
    side: int
    in_play: bool
    attackers: int
    velocity: Vector
    forward: Vector
    up: Vector
    model: Model
    homing: int = 0  # warheads on their way to it
    swivels: bool = False  # which way it points is not known, so it is taken to face the pilot
    flight: int = 0
    quarry: int = NOBODY  # the flight that it is attacking


@dataclass(slots=True, kw_only=True)
class Flyer(Body):
    """A craft with its pilot."""

    skill: Traits
    arms: Arms
    controls: Controls = field(default_factory=Controls)
    mind: Mind = field(default_factory=Mind)
    orders: Orders = field(default_factory=Orders)


Others = Sequence[Body]
Numbers = Sequence[int]  # places in `Others`


@functools.lru_cache(maxsize=256)
def model_of(named: CraftLike) -> Model:
    craft = Craft.named(named)
    kind, half = CraftClass[craft.craft_class.upper()], craft.size_m / 2
    return Model(
        craft_class=kind,
        large=craft.large,
        quota=_QUOTAS.get(kind, _SMALL_QUOTA),
        box=(half * _BEAM, half * _HEIGHT, half) if craft.large else (half * _CUBE,) * 3,
        top_speed=craft.speed_m_s,
        yaw_rate=math.radians(craft.yaw_deg_s),
        pitch_rate=math.radians(craft.pitch_deg_s),
        breakoff=craft.breakoff_m,
        hits_before_break=craft.hits_before_break,
        laser=LASERS[craft.laser],
        span=max((abs(side) for side, _, _ in craft.lasers), default=0.0),
        lasers=len(craft.lasers),
        ions=len(craft.ions),
    )


def traits_of(skill: SkillProfile, think_interval: float | None) -> Traits:
    if think_interval is not None:
        skill = skill.but(think_interval=think_interval)
    return Traits(
        lead=skill.lead,
        think_interval=skill.think_interval,
        attack_range=skill.attack_range_m,
        volleys=skill.volleys,
        tier=skill.tier,
        turret_reload=skill.turret_reload,
        exact_lead=skill.exact_lead,
        duellist=skill.duellist,
    )


def arms_of(craft: Craft, warheads: bool | int) -> Arms:
    """The usual load if `warheads` is true, or else that many of each kind that it can carry."""
    if isinstance(warheads, bool | np.bool_):
        return Arms(craft.torpedoes, craft.missiles) if warheads else Arms()
    count = whole(warheads, "warheads", 0, limits.WARHEADS)
    if count and not (craft.torpedoes or craft.missiles):
        raise BoresightError(f"warheads is {count}, but a {craft.code} carries none. Leave it out")
    return Arms(count if craft.torpedoes else 0, count if craft.missiles else 0)


def check_order(order: Order, craft: Craft) -> Order:
    """The order, refused if the craft could never carry it out."""
    if order is Order.DISABLE and not craft.ions:
        raise BoresightError(
            f"the order 'disable' needs ion cannons, and a {craft.code} has none. "
            "Choose a craft such as Y-W or GUN"
        )
    return order
