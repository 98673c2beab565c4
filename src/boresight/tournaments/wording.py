"""A report's sentences and tables, which the terminal and the page both show."""

from typing import NamedTuple

from boresight._base.text import counted
from boresight.tournaments.report import Report, Standing

_UNITS = {"air": "rounds", "dogfight": "seconds"}
_SHOTS = {"air": "of unit-rounds had a shot", "dogfight": "of shots hit"}


class Table(NamedTuple):
    """Cells of text."""

    headings: list[str]
    rows: list[list[str]]


def length_unit(report: Report) -> str:
    """What a game's length is measured in."""
    return _UNITS[report.kind]


def scope(report: Report) -> str:
    """What was played."""
    pairing = f"On each seed {report.pairing}" if report.pairing else "Each has a seed of its own"
    resumed = f", {report.resumed:,} of them already in the file" if report.resumed else ""
    games = counted(report.games, "game")
    return f"{report.title}: {games} from seed {report.seed}{resumed}. {pairing}."


def behaviour(report: Report) -> str:
    """What the games were like."""
    if report.failed == report.games:
        return "No game came to an end."
    return (
        f"Draws: {report.draws:,}, or {report.draw_rate}. The mean game took {report.length:.1f} "
        f"{length_unit(report)}, and {report.shot_share:.0%} {_SHOTS[report.kind]}."
    )


def tables(report: Report) -> dict[str, Table]:
    """The standings and, if there were several matches, each of those."""
    best_first = sorted(report.standings, key=lambda standing: -standing.win_rate.share)
    headings = ["", "wins", "win rate (95% interval)", "survivors", "losses"]
    found = {"Standings": Table(headings, [_standing(each) for each in best_first])}
    if len(report.matches) > 1:
        headings = [report.swept] * bool(report.swept) + ["match", "wins", "draws", "first's rate"]
        rows = [
            [match.value] * bool(report.swept)
            + [" - ".join(match.wins), " - ".join(f"{wins:,}" for wins in match.wins.values())]
            + [f"{match.draws:,}", str(match.standings[0].win_rate)]
            for match in report.matches
        ]
        found["Matches"] = Table(headings, rows)
    return found


def _standing(each: Standing) -> list[str]:
    total = sum(each.losses.values())
    losses = "\n".join(f"{count / total:.0%} {cause}" for cause, count in each.losses.items())
    return [each.name, f"{each.wins:,}", str(each.win_rate), f"{each.survivors:.1f}", losses]
