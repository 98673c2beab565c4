"""One offline page of a map pack: a small picture of each board, with its faults marked."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from boresight._base import files
from boresight.megamek import Report, Tally
from boresight.view import thumbnails
from boresight.view.colours import SEVERITY_COLOURS
from boresight.view.pages import data_url, render

_SOUND_PIXELS, _FAULTY_PIXELS = 320, 560


class Card(NamedTuple):
    """All that the page shows of one board, which need not then be kept."""

    name: str
    path: str
    size: str
    verdict: str
    refused: bool
    faults: Sequence[tuple[str, str]]  # a severity, and the words
    picture: str  # as a URL that holds it, or empty


def card(report: Report) -> Card:
    """A board's place on the sheet."""
    board, size, picture = report.board, "", ""
    if board is not None:
        size = f"{board.width}x{board.height}"
    if board is not None and board.levels.size:
        pixels = _FAULTY_PIXELS if report.problems else _SOUND_PIXELS
        png = thumbnails.thumbnail(board, report.problems, pixels)
        picture = data_url("image/png", png)
    name = Path(report.path).stem
    return Card(name, report.path, size, report.verdict, report.refused, report.digest(), picture)


def save(cards: Sequence[Card], tally: Tally, title: str, path: files.PathLike) -> None:
    """Write the page, with the boards that need work first."""
    page = render(
        "contact-sheet.html",
        title=title,
        tally=tally,
        cards=cards,
        key=SEVERITY_COLOURS | thumbnails.FEATURES,
    )
    files.write(path, page)
