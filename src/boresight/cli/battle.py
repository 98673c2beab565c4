"""`boresight battle`: fight a scenario out."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from boresight._base import files
from boresight._base.errors import BoresightError, at
from boresight.cli.options import AsJson, MegaMek
from boresight.cli.output import say, say_json, say_table
from boresight.cli.scenarios import (
    Blue,
    BoardName,
    BotModules,
    Red,
    ScenarioName,
    Settings,
    Wanted,
    bots_print_to_stderr,
)

if TYPE_CHECKING:
    from boresight.arena import AirResult, DogfightResult, Result, Scenario

EXAMPLE = 'Example: boresight battle --blue "2x Avocet" --red "4x Pipit" --out replay.html'


def battle(
    scenario: ScenarioName = None,
    blue: Blue = None,
    red: Red = None,
    board: BoardName = None,
    settings: Settings = None,
    bot: Annotated[
        list[str] | None, Option(help="The first side's bot or skill. Repeat it for the next.")
    ] = None,
    seed: Annotated[int | None, Option(help="The dice. By default the scenario's own.")] = None,
    swap: Annotated[bool, Option("--swap", help="Have the sides swap places.")] = False,
    out: Annotated[
        list[Path] | None, Option(help="Write the replay: .html to watch, .json for the data.")
    ] = None,
    bots: BotModules = None,
    megamek: MegaMek = None,
    as_json: AsJson = False,
) -> None:
    """Have bots fight a scenario out, for a verdict and a replay."""
    from boresight import arena
    from boresight.arena.shared_dice import shared_dice

    wanted = Wanted(scenario, blue, red, board, settings, megamek)
    loaded, flown_by = _seated(wanted.load(), bot or [], swap)
    check_replay_files(loaded, out or [])
    with bots_print_to_stderr():
        given = {"bots": flown_by, "modules": wanted.modules(bots, bot)}
        dice = shared_dice(abs(loaded.seed if seed is None else seed))
        with dice, at(scenario) if scenario else contextlib.nullcontext():
            replay = arena.record(loaded, seed, **given) if out else None
            result = replay.result if replay else arena.fight(loaded, seed, **given)
    if replay:
        from boresight.view import save_replay

        for path in out or []:
            save_replay(replay, path)
    say_result(result, out or [], as_json)


def check_replay_files(scenario: "Scenario", paths: list[Path]) -> None:
    """Refuse, before the battle, a replay that could not be written."""
    for path in paths:
        from boresight.view import pages

        pages.check_can_save(scenario, path)
        files.check_writable(path)


def say_result(result: "Result", replays: list[Path], as_json: bool) -> None:
    """Print a verdict, what became of each craft, and where to watch it."""
    from boresight.arena import AirResult, DogfightResult

    if as_json:
        say_json(result)
        return
    say(result.headline)
    if isinstance(result, AirResult):
        _report_air(result)
    elif isinstance(result, DogfightResult):
        _report_dogfight(result)
    written = ", ".join(map(str, replays))
    say(f"Replay: {written}" if written else "To watch it, add --out replay.html")


def _seated(scenario: "Scenario", bots: list[str], swap: bool) -> tuple["Scenario", dict[str, Any]]:
    from boresight.arena.entrants import entrant, seated

    if len(bots) > len(scenario.sides):
        raise BoresightError(f"there are more of --bot than the {len(scenario.sides)} sides")
    entrants = dict(zip(scenario.sides, map(entrant, bots), strict=False))
    turned = scenario.swapped() if swap else scenario
    if turned is None:
        raise BoresightError("these sides have places or goals of their own, so they cannot swap")
    return seated(turned, entrants)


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
