"""What `battle`, `replay` and `tournament` share: a battle's result, and its replay files."""

from pathlib import Path
from typing import TYPE_CHECKING

from boresight._base import files
from boresight.cli.output import say, say_json, say_table

if TYPE_CHECKING:
    from boresight.arena import AirResult, DogfightResult, Result, Scenario


def check_replay_files(scenario: "Scenario", paths: list[Path]) -> None:
    """Refuse, before the battle, a replay that could not be written."""
    for path in paths:
        from boresight.view import replays

        replays.check_can_save(scenario, path)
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
