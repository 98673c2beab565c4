"""A tournament's report as one offline page, with its plots."""

from collections import Counter
from typing import NamedTuple

from boresight._base import files
from boresight.tournaments import Rate, Report, wording
from boresight.view.colours import SIDE_COLOURS
from boresight.view.pages import render

_MOST_BARS = 40
_DRAWN = "#8b877c"


class _Interval(NamedTuple):
    name: str
    rate: Rate
    colour: str


class _Bar(NamedTuple):
    label: str
    number: int
    share: float  # of the longest
    colour: str = _DRAWN


def report_page(report: Report) -> str:
    """The verdicts, win rates, causes of loss and game lengths."""
    colours = {name: SIDE_COLOURS[n % len(SIDE_COLOURS)] for n, name in enumerate(report.wins)}
    return render(
        "tournament.html",
        report=report,
        scope=wording.scope(report),
        behaviour=wording.behaviour(report),
        tables=wording.tables(report),
        unit=wording.length_unit(report),
        rates=_rates(report, colours),
        losses=_losses(report, colours),
        lengths=_lengths(report),
    )


def save_report(report: Report, path: files.PathLike) -> None:
    """Write a tournament's page."""
    files.write(path, report_page(report))


def _rates(report: Report, colours: dict[str, str]) -> list[tuple[str, list[_Interval]]]:
    return [
        (
            f"{report.swept} = {match.value}" if report.swept else "",
            [_Interval(each.name, each.win_rate, colours[each.name]) for each in match.standings]
            + [_Interval("draw", match.draw_rate, _DRAWN)],
        )
        for match in report.matches
    ]


def _losses(report: Report, colours: dict[str, str]) -> dict[str, list[_Bar]]:
    most = max((count for each in report.standings for count in each.losses.values()), default=0)
    return {
        each.name: [
            _Bar(cause, count, count / max(most, 1), colours[each.name])
            for cause, count in each.losses.items()
        ]
        for each in report.standings
    }


def _lengths(report: Report) -> list[_Bar]:
    """A histogram from the shortest game to the longest, in bins of a round width."""
    if not report.lengths:
        return []
    span = max(report.lengths) - min(report.lengths)
    width = next(w for w in (1, 2, 5, 10, 20, 50, 100, span) if span <= w * _MOST_BARS)
    bins: Counter[int] = Counter()
    for length, games in report.lengths.items():
        bins[length // width] += games
    tallest = max(bins.values())
    return [
        _Bar(str(n * width), bins[n], bins[n] / tallest) for n in range(min(bins), max(bins) + 1)
    ]
