"""A whole battle as data, which is all that the replay page draws from."""

from typing import Literal

import msgspec

from boresight import air
from boresight._base import files, limits
from boresight._base.errors import BoresightError, at, quote, whole
from boresight.air.events import Event, Fired, Moved
from boresight.arena.results import Result

FORMAT = "boresight-replay"
VERSION = 1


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


class _Heading(msgspec.Struct, frozen=True):
    format: str = ""
    version: int = 0


class Replay(msgspec.Struct, frozen=True, kw_only=True):
    """A battle from deployment to verdict. `board` is the text of a `.board` file."""

    format: str = FORMAT
    version: int = VERSION
    kind: Literal["air"] = "air"
    title: str
    venue: air.Venue
    result: Result
    units: list[Unit]
    rounds: list[Round]
    board: str

    def dumps(self) -> str:
        """The replay as JSON."""
        return msgspec.json.encode(self).decode()

    def save(self, path: files.PathLike) -> None:
        """Write the replay as JSON."""
        files.write(path, self.dumps())

    @classmethod
    def load(cls, path: files.PathLike) -> "Replay":
        """The replay in a JSON file."""
        text = files.read_text(path)
        with at(path):
            return cls.parse(text)

    @classmethod
    def parse(cls, text: str) -> "Replay":
        """The replay in some JSON."""
        text = text.removeprefix(files.BYTE_ORDER_MARK)
        try:
            heading = msgspec.json.decode(text, type=_Heading)
            if heading.format != FORMAT or heading.version < 1:
                raise BoresightError("this is not a Boresight replay")
            if heading.version != VERSION:
                raise BoresightError(
                    f"this replay has format version {quote(heading.version)}, and this Boresight "
                    f"reads version {VERSION}. Upgrade Boresight"
                )
            replay = msgspec.json.decode(text, type=cls)
        except (msgspec.DecodeError, RecursionError) as error:
            raise BoresightError(f"this is not a whole Boresight replay: {error}") from None
        replay._check_references()
        return replay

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
