"""An air scenario with its board and aircraft loaded and placed, to be fought from any seed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from msgspec.structs import asdict, replace

from boresight import air
from boresight._base import limits, schema
from boresight._base.errors import BoresightError, at, member, nearest, quote, unknown, whole
from boresight._base.sides import check_side_names
from boresight.air import weapons
from boresight.air.deployment import INWARD, Deployment, safe_altitude
from boresight.air.flight import checked_start
from boresight.arena.air_file import DesignEntry, ScenarioFile, SideEntry, UnitEntry
from boresight.arena.keys import Keys
from boresight.arena.scenario import Scenario
from boresight.arena.shelf import Shelf
from boresight.board import Board, generate
from boresight.hexes import Direction, Edge
from boresight.posture import BehaviorSettings

_FLAT_SIZE = {air.Venue.LOW_ALTITUDE: (50, 50), air.Venue.GROUND_MAP: (160, 170)}
_VELOCITY = {air.Venue.LOW_ALTITUDE: 3, air.Venue.GROUND_MAP: 1}
_EDGES = (Edge.NORTH, Edge.SOUTH, Edge.WEST, Edge.EAST)


@dataclass(frozen=True)
class AirScenario(Scenario, kind="air"):
    """All that an air battle starts from, but for its seed."""

    keys = Keys(
        ScenarioFile.__struct_fields__,
        SideEntry.__struct_fields__,
        "units",
        UnitEntry.__struct_fields__,
    )

    title: str
    board: Board
    venue: air.Venue
    forces: tuple[air.Force, ...]
    bots: tuple[tuple[Any, dict[str, Any]], ...]  # each side's bot and its params
    aircraft: tuple[air.Aircraft, ...]
    rounds: int
    seed: int  # for when no other is given
    aircraft_return: bool

    @classmethod
    def _build(cls, data: dict[str, Any], shelf: Shelf, title: str) -> "AirScenario":
        return _Builder(schema.convert(data, ScenarioFile), shelf).build(title)

    @property
    def sides(self) -> list[str]:
        return [force.name for force in self.forces]

    def swapped(self, turns: int = 1) -> Self | None:
        if self._script is None:
            return None
        sides = self._script.data["sides"]
        placed = any({"position", "facing"} & set(unit) for side in sides for unit in side["units"])
        if placed or any(force.orders.destination_edge for force in self.forces):
            return None
        places = zip(sides[turns:] + sides[:turns], self.forces, strict=True)
        return self.but({"sides": [side | {"edge": force.edge.name} for side, force in places]})

    def battle(self, seed: int | None = None) -> air.Battle:
        """A new battle, at its first move."""
        return air.Battle(
            air.Sky.over(self.board, self.venue),
            self.forces,
            self.aircraft,
            seed=self.seed if seed is None else seed,
            rounds=self.rounds,
            aircraft_return=self.aircraft_return,
        )


class _Builder:
    def __init__(self, written: ScenarioFile, shelf: Shelf) -> None:
        self.written, self.shelf = written, shelf
        self._check_sides()
        self.venue = member(air.Venue, written.venue, "venue")
        self.designs = {}
        for name, entry in written.designs.items():
            with at(f"designs.{name}"):
                self.designs[name.lower()] = _design(entry, name)
        self.board = self._board()
        self.sky = air.Sky.over(self.board, self.venue)
        self.deployments = {edge: Deployment(self.sky, edge) for edge in Edge}

    def build(self, title: str) -> AirScenario:
        written, forces = self.written, []
        aircraft: list[air.Aircraft] = []
        for number, side in enumerate(written.sides):
            with at(f"sides[{number}]"):
                edge = member(Edge, side.edge or _EDGES[number % len(_EDGES)], "edge")
                orders = BehaviorSettings(side.posture, side.destination_edge)
            forces.append(air.Force(side.name, edge, orders))
            aircraft += self._aircraft(number, side, edge)
        return AirScenario(
            title=written.title or title,
            board=self.board,
            venue=self.venue,
            forces=tuple(forces),
            bots=tuple((side.bot, side.params) for side in written.sides),
            aircraft=tuple(aircraft),
            rounds=whole(written.rounds, "rounds", 1, limits.ROUNDS),
            seed=whole(written.seed, "seed", 0),
            aircraft_return=written.aircraft_return,
        )

    def _check_sides(self) -> None:
        sides, total = self.written.sides, 0
        check_side_names([side.name for side in sides])
        for number, side in enumerate(sides):
            with at(f"sides[{number}]"):
                if not side.units:
                    raise BoresightError("`units` is empty. A side needs an aircraft")
                total += sum(whole(unit.count, "a unit's count", 1) for unit in side.units)
        whole(total, "the number of aircraft", high=limits.AIRCRAFT)

    def _board(self) -> Board:
        written = self.written
        if written.board is None:
            key = "generated", self.venue, written.size, repr(written.terrain)
            with at("terrain" if written.terrain else "size"):
                return self.shelf.once(key, self._generated)
        if written.size or written.terrain:
            raise BoresightError("give either `board`, or `size` and `terrain`, but not both")
        with at("board"):
            return self.shelf.board(written.board)

    def _generated(self) -> Board:
        size, terrain = self.written.size or _FLAT_SIZE[self.venue], self.written.terrain
        width, height = (whole(n, "size", 1) for n in size)
        if terrain is None:
            return Board(width, height)
        return generate(
            width, height, **{k: v for k, v in asdict(terrain).items() if v is not None}
        )

    def _aircraft(self, side: int, entry: SideEntry, edge: Edge) -> Iterator[air.Aircraft]:
        callsign = 0
        for number, unit in enumerate(entry.units):
            with at(f"sides[{side}].units[{number}]"):
                design = self._design_of(unit)
                for _ in range(unit.count):
                    callsign += 1
                    handling = air.Handling(design.kind, design.safe_thrust)
                    _, pose = checked_start(self.sky, handling, self._pose(unit, edge))
                    yield air.new_aircraft(
                        design,
                        pose,
                        side=side,
                        name=f"{entry.name} {callsign}",
                        gunnery=unit.gunnery,
                        piloting=unit.piloting,
                    )

    def _design_of(self, entry: UnitEntry) -> air.Design:
        match entry.file, entry.unit, entry.design:
            case str(file), None, None:
                return self.shelf.design_in(file)
            case None, str(name), None:
                return self.designs.get(name.strip().lower()) or self._fighter(name)
            case None, None, DesignEntry() as design:
                return _design(design, "Aircraft")
        raise BoresightError("give exactly one of `file`, `unit` and `design`")

    def _fighter(self, name: str) -> air.Design:
        try:
            return self.shelf.fighter(name)
        except BoresightError:
            if nearest(name, self.written.designs):
                raise unknown("unit", name, self.written.designs) from None
            raise

    def _pose(self, unit: UnitEntry, edge: Edge) -> air.Pose:
        velocity = _VELOCITY[self.venue] if unit.velocity is None else unit.velocity
        if unit.altitude is not None:
            whole(unit.altitude, "altitude", air.MINIMUM_ALTITUDE, air.MAXIMUM_ALTITUDE)
        if unit.position is None:
            pose = self.deployments[edge].place(unit.altitude, velocity)
        else:
            label = f"{unit.position:04}" if isinstance(unit.position, int) else unit.position
            position = self.board.locate(label)
            altitude = unit.altitude or safe_altitude(self.sky, position)
            pose = air.Pose(position, INWARD[edge], altitude, velocity)
        return pose if unit.facing is None else pose._replace(facing=Direction.of(unit.facing))


def _design(entry: DesignEntry, name: str) -> air.Design:
    design = air.design(**asdict(replace(entry, name=entry.name or name)))
    # A slip of the hand would otherwise disarm the aircraft, and still give a verdict.
    for item in design.not_modelled:
        if not weapons.find(item) and (guess := nearest(item, weapons.names(), likeness=0.85)):
            raise BoresightError(f"unknown equipment {quote(item)}. Did you mean {guess!r}?")
    return design
