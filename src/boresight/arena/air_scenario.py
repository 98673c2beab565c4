"""An air scenario with its board and aircraft loaded and placed, to be fought from any seed."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from boresight import air
from boresight._base import limits, schema
from boresight._base.errors import BoresightError, at, member, nearest, quote, unknown, whole
from boresight._base.sides import check_side_names
from boresight.air import weapons
from boresight.air.deployment import INWARD, Deployment, safe_altitude
from boresight.air.flight import checked_start
from boresight.arena.air_file import DesignEntry, ScenarioFile, SideEntry, UnitEntry
from boresight.arena.scenario import Scenario
from boresight.board import Board, generate
from boresight.hexes import Direction, Edge
from boresight.posture import BehaviorSettings

_FLAT_SIZE = {air.Venue.LOW_ALTITUDE: (50, 50), air.Venue.GROUND_MAP: (160, 170)}
_VELOCITY = {air.Venue.LOW_ALTITUDE: 3, air.Venue.GROUND_MAP: 1}
_EDGES = (Edge.NORTH, Edge.SOUTH, Edge.WEST, Edge.EAST)


@dataclass(frozen=True)
class AirScenario(Scenario, kind="air"):
    """All that an air battle starts from, but for its seed."""

    title: str
    board: Board
    venue: air.Venue
    forces: tuple[air.Force, ...]
    bots: tuple[tuple[str, dict[str, Any]], ...]  # each side's bot and its params
    aircraft: tuple[air.Aircraft, ...]
    rounds: int
    seed: int  # for when no other is given
    aircraft_return: bool

    @classmethod
    def _build(cls, data: dict[str, Any], folder: Path, title: str) -> "AirScenario":
        return _Builder(schema.convert(data, ScenarioFile), folder).build(title)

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
    def __init__(self, written: ScenarioFile, folder: Path) -> None:
        self.written, self.folder = written, folder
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
            with at("terrain" if written.terrain else "size"):
                width, height = (
                    whole(n, "size", 1) for n in written.size or _FLAT_SIZE[self.venue]
                )
                if written.terrain is None:
                    return Board(width, height)
                given = {k: v for k, v in asdict(written.terrain).items() if v is not None}
                return generate(width, height, **given)
        if written.size or written.terrain:
            raise BoresightError("give either `board`, or `size` and `terrain`, but not both")
        with at("board"):
            board = Board.load(path := self._path(written.board))
        with at(f"board: {path}"):
            board.require_whole()
            if not board.levels.size:
                raise BoresightError(
                    f"its size is {board.width} {board.height}, so it has no hexes"
                )
        return board

    def _path(self, written: str) -> Path:
        return self.folder / written.replace("\\", "/")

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
                return air.load_design(self._path(file))
            case None, str(name), None:
                known = {n.lower(): d for n, d in air.built_in_designs().items()} | self.designs
                if name.strip().lower() not in known:
                    raise unknown("unit", name, [*self.written.designs, *air.built_in_designs()])
                return known[name.strip().lower()]
            case None, None, DesignEntry() as design:
                return _design(design, "Aircraft")
        raise BoresightError("give exactly one of `file`, `unit` and `design`")

    def _pose(self, unit: UnitEntry, edge: Edge) -> air.Pose:
        velocity = _VELOCITY[self.venue] if unit.velocity is None else unit.velocity
        if unit.altitude is not None:
            whole(unit.altitude, "altitude", air.MINIMUM_ALTITUDE, air.MAXIMUM_ALTITUDE)
        if unit.position is None:
            pose = self.deployments[edge].place(unit.altitude, velocity)
        else:
            position = self.board.locate(unit.position)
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
