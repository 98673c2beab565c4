"""A whole air battle as data, which is all that the replay page draws from."""

from typing import Literal

import msgspec

from boresight import air
from boresight._base import limits
from boresight._base.errors import at, whole
from boresight.air.events import Event, Fired, Moved
from boresight.arena.air_results import AirResult
from boresight.arena.replay import Replay


class Unit(msgspec.Struct, frozen=True):
    """What does not change about an aircraft."""

    name: str
    side: int
    design: str
    kind: str
    gunnery: int
    piloting: int
    weapons: list[str]


class UnitState(msgspec.Struct, frozen=True):
    """An aircraft at the end of a round. `armor` runs nose, left wing, right wing, aft."""

    status: str
    position: tuple[int, int]
    facing: int
    altitude: int
    terrain: int
    velocity: int
    armor: tuple[int, ...]
    structural_integrity: int
    heat: int
    conditions: list[str]


class Stance(msgspec.Struct, frozen=True):
    """A side's posture for a round, and why."""

    posture: str
    reason: str


class Round(msgspec.Struct, frozen=True):
    """One round. Round 0 is the deployment. `initiative` lists sides from the loser up."""

    initiative: list[int]
    stances: list[Stance | None]
    events: list[Event]
    units: list[UnitState]


class AirReplay(Replay, frozen=True, kw_only=True):
    """A battle from deployment to verdict. `board` is the text of a `.board` file."""

    kind: Literal["air"] = "air"
    title: str
    venue: air.Venue
    result: AirResult
    units: list[Unit]
    rounds: list[Round]
    board: str

    def _check_references(self) -> None:
        sides = len(self.result.sides)
        units = whole(len(self.units), "the number of units", 1, limits.AIRCRAFT)
        whole(len(self.rounds), "the number of rounds", 1, limits.ROUNDS + 1)
        for unit in self.units:
            whole(unit.side, "a unit's side", 0, sides - 1)
        for number, round_ in enumerate(self.rounds):
            with at(f"rounds[{number}]"):
                whole(len(round_.units), "the number of units", units, units)
                whole(len(round_.stances), "the number of stances", sides, sides)
                for side in round_.initiative:
                    whole(side, "a side in the initiative", 0, sides - 1)
                for event in round_.events:
                    whole(event.unit, "an event's unit", 0, units - 1)
                    if isinstance(event, Fired):
                        whole(event.target, "a shot's target", 0, units - 1)
                    elif isinstance(event, Moved):
                        whole(len(event.path), "the length of a path", 1)


def unit_of(craft: air.Aircraft) -> Unit:
    """An aircraft's entry in the cast."""
    design = craft.design
    return Unit(
        name=craft.name,
        side=craft.side,
        design=design.name,
        kind=design.kind.name.lower(),
        gunnery=craft.gunnery,
        piloting=craft.piloting,
        weapons=[f"{mount.weapon.name} ({mount.location.words})" for mount in design.weapons],
    )


def state_of(craft: air.Aircraft, sky: air.Sky) -> UnitState:
    """An aircraft as it is now."""
    position, facing, altitude, velocity, _ = craft.pose
    conditions = {
        "evading": craft.evading,
        "out of control": craft.out_of_control,
        "spinning": craft.moves_randomly,
        "shut down": craft.shut_down,
        "pilot unconscious": craft.knocked_out_in_round,
        f"crippled: {craft.crippled}": craft.crippled,
    }
    return UnitState(
        status=craft.status.value,
        position=position,
        facing=facing,
        altitude=altitude,
        terrain=sky.top(position),
        velocity=velocity,
        armor=craft.armor,
        structural_integrity=craft.structural_integrity,
        heat=craft.heat,
        conditions=[craft.fate] if craft.lost else [name for name, on in conditions.items() if on],
    )
