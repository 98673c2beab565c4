"""`boresight battle`: fight a scenario out."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from boresight._base.errors import BoresightError, at
from boresight.cli.options import AsJson, MegaMek
from boresight.cli.own_bots import BotModules, bots_print_to_stderr
from boresight.cli.results import check_replay_files, say_result
from boresight.cli.scenarios import (
    Blue,
    BoardName,
    Red,
    ScenarioName,
    Settings,
    Wanted,
)

if TYPE_CHECKING:
    from boresight.arena import Scenario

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
    from boresight import arena, view

    wanted = Wanted(scenario, blue, red, board, settings, megamek)
    loaded, flown_by = _seated(wanted.load(), bot or [], swap)
    check_replay_files(loaded, out or [])
    with bots_print_to_stderr():
        given = {"bots": flown_by, "modules": wanted.modules(bots, bot)}
        with at(scenario) if scenario else contextlib.nullcontext():
            replay = arena.record(loaded, seed, **given) if out else None
            result = replay.result if replay else arena.fight(loaded, seed, **given)
    if replay:
        for path in out or []:
            view.save_replay(replay, path)
    say_result(result, out or [], as_json)


def _seated(scenario: "Scenario", bots: list[str], swap: bool) -> tuple["Scenario", dict[str, Any]]:
    from boresight.arena.entrants import entrant, seated

    if len(bots) > len(scenario.sides):
        raise BoresightError(f"there are more of --bot than the {len(scenario.sides)} sides")
    entrants = dict(zip(scenario.sides, map(entrant, bots), strict=False))
    turned = scenario.swapped() if swap else scenario
    if turned is None:
        raise BoresightError("these sides have places or goals of their own, so they cannot swap")
    return seated(turned, entrants)
