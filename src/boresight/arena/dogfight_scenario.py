"""A dogfight scenario: a mission with a title and a seed, and the craft and skills it defines."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

import msgspec
from msgspec.structs import asdict

from boresight._base import limits, schema
from boresight._base.errors import BoresightError, at, quote, unknown, whole
from boresight._base.sides import check_are_sides
from boresight.arena.keys import Keys
from boresight.arena.scenario import Scenario
from boresight.arena.shelf import Shelf
from boresight.dogfight import Craft, Fights, Flight, Mission, Side, Skill, SkillProfile
from boresight.dogfight.craft import built_in_craft
from boresight.dogfight.mission import DEFAULT_SCATTER, DEFAULT_SECONDS, DEFAULT_SEPARATION
from boresight.dogfight.skills import SkillLike, profile_of

Entry = dict[str, Any]
F = TypeVar("F", Craft, SkillProfile)


class _SideEntry(msgspec.Struct):
    name: str
    flights: list[Entry]


class _File(msgspec.Struct):
    kind: str
    sides: list[_SideEntry]
    title: str = ""
    seed: int = 1
    seconds: float = DEFAULT_SECONDS
    separation: float = DEFAULT_SEPARATION
    scatter: float = DEFAULT_SCATTER
    craft: dict[str, Entry] = {}
    skills: dict[str, Entry] = {}


@dataclass(frozen=True)
class DogfightScenario(Scenario, kind="dogfight"):
    """All that a dogfight starts from, but for its seed."""

    keys = Keys(
        _File.__struct_fields__, _SideEntry.__struct_fields__, "flights", Flight.__struct_fields__
    )

    title: str
    mission: Mission
    seed: int = 1  # for when no other is given

    @property
    def sides(self) -> list[str]:
        return [side.name for side in self.mission.sides]

    def swapped(self, turns: int = 1) -> Self | None:
        if any(flight.position or flight.waypoints for _, flight in self.mission.flights):
            return None
        sides = self.mission.sides
        return replace(self, mission=self.mission.but(sides=sides[turns:] + sides[:turns]))

    def fights(self, seeds: int | Iterable[int] | None = None) -> Fights:
        """New fights, at their first step."""
        return Fights(self.mission, self.seed if seeds is None else seeds)

    def with_skills(self, skills: Mapping[str, SkillLike]) -> Self:
        """The scenario with every pilot of each named side at the given skill."""
        check_are_sides(skills, self.sides)
        sides = {side.name: side for side in self.mission.sides}
        for name, skill in skills.items():
            flights = [flight.but(skill=skill) for flight in sides[name].flights]
            sides[name] = sides[name].but(flights=flights)
        return replace(self, mission=self.mission.but(sides=[*sides.values()])) if skills else self

    @classmethod
    def _build(cls, data: Entry, shelf: Shelf, title: str) -> "DogfightScenario":
        written = schema.convert(data, _File)
        craft = _Own(written.craft, "craft", Craft, Craft.named, built_in_craft())
        skills = _Own(written.skills, "skills", SkillProfile, profile_of, [s.words for s in Skill])
        sides = []
        for number, side in enumerate(written.sides):
            flights = []
            for place, entry in enumerate(side.flights):
                with at(f"sides[{number}].flights[{place}]"):
                    entry = skills.put_in(craft.put_in(entry, "craft"), "skill")
                    flights.append(schema.convert(entry, Flight))
            with at(f"sides[{number}]"):
                sides.append(Side(side.name, tuple(flights)))
        mission = Mission(tuple(sides), written.seconds, written.separation, written.scatter)
        return cls(written.title or title, mission, whole(written.seed, "seed", 0, limits.SEED))


class _Own:
    """The craft or the skills that a scenario defines, each perhaps `like` a built-in one."""

    def __init__(
        self,
        entries: Mapping[str, Entry],
        table: str,
        kind: type[F],
        find: Callable[[str], F],
        built_in: Iterable[str],
    ) -> None:
        self.find: Callable[[str], object] = find
        self.names = [*entries, *built_in]
        self.own: dict[str, Entry] = {}
        for name, entry in entries.items():
            with at(f"{table}.{name}"):
                figures = asdict(find(entry["like"])) if "like" in entry else {}
                figures |= {"code": name, "name": name} if kind is Craft else {"name": name}
                figures |= {key: value for key, value in entry.items() if key != "like"}
                self.own[name.lower()] = asdict(schema.convert(figures, kind))

    def put_in(self, flight: Entry, key: str) -> Entry:
        """A flight's entry, with the figures in place of the name if that is one of these."""
        if key not in flight:
            return flight
        if not isinstance(name := flight[key], str):
            raise BoresightError(f"{key} must be a name, not {quote(name)}")
        if name.strip().lower() in self.own:
            return flight | {key: self.own[name.strip().lower()]}
        try:
            self.find(name)
        except BoresightError:
            if not self.own:
                raise
            raise unknown(key, name, self.names) from None
        return flight
