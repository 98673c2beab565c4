"""`boresight battle`: fight a scenario out."""

import contextlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Annotated

import typer

from boresight._base.errors import BoresightError, at
from boresight._base.text import counted
from boresight.cli.output import AsJson, check_destination, complain, say, say_json, say_table

if TYPE_CHECKING:
    from boresight.arena import AirResult, DogfightResult, Result, Scenario

EXAMPLE = "Example: boresight battle scenario.toml --seed 3 --out replay.html"


def battle(
    scenario: Annotated[
        Path,
        typer.Argument(
            help="A TOML file, or a built-in scenario: valley, canyon or ground in the air, and "
            "duel, furball or strike for a dogfight."
        ),
    ],
    seed: Annotated[
        int | None, typer.Option(help="The dice. By default the scenario's own.")
    ] = None,
    out: Annotated[
        list[Path] | None,
        typer.Option(help="Write the replay: .html to watch, .json for the data."),
    ] = None,
    bots: Annotated[
        list[str] | None, typer.Option(help="A module or .py file whose bots the scenario may run.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Have bots fight a scenario out, for a verdict and a replay."""
    from boresight import arena

    loaded = _load(scenario)
    if out:
        from boresight.view import pages

        for path in out:
            pages.check_can_save(loaded, path)
            check_destination(path)
    with contextlib.redirect_stdout(sys.stderr):  # what a bot prints must not spoil the report
        modules = dict(_import_bots(name, scenario.parent) for name in bots or [])
        with at(scenario):
            replay = arena.record(loaded, seed, modules=modules) if out else None
            result = replay.result if replay else arena.fight(loaded, seed, modules=modules)
    for path in out or []:
        assert replay
        pages.save_replay(replay, path)

    if as_json:
        say_json(result)
    else:
        report(result)
        say(f"Replay: {', '.join(map(str, out))}" if out else "To watch it, add --out replay.html")


def report(result: "Result") -> None:
    """Print a verdict, and what became of each craft."""
    from boresight.arena import AirResult, DogfightResult

    say(result.headline)
    if isinstance(result, AirResult):
        _report_air(result)
    elif isinstance(result, DogfightResult):
        _report_dogfight(result)


def _report_dogfight(result: "DogfightResult") -> None:
    say_table(
        ("craft", "type", "skill", "shields", "hull", "hits", "at the end"),
        (
            (
                unit.name,
                unit.craft,
                unit.skill,
                f"{unit.shields / unit.starting_shields:.0%}" if unit.starting_shields else "",
                f"{unit.hull / (unit.starting_hull or 1):.0%}",
                f"{unit.hits}/{unit.bolts + unit.warheads}",
                unit.fate or unit.status,
            )
            for side in result.sides
            for unit in side.units
        ),
    )
    say(f"Seed {result.seed}.")


def _report_air(result: "AirResult") -> None:
    say_table(
        ("aircraft", "design", "bot", "armor", "SI", "at the end"),
        (
            (
                unit.name,
                unit.design,
                side.bot,
                f"{unit.armor}/{unit.starting_armor}",
                f"{unit.structural_integrity}/{unit.starting_structural_integrity}",
                unit.fate or unit.status,
            )
            for side in result.sides
            for unit in side.units
        ),
    )
    say(f"Seed {result.seed}. {result.shot_share:.0%} of unit-rounds had a shot.")
    for design, items in result.not_modelled.items():
        say(f"Not modelled on the {design}: {', '.join(items)}.")


def _load(path: Path) -> "Scenario":
    from boresight.arena import AirScenario, Scenario

    if not path.is_file() and str(path) == path.stem:
        return Scenario.built_in(str(path))
    scenario = Scenario.load(path)
    if not isinstance(scenario, AirScenario):
        return scenario
    if problems := scenario.board.problems:
        found = counted(len(problems), "problem")
        complain(f"the board has {found}, which `boresight board check` lists", "note")
    board, scale = scenario.board, scenario.venue.hexes_per_velocity
    if scale > 1 and min(board.width, board.height) < 3 * scale:
        complain(f"a point of velocity is {scale} hexes here, so this board is cramped", "note")
    return scenario


def _import_bots(name: str, folder: Path) -> tuple[str, ModuleType]:
    """A module that the user has named: a file, or as installed, here or beside the scenario."""
    from boresight.air.match import blamed_on_bot

    path = Path(name)
    folders = [path.parent] if path.suffix == ".py" else [Path(), folder]
    # They go last, so that a file beside a scenario cannot pose as a library.
    sys.path.extend(str(each.resolve()) for each in folders)
    with at(f"--bots {name}"), blamed_on_bot():
        if path.suffix == ".py":
            return path.stem, _run_file(path)
        if importlib.util.find_spec(name) is None:
            raise BoresightError(f"there is no {name}.py here or beside the scenario")
        return name, importlib.import_module(name)


def _run_file(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(path.stem, path)
    if not (path.is_file() and spec and spec.loader):
        raise BoresightError("there is no such file")
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(path.stem, module)
    spec.loader.exec_module(module)
    return module
