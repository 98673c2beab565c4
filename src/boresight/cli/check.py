"""`boresight board check`: the problems of every board in a map pack."""

import json
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from boresight._base import files
from boresight._base.progress import progress_bar
from boresight._base.text import counted
from boresight.cli.options import AsJson, MegaMek
from boresight.cli.output import BAD_INPUT, SAID_NO, complain, say, say_written

if TYPE_CHECKING:
    from boresight.megamek import Report, Source, Tally

EXAMPLE = 'Example: boresight board check pack.zip "maps/*.board" --out sheet.html'

_PATIENCE = 0.5  # seconds before a progress bar is worth showing


def check(
    paths: Annotated[list[Path], Argument(help="Boards, folders, zips or wildcards.")],
    out: Annotated[Path | None, Option(help="Write a contact sheet: .html.")] = None,
    everything: Annotated[bool, Option("--all", help="Give each problem its own line.")] = False,
    megamek: MegaMek = None,
    as_json: AsJson = False,
) -> None:
    """List each board's problems, and the boards that MegaMek will refuse.

    Exits with 1 if one has errors, and with 2 if one cannot be read.
    """
    from boresight.megamek import Tally

    if out:
        from boresight.view import contact_sheet

        files.checked_suffix(out, "a contact sheet", ".html")
        files.check_writable(out)
    tally, cards = Tally(), []
    for report in _reports(paths, megamek):
        if report.unreadable:
            complain(report.unreadable)
        if as_json:
            _say_element(_facts(report), first=not tally.files)
        elif not report.unreadable:
            _say_report(report, everything)
        if out:
            cards.append(contact_sheet.card(report))
        tally.add(report)
    if as_json:
        print("  }\n]")
    elif tally.files > 1:
        _say_tally(tally)
    if out:
        contact_sheet.save(cards, tally, ", ".join(path.name or str(path) for path in paths), out)
        if not as_json:
            say_written(out)
    raise typer.Exit(BAD_INPUT if tally.unreadable else SAID_NO if tally.with_errors else 0)


def _reports(paths: list[Path], megamek: Path | None) -> Iterator["Report"]:
    """Each board's report in turn, under a progress bar once the run has gone on for a while."""
    from boresight.megamek import board_files, check

    def boards() -> Iterator["Source"]:
        return (each for path in dict.fromkeys(paths) for each in board_files(path, megamek))

    started, progress = time.monotonic(), None
    with ExitStack() as stack:
        for done, source in enumerate(boards()):
            if progress is None and time.monotonic() - started > _PATIENCE and sys.stderr.isatty():
                progress = stack.enter_context(progress_bar())
                task = progress.add_task("Checking", total=sum(1 for _ in boards()))
            if progress:
                progress.update(task, completed=done)
            yield check(source)


def _say_report(report: "Report", everything: bool) -> None:
    for line in report.problems if everything else (words for _, words in report.digest()):
        say(f"{report.path}: {line}")
    say(f"{report.path}: {report.verdict}")


def _say_tally(tally: "Tally") -> None:
    say(f"\n{tally}")
    if tally.refused:
        say(f"MegaMek will refuse {counted(len(tally.refused), 'board')}:")
    for path in tally.refused:
        say(f"  {path}")


def _facts(report: "Report") -> dict[str, Any]:
    facts = {"path": report.path, "refused": report.refused}
    if report.board is None:
        return facts | {"unreadable": report.unreadable}
    return facts | {
        "width": report.board.width,
        "height": report.board.height,
        "errors": report.errors,
        "warnings": report.warnings,
        "problems": [problem._asdict() for problem in report.problems],
    }


def _say_element(facts: dict[str, Any], first: bool) -> None:
    """Print one element of a JSON list, so that the list is never held whole.

    Its closing brace waits for the next comma, as a progress bar lets only whole lines by.
    """
    print("[" if first else "  },")
    print(textwrap.indent(json.dumps(facts, indent=2).removesuffix("\n}"), "  "))
