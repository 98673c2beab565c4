"""Everything that a fight is. Units are metres, seconds and radians, and z is up."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from boresight._base.vectors import ORIGIN, Vector
from boresight.dogfight.brain.state import Flyer
from boresight.dogfight.brain.steering import Arc
from boresight.dogfight.terms import NOBODY
from boresight.dogfight.weapons import UNARMED

STEPS_A_SECOND = 30
STEP = 1 / STEPS_A_SECOND
UP = (0.0, 0.0, 1.0)
SYSTEMS = 8
FULL_CHARGE = 127.0

Rows = Any  # a table of records, or an array of numbers


@dataclass(slots=True)
class Gear:
    """What only the simulator needs to know of a craft."""

    shields: float
    hull: float
    damage_divisor: float
    acceleration: float
    recharges_shields: bool
    recharge_cost: float
    charged: bool
    reach: float  # a shot that starts a step further away than this cannot hit in it
    muzzles: int  # where its lasers' start, followed by its ions'
    turrets: int


@dataclass(slots=True)
class Post:
    """A craft's place in its flight."""

    first: int  # the first craft of its formation, which leads it while it can
    slot: Vector  # to the side of that one's place, above it and ahead
    anchor: Vector  # where that one starts
    scatter: float
    faces_middle: bool


@dataclass(slots=True)
class Tally:
    """A craft's part in the fight."""

    bolts: int = 0
    warheads: int = 0
    hits: int = 0
    kills: int = 0
    lost_at: float = 0.0
    lost_to: int = NOBODY  # whose hit put it out, or sent it home
    lost_by: int = UNARMED


@dataclass(slots=True, kw_only=True)
class Ship(Flyer):
    """A craft in the simulator."""

    solid: bool = True  # flying or disabled, and so there to be hit
    status: int = 0
    outside: bool = False  # flown by commands, and not by its pilot
    speed: float
    shields: float
    hull: float
    charge: float = FULL_CHARGE
    systems: int = SYSTEMS
    yaw_rate: float = 0.0  # that `yaw` was worked out for
    yaw: Arc = (1.0, 0.0)  # the most in one step
    pitch: Arc
    gear: Gear
    post: Post
    tally: Tally
    next_cannon: int = 0
    next_turret: int = 0
    turret_ready: float = 0.0
    turret_target: int = NOBODY
    waypoint: int = 0
    next_search: float = 0.0
    wanted_target: int = NOBODY  # given from outside
    gathered: int = 0  # the last look round in which the grid found it


@dataclass(slots=True)
class Shot:
    """A bolt or a warhead."""

    position: Vector
    velocity: Vector
    side: int
    last_step: int
    weapon: int
    damage: float
    owner: int
    target: int  # that it homes on
    turn: Arc  # the most in one step
    origin: Vector
    first_step: int
    struck: int


@dataclass(slots=True)
class Group:
    """A flight."""

    side: int
    first: int  # craft
    count: int
    left: int
    goal: int
    primary: int
    route: int  # where its waypoints start
    waypoints: int


@dataclass(slots=True)
class Team:
    """A side."""

    left: int
    beaten: bool = False
    arrived: bool = False
    decided_by: int = NOBODY  # the flight whose goal won or lost it


@dataclass(slots=True)
class Progress:
    """One fight's clock, counts and verdict."""

    last_step: int
    cell: float  # the side of one in the grid
    margin: float  # how far from its centre a craft must be findable
    step: int = 0
    shots: int = 0
    spent: int = 0
    looks: int = 0
    changed: bool = False  # something has happened that may decide it
    ending: int = 0
    winner: int = NOBODY


@dataclass(slots=True)
class Point:
    at: Vector = ORIGIN


class Chart(NamedTuple):
    """What every fight of a mission shares."""

    everyone: Rows  # numbers of craft
    large: Rows
    gridded: Rows
    ungridded: Rows  # every shot is tried on these
    points: Rows  # muzzles and waypoints


class World(NamedTuple):
    """The state of many fights, each table by fight; or of one, with that axis taken off."""

    progress: Rows
    ships: Rows
    groups: Rows
    teams: Rows
    shots: Rows  # those in flight come first
    spent: Rows  # shots that have ended, while there is room to keep them
    cells: Rows  # the first link in each bucket of the grid
    links: Rows  # the next link in its bucket. A craft has `CELLS_A_CRAFT` in a row
    near: Rows
