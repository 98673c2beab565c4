"""The CSV file, with a row for each game in order. It is also what a tournament resumes from."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from boresight._base import files
from boresight._base.errors import BoresightError, at
from boresight._base.text import csv_cell
from boresight.tournaments.games import Game, Showing

FORMAT = "v1"
_FIRST = ("game", "seed", "swapped", "value", "winner", "length", "shot_share")
_EACH_RIVAL = ("rival", "side", "survivors", "losses")
_LAST = ("reason", "error", "setup")
_SETUP = re.compile(r"(v\d+)-[0-9a-f]{12}")
_ELSEWHERE = "Name another file, or add --force to start this one afresh"


def read(path: files.PathLike) -> Iterator[Game]:
    """Each game in a tournament's CSV file."""
    with at(path):
        yield from (game for game, _, _ in _rows(files.as_path(path)))


class Journal:
    """A file to add games to. A row is one line and one write, so a kill can tear only the last."""

    def __init__(self, path: files.PathLike, fingerprint: str, rivals: int) -> None:
        self._path, self._rivals = files.as_path(path), rivals
        self._setup = f"{FORMAT}-{fingerprint}"
        self._end = 0  # of the last whole row
        self._file: io.FileIO | None = None

    def played(self) -> Iterator[Game]:
        """The games that it already has, which must be the first of this very tournament."""
        if not self._path.exists():
            return
        with at(self._path):
            for number, (game, setup, end) in enumerate(_rows(self._path), 1):
                if setup != self._setup:
                    raise BoresightError(
                        "its games are of another scenario, seed or Boresight, or a bot's code or "
                        f"a value that it reads has changed. {_ELSEWHERE}"
                    )
                if game.number != number:
                    raise BoresightError(
                        f"game {game.number} stands where game {number} should. Put its rows back "
                        f"in order. Or else: {_ELSEWHERE}"
                    )
                self._end = end
                yield game

    def add(self, game: Game) -> None:
        """Write the next game. `played` must have been read to its end."""
        with files.writing(self._path):
            file = self._file or self._open()
            if os.fstat(file.fileno()).st_size != self._end:
                raise BoresightError(f"{self._path}: something else is writing to this file")
            self._write(file, _line([*_cells(game), self._setup]))

    def amend(self, games: Iterable[Game]) -> None:
        """Put new rows in place of those of the same games, which `played` has given."""
        new = {game.number: _line([*_cells(game), self._setup]).encode() for game in games}
        lines = enumerate(line for _, line, _ in _lines(self._path))  # the heading is line 0
        files.write(self._path, b"".join(new.get(number, line) for number, line in lines))

    def close(self) -> None:
        """Let go of the file."""
        if self._file:
            self._file.close()

    def _open(self) -> io.FileIO:
        self._file = file = io.FileIO(self._path, "a+")
        file.seek(max(self._end - 1, 0))
        tail = file.readall()
        if self._end and b"\n" in tail[1:].strip():
            return file  # another run has added rows, which are not to be cut off
        file.truncate(self._end)
        if not self._end:
            self._write(file, files.BYTE_ORDER_MARK + _line(_heading(self._rivals)))  # for Excel
        elif not tail.startswith(b"\n"):
            self._write(file, "\r\n")
        return file

    def _write(self, file: io.FileIO, text: str) -> None:
        data = text.encode()
        while data:  # a disk that is nearly full takes only a part
            written = file.write(data)
            self._end, data = self._end + written, data[written:]


def _heading(rivals: int) -> list[str]:
    each = (f"{column}_{n + 1}" for n in range(rivals) for column in _EACH_RIVAL)
    return [*_FIRST, *each, *_LAST]


def _cells(game: Game) -> list[object]:
    figures = ("", "") if game.error else (f"{game.length:g}", f"{game.shot_share:g}")
    cells = [game.number, game.seed, game.swapped, game.value, game.winner or "", *figures]
    for showing in game.showings:
        losses = "; ".join(f"{count} {cause}" for cause, count in showing.losses.items())
        cells += [showing.rival, showing.side, "" if game.error else showing.survivors, losses]
    return [*cells, game.reason, game.error]


def _line(cells: Sequence[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(csv_cell, cells))
    return line.getvalue()


def _rows(path: Path) -> Iterator[tuple[Game, str, int]]:
    """Each whole row's game, its setup, and where in the file it ends."""
    heading: list[str] = []
    for number, line, end in _lines(path):
        with at(f"line {number}"):
            cells = _split(line)
            if not heading:
                heading = _checked_heading(cells)
            elif len(cells) == len(heading) and _SETUP.fullmatch(cells[-1]):
                yield _game(cells), cells[-1], end
            elif line.endswith(b"\n"):  # or else a kill tore it
                raise BoresightError(f"this is not a whole row. {_ELSEWHERE}")


def _lines(path: Path) -> Iterator[tuple[int, bytes, int]]:
    try:
        with path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(2**24), b""), 1):
                if line.strip(b"\xef\xbb\xbf \t\r\n"):
                    yield number, line, file.tell()
    except OSError as error:
        raise BoresightError(files.why_unreadable(error)) from None


def _split(line: bytes) -> list[str]:
    try:
        text = line.decode("utf-8-sig", "strict" if line.endswith(b"\n") else "replace")
        return [cell.removeprefix("'") for cell in next(csv.reader([text.strip()]))]
    except UnicodeDecodeError:
        raise BoresightError(f"this is not UTF-8. Save it as that. Or else: {_ELSEWHERE}") from None
    except csv.Error:
        return []


def _checked_heading(cells: list[str]) -> list[str]:
    rivals = (len(cells) - len(_FIRST) - len(_LAST)) // len(_EACH_RIVAL)
    if rivals < 2 or [cell.lower() for cell in cells] != _heading(rivals):
        if cells and cells[0].lower().startswith("game") and "setup" in "".join(cells).lower():
            raise BoresightError(
                "its columns have been changed, or no longer have commas between them. Save it "
                f"as it was written. Or else: {_ELSEWHERE}"
            )
        raise BoresightError(f"these are not the columns of a tournament. {_ELSEWHERE}")
    return cells


def _game(cells: list[str]) -> Game:
    if (found := cells[-1].partition("-")[0]) != FORMAT:
        raise BoresightError(f"its format is {found}, and this reads {FORMAT}. Upgrade Boresight")
    number, seed, swapped, value, winner, length, shot_share, *rest, reason, error, _ = cells
    try:
        each = len(_EACH_RIVAL)
        showings = [_showing(*rest[at : at + each]) for at in range(0, len(rest), each)]
        figures = (0.0, 0.0) if error else (float(length), float(shot_share))
        if not all(0 <= figure < 1e6 for figure in figures):
            raise ValueError(f"{length} or {shot_share} is out of range")
        game = Game(
            int(number),
            int(seed),
            int(swapped),
            value,
            showings,
            winner or None,
            reason,
            *figures,
            error,
        )
    except ValueError as fault:
        raise BoresightError(f"a number is wrong: {fault}. {_ELSEWHERE}") from None
    if winner and winner not in (showing.rival for showing in showings):
        raise BoresightError(f"its winner is none of its rivals. {_ELSEWHERE}")
    return game


def _showing(rival: str, side: str, survivors: str, losses: str) -> Showing:
    counts = (each.split(" ", 1) for each in losses.split("; ") if each)
    return Showing(rival, side, int(survivors or 0), {cause: int(n) for n, cause in counts})
