"""An aircraft in a battle: its design, its pilot, and all that has happened to it."""

from enum import Enum
from functools import lru_cache
from typing import NoReturn

import msgspec
from msgspec.structs import astuple

from boresight._base.errors import expect, whole
from boresight.air.designs import Design, Kind, Mount
from boresight.air.flight_rules import Handling
from boresight.air.sky import Pose

DEFAULT_GUNNERY = 4
DEFAULT_PILOTING = 5
WORST_SKILL = 8
HITS_TO_KILL_PILOT = 6
HITS_TO_WRECK_SYSTEM = 3
THRUST_LOST_PER_ENGINE_HIT = 2
HEAT_PER_ENGINE_HIT = 2


class Status(Enum):
    """Whether an aircraft is still in the fight."""

    FLYING = "flying"
    AWAY = "away"  # off the map, and coming back
    DESTROYED = "destroyed"
    CRASHED = "crashed"
    FLED = "fled"


class Trigger(msgspec.Struct, frozen=True):
    """A reason for a control roll at the end of this round."""

    cause: str
    modifier: int = 0


class Aircraft(msgspec.Struct):
    """The state of one aircraft. Its `id` is its place in the battle's list."""

    id: int
    name: str
    side: int
    design: Design
    gunnery: int
    piloting: int
    pose: Pose
    armor: tuple[int, ...]
    structural_integrity: int
    heat_sinks: int
    ammo: tuple[tuple[str, int], ...]
    status: Status = Status.FLYING
    fate: str = ""  # how it was lost
    lost_under_fire: bool = False  # hit in that round, or out of control since a hit
    hit_in_round: int = 0  # the latest
    returns_in_round: int = 0

    heat: int = 0
    spent_weapons: frozenset[int] = frozenset()  # destroyed, or one-shot and fired
    engine_hits: int = 0
    sensor_hits: int = 0
    avionics_hits: int = 0
    fire_control_hits: int = 0
    pilot_hits: int = 0
    fuel_tank_hit: bool = False

    lost_control_in_round: int = 0  # 0 while in control
    moves_randomly: bool = False
    knocked_out_in_round: int = 0  # 0 while awake
    shut_down: bool = False

    # These last one round.
    moved: bool = False
    evading: bool = False
    overheated: bool = False  # it failed the heat roll, and spins from the next round
    thrust_spent: int = 0
    heat_made: int = 0
    damage_taken: int = 0
    triggers: tuple[Trigger, ...] = ()

    @property
    def kind(self) -> Kind:
        """The kind of aircraft that it is."""
        return self.design.kind

    @property
    def lost(self) -> bool:
        """Whether it is out of the battle for good."""
        return self.status is not Status.FLYING and self.status is not Status.AWAY

    @property
    def safe_thrust(self) -> int:
        """Safe thrust after engine damage."""
        return max(0, self.design.safe_thrust - THRUST_LOST_PER_ENGINE_HIT * self.engine_hits)

    @property
    def handling(self) -> Handling:
        """What the rules of flight need to know of it."""
        return Handling(int(self.design.kind), self.safe_thrust)

    @property
    def tracks_heat(self) -> bool:
        """Whether its weapons heat it. A conventional fighter's do not."""
        return self.design.kind is not Kind.CONVENTIONAL_FIGHTER

    @property
    def cooling(self) -> int:
        """The heat that it sheds in a round, less what a damaged engine makes."""
        capacity = self.heat_sinks * (2 if self.design.double_heat_sinks else 1)
        return capacity - HEAT_PER_ENGINE_HIT * self.engine_hits

    @property
    def disabled(self) -> bool:
        """Whether it is shut down or its pilot is unconscious."""
        return self.shut_down or self.knocked_out_in_round > 0

    @property
    def out_of_control(self) -> bool:
        """Whether it takes no orders to move."""
        return self.lost_control_in_round > 0 or self.disabled

    @property
    def ready_weapons(self) -> tuple[int, ...]:
        """The places in `design.weapons` of those that can still do harm."""
        return _ready(self.design, self.spent_weapons, self.ammo)

    @property
    def crippled(self) -> str:
        """Why it counts as crippled, or nothing if it does not."""
        causes = {
            "its engine is hit": self.engine_hits > 0,
            "its fuel tank is hit": self.fuel_tank_hit,
            "under half its structure is left": (
                2 * self.structural_integrity < self.design.structural_integrity
            ),
            "its pilot is badly hurt": self.pilot_hits >= 4,
            "its fire control is wrecked": self.fire_control_hits >= HITS_TO_WRECK_SYSTEM,
            "it has no useful weapon": not self.ready_weapons,
        }
        return next((cause for cause, holds in causes.items() if holds), "")

    def seen(self) -> "Aircraft":
        """A read-only copy, as it is now."""
        return _Seen(*astuple(self))


class _Seen(Aircraft):
    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{name} is read-only: only the referee changes an aircraft")


def new_aircraft(
    design: Design,
    pose: Pose,
    *,
    side: int = 0,
    name: str = "",
    gunnery: int = DEFAULT_GUNNERY,
    piloting: int = DEFAULT_PILOTING,
) -> Aircraft:
    """An undamaged aircraft."""
    expect(design, Design, "design")
    expect(pose, Pose, "pose")
    expect(name, str, "name")
    return Aircraft(
        id=0,
        name=name or design.name,
        side=whole(side, "side", 0),
        design=design,
        gunnery=whole(gunnery, "gunnery", 0, WORST_SKILL),
        piloting=whole(piloting, "piloting", 0, WORST_SKILL),
        pose=pose.checked(),
        armor=design.armor,
        structural_integrity=design.structural_integrity,
        heat_sinks=design.heat_sinks,
        ammo=design.ammo,
    )


@lru_cache(maxsize=1024)  # it is asked many times a move, and seldom changes
def _ready(
    design: Design, spent: frozenset[int], ammo: tuple[tuple[str, int], ...]
) -> tuple[int, ...]:
    shots = dict(ammo)
    mounts = enumerate(design.weapons)
    return tuple(n for n, mount in mounts if n not in spent and _loaded(mount, shots))


def _loaded(mount: Mount, ammo: dict[str, int]) -> bool:
    weapon = mount.weapon
    fed = weapon.ammo is None or ammo.get(weapon.ammo, 0) >= weapon.shots_per_attack
    return weapon.offensive and fed
