"""What `battle` and `tournament` share: a scenario from a file, a name or two typed lists."""

import re
from collections.abc import Iterable
from os.path import isfile
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Argument, Option

from boresight._base.errors import BoresightError, quote
from boresight._base.text import counted
from boresight.cli.output import complain
from boresight.cli.own_bots import import_bots

if TYPE_CHECKING:
    from boresight.arena import Scenario

_FORCE = 'fighters: "2x Transit TR-10, Sabre SB-29", a .blk or a .mul; or craft: "4x X-W ace".'

ScenarioName = Annotated[
    Path | None,
    Argument(
        metavar="[SCENARIO]",
        help="A TOML file, or a built-in scenario: valley, canyon or ground in the air, and "
        "duel, furball or strike for a dogfight. With --blue and --red, none is needed.",
    ),
]
Blue = Annotated[str | None, Option(metavar="LIST", help=f"The first side's {_FORCE}")]
Red = Annotated[str | None, Option(metavar="LIST", help="The second side's, likewise.")]
BoardName = Annotated[
    str | None, Option(metavar="FILE", help="A .board file, or a board's name in MegaMek.")
]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a key: Blue.gunnery=3, venue=ground_map."),
]


class Wanted(NamedTuple):
    """The options that make up a scenario."""

    path: Path | None
    blue: str | None
    red: str | None
    board: str | None
    settings: list[str] | None
    megamek: Path | None

    def load(self) -> "Scenario":
        """The scenario, after any notes on its board."""
        changes: dict[str, object] = {}
        if self.board is not None:
            board = str(Path(self.board).resolve()) if isfile(self.board) else self.board  # noqa: PTH113
            changes |= {"board": board, "size": None, "terrain": None}
        for setting in self.settings or []:
            key, value = split_setting(setting, "--set Blue.gunnery=3")
            changes[key] = read_value(value)
        scenario = self._with_forces()
        if self.board is not None and scenario.kind != "air":
            raise BoresightError("a dogfight is fought in open space, so leave --board out")
        scenario = scenario.but(changes)
        _note_on_board(scenario)
        return scenario

    def modules(
        self, named: Iterable[str] | None, bots: Iterable[str] | None
    ) -> dict[str, ModuleType]:
        """The modules that the user has named, by themselves or as the home of a bot."""
        folder = self.path.parent if self.path else Path()
        found = dict(import_bots(name, folder) for name in named or [])
        typed = (s.partition("=") for s in self.settings or [])
        for bot in (*(bots or []), *(v for k, _, v in typed if k.strip().lower().endswith(".bot"))):
            module = bot.partition("(")[0].rpartition(":")[0].strip(' "')
            if module and module not in found:
                found[module] = import_bots(module, folder)[1]
        return found

    def _with_forces(self) -> "Scenario":
        from boresight import arena

        if self.path is None:
            if self.blue is None or self.red is None:
                raise BoresightError(
                    'name a scenario, or both sides, as in --blue "2x Avocet" --red Godwit'
                )
            return arena.matchup(self.blue, self.red, megamek=self.megamek)
        if not isfile(self.path) and str(self.path) == self.path.stem:  # noqa: PTH113
            scenario = arena.Scenario.built_in(str(self.path), megamek=self.megamek)
        else:
            scenario = arena.Scenario.load(self.path, megamek=self.megamek)
        return arena.with_forces(scenario, self.blue, self.red)


def split_setting(typed: str, example: str) -> tuple[str, str]:
    """The two halves of KEY=VALUE."""
    if not (halves := re.fullmatch(r"\s*(.+?)\s*=\s*(\S.*)", typed, re.DOTALL)):
        raise BoresightError(f"{quote(typed)} is not a key and a value. Write: {example}")
    return halves[1], halves[2]


def read_value(typed: str) -> object:
    """A value as in a scenario file, but that words need no quotes."""
    import tomllib

    try:
        return tomllib.loads(f"value = {typed}")["value"]
    except (ValueError, RecursionError):
        return typed.strip()


def _note_on_board(scenario: "Scenario") -> None:
    from boresight.arena import AirScenario

    if not isinstance(scenario, AirScenario):
        return
    board, scale = scenario.board, scenario.venue.hexes_per_velocity
    if board.problems:
        found = counted(len(board.problems), "problem")
        complain(f"the board has {found}, which `boresight board check` lists", "note")
    if scale > 1 and min(board.width, board.height) < 3 * scale:
        complain(f"a point of velocity is {scale} hexes here, so this board is cramped", "note")
