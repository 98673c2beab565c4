"""How a dogfight came out."""

from collections import Counter
from typing import NamedTuple, Self

import msgspec

from boresight._base.errors import BoresightError, whole
from boresight.arena.results import Result
from boresight.dogfight import Craft, Ending, Fights, Mission, SkillProfile, Status, Weapon
from boresight.dogfight.skills import profile_of
from boresight.dogfight.terms import NOBODY

_FATES = {
    Status.DESTROYED: "destroyed",
    Status.DISABLED: "disabled",
    Status.GONE_HOME: "sent home",
}


class Crew(NamedTuple):
    """One craft of a mission."""

    name: str
    side: int
    craft: Craft
    skill: SkillProfile


class CraftResult(msgspec.Struct, frozen=True):
    """A craft at the end. If it was lost, `fate` says how, and `cause` to which kind of shot."""

    name: str
    craft: str
    skill: str
    status: str
    fate: str
    cause: str | None
    lost_at: float | None
    shields: int
    starting_shields: int
    hull: int
    starting_hull: int
    bolts: int
    warheads: int
    hits: int
    kills: int


class DogfightSideResult(msgspec.Struct, frozen=True):
    """A side at the end."""

    name: str
    survivors: int
    units: list[CraftResult]


class DogfightResult(Result, frozen=True):
    """The verdict."""

    seconds: float
    sides: list[DogfightSideResult]

    @classmethod
    def of(cls, fights: Fights, fight: int = 0) -> Self:
        """The result of one of these fights, which must have ended."""
        fight = whole(fight, "fight", 0, len(fights) - 1)
        if not fights.ending[fight]:
            raise BoresightError(f"fight {fight} has not ended. Call `run` first")
        names, crews = [side.name for side in fights.mission.sides], roll_call(fights.mission)
        units: list[list[CraftResult]] = [[] for _ in names]
        for number, crew in enumerate(crews):
            units[crew.side].append(_unit(fights, (fight, number), crews))
        return cls(
            winner=None if fights.winner[fight] == NOBODY else names[fights.winner[fight]],
            reason=_reason(fights, fight),
            seed=int(fights.seeds[fight]),
            seconds=round(float(fights.seconds[fight]), 2),
            sides=[
                DogfightSideResult(name, sum(not unit.fate for unit in own), own)
                for name, own in zip(names, units, strict=True)
            ],
        )

    @property
    def length(self) -> float:
        return self.seconds

    @property
    def _when(self) -> str:
        return f"after {self.seconds:.0f} s"


def roll_call(mission: Mission) -> list[Crew]:
    """Every craft in order, numbered under its flight's name or else its side's."""
    crews, called, sides = [], Counter[str](), {s.name: n for n, s in enumerate(mission.sides)}
    for side, flight in mission.flights:
        callsign, craft = flight.name or side.name, Craft.named(flight.craft)
        for _ in range(flight.count):
            called[callsign] += 1
            alone = flight.name and flight.count == 1
            name = callsign if alone else f"{callsign} {called[callsign]}"
            crews.append(Crew(name, sides[side.name], craft, profile_of(flight.skill)))
    return crews


def _unit(fights: Fights, at: tuple[int, int], crews: list[Crew]) -> CraftResult:
    crew, status = crews[at[1]], Status(fights.status[at])
    fate, cause, lost_at = "", None, None
    if status is not Status.FLYING:
        cause = Weapon(fights.last_hit_with[at]).words.split()[-1]
        fate = f"{_FATES[status]} by {crews[fights.last_hit_by[at]].name}'s {cause}"
        if status is Status.DESTROYED and not fights.systems[at]:
            fate = f"{fate.replace('destroyed', 'disabled', 1)}, and then destroyed"
        lost_at = round(float(fights.lost_at[at]), 2)
    return CraftResult(
        *(crew.name, crew.craft.code, crew.skill.name, status.words, fate, cause, lost_at),
        shields=round(fights.shields[at]),
        starting_shields=round(crew.craft.shields),
        hull=round(fights.hull[at]),
        starting_hull=round(crew.craft.hull),
        bolts=int(fights.bolts_fired[at]),
        warheads=int(fights.warheads_fired[at]),
        hits=int(fights.hits[at]),
        kills=int(fights.kills[at]),
    )


def _reason(fights: Fights, fight: int) -> str:
    if fights.ending[fight] == Ending.OUT_OF_TIME:
        return "time is up"
    clauses, flights = [], fights.mission.flights
    for number, side in enumerate(fights.mission.sides):
        beaten, decider = fights.beaten[fight, number], fights.decided_by[fight, number]
        if decider != NOBODY:
            flight = flights[decider][1]
            name = flight.name or f"its {Craft.named(flight.craft).name}"
            clauses.append(f"{side.name} has {'lost' if beaten else 'brought in'} {name}")
        elif beaten:
            clauses.append(f"{side.name} has no craft left in the fight")
    return ", and ".join(clauses)
