"""`boresight tournament`: play enough games to say who is better."""

import traceback
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from boresight._base import files, limits
from boresight._base.errors import BoresightError
from boresight._base.text import counted
from boresight.cli import scenarios
from boresight.cli.options import AsJson, MegaMek
from boresight.cli.output import SAID_NO, complain, say, say_json, say_table, say_written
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
    from boresight.tournaments import Report

EXAMPLE = "Example: boresight tournament valley --games 200 --out games.csv --out report.html"

_INTERRUPTED = 130


def tournament(
    scenario: ScenarioName = None,
    games: Annotated[int, Option(help="For each pair of bots, and each value of a sweep.")] = 100,
    blue: Blue = None,
    red: Red = None,
    board: BoardName = None,
    settings: Settings = None,
    bot: Annotated[
        list[str] | None,
        Option(help='Repeat it to compare bots or skills: greedy, "doctrine(threat=1)", mine:Bot.'),
    ] = None,
    sweep: Annotated[
        list[str] | None, Option(metavar="KEY=VALUES", help="Play at each value: Red.count=2,3,4.")
    ] = None,
    seed: Annotated[int | None, Option(help="The first. By default the scenario's own.")] = None,
    swap: Annotated[bool, Option(help="Play each seed from both sides.")] = True,
    workers: Annotated[
        int | None, Option(help="By default, one a core. 1 plays in this process.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on a Dask cluster.")
    ] = None,
    timeout: Annotated[
        float, Option(help="Seconds for a game with your own bot in it. 0 is no limit.")
    ] = limits.USUAL_GAME_SECONDS,
    out: Annotated[
        list[Path] | None,
        Option(help="A .csv of the games, which a later run resumes; or an .html report."),
    ] = None,
    force: Annotated[bool, Option("--force", help="Start the .csv afresh.")] = False,
    replay: Annotated[
        int | None, Option(metavar="GAME", help="Play only this game, and write its replay.")
    ] = None,
    bots: BotModules = None,
    megamek: MegaMek = None,
    as_json: AsJson = False,
) -> None:
    """Play many games on paired seeds, and say who is better. Exits with 1 if a game failed."""
    from boresight import tournaments, view

    wanted = Wanted(scenario, blue, red, board, settings, megamek)
    loaded = wanted.load()
    with bots_print_to_stderr():
        modules = wanted.modules(bots, bot)
    plan: dict[str, Any] = {"bots": bot or None, "sweep": _sweep(sweep), "seed": seed, "swap": swap}
    if replay is not None:
        _replay(loaded, replay, plan | {"modules": modules}, out or [], as_json)
        return
    csv, pages = _files(out or [])
    try:
        with bots_print_to_stderr():
            report = tournaments.play(
                loaded,
                games,
                **plan,
                modules=modules,
                workers=workers,
                scheduler=scheduler,
                csv=csv,
                force=force,
                timeout=timeout,
            )
    except KeyboardInterrupt:
        hint = "run it again to go on" if csv else "with --out games.csv, it could be resumed"
        complain(hint, "stopped")
        raise typer.Exit(_INTERRUPTED) from None
    for page in pages:
        view.save_report(report, page)
    if as_json:
        say_json(report)
    else:
        _say_report(report, out or [])
    raise typer.Exit(SAID_NO if report.failed else 0)


def _sweep(typed: list[str] | None) -> dict[str, list[object]] | None:
    if not typed:
        return None
    if typed[1:]:
        raise BoresightError("only one key can be swept. Fix the other with --set")
    key, values = scenarios.split_setting(typed[0], "--sweep Blue.gunnery=3,4,5")
    listed = scenarios.read_value(f"[{values}]")
    return {
        key: listed if isinstance(listed, list) else [*map(scenarios.read_value, values.split(","))]
    }


def _files(out: list[Path]) -> tuple[Path | None, list[Path]]:
    """The CSV file, and the reports."""
    tables = [path for path in out if path.suffix.lower() == ".csv"]
    pages = [path for path in out if path not in tables]
    for path in out:
        files.check_writable(path)
        if path in tables[1:] or (path in pages and path.suffix.lower() not in (".html", ".htm")):
            raise BoresightError(f"{path}: a tournament writes one .csv file, and an .html report")
    return next(iter(tables), None), pages


def _replay(
    scenario: "Scenario", game: int, plan: dict[str, Any], out: list[Path], as_json: bool
) -> None:
    from boresight import tournaments, view

    check_replay_files(scenario, out)
    try:
        with bots_print_to_stderr():
            replay = tournaments.record(scenario, game, **plan)
    except BoresightError as error:
        if error.__cause__:  # the bot raised, and this is how its author asks why
            complain("".join(traceback.format_exception(error.__cause__)), "in the bot")
        raise
    for path in out:
        view.save_replay(replay, path)
    say_result(replay.result, out, as_json)


def _say_report(report: "Report", out: list[Path]) -> None:
    from boresight.tournaments import wording

    say(wording.scope(report))
    for headings, rows in wording.tables(report).values():
        say_table(headings, rows)
    say(wording.behaviour(report))
    if report.failures:
        first, failed = report.failures[0], counted(report.failed, "game")
        say(f"{failed} failed. The first was game {first.number} on seed {first.seed}.")
    say(f"\n{report.verdict}")
    say_written(*out)
