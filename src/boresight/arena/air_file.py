"""The keys of an air scenario."""

from typing import Any

import msgspec

from boresight.air.aircraft import DEFAULT_GUNNERY, DEFAULT_PILOTING


class DesignEntry(msgspec.Struct):
    """An aircraft written out in the scenario. The keys are the arguments of `air.design`."""

    tons: float
    safe_thrust: int
    armor: list[int]
    equipment: dict[str, list[str]]
    name: str = ""
    kind: str = "aerospace_fighter"
    heat_sinks: int = 10
    double_heat_sinks: bool = False
    structural_integrity: int | None = None
    omni: bool = False
    clan: bool = False


class UnitEntry(msgspec.Struct):
    """Some aircraft of one design: from a `file`, a built-in `unit`, or a `design` written here."""

    file: str | None = None
    unit: str | None = None
    design: DesignEntry | None = None
    count: int = 1
    gunnery: int = DEFAULT_GUNNERY
    piloting: int = DEFAULT_PILOTING
    altitude: int | None = None
    velocity: int | None = None
    position: str | int | tuple[int, int] | None = None
    facing: str | int | None = None


class SideEntry(msgspec.Struct):
    """A force and its bot."""

    name: str
    units: list[UnitEntry]
    bot: str = "doctrine"
    params: dict[str, Any] = {}
    edge: str | None = None
    posture: str = "auto"
    destination_edge: str | None = None


class TerrainEntry(msgspec.Struct):
    """Generated terrain. The keys are the arguments of `board.generate`."""

    seed: int = 1
    hills: int | None = None
    woods: float | None = None
    rivers: int | None = None
    canyons: int | None = None
    roads: int | None = None


class ScenarioFile(msgspec.Struct):
    """A whole scenario, as it is written."""

    sides: list[SideEntry]
    kind: str = "air"
    title: str = ""
    venue: str = "low_altitude"
    board: str | None = None
    size: tuple[int, int] | None = None
    terrain: TerrainEntry | None = None
    rounds: int = 40
    seed: int = 1
    aircraft_return: bool = True
    designs: dict[str, DesignEntry] = {}
