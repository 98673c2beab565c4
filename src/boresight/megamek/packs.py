"""Checking map packs: every board in some files, folders and zips, one at a time."""

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path

from boresight._base import files
from boresight._base.errors import BoresightError, expect
from boresight.board import Board, Problem
from boresight.megamek import names, sources
from boresight.megamek.install import find_board
from boresight.megamek.reports import Report
from boresight.megamek.sources import Source

# MegaMek reads UTF-16 as junk, and takes a UTF-8 mark to be part of the word that follows it.
_FATAL_START = re.compile(rb"\xff\xfe|\xfe\xff|\xef\xbb\xbfsize", re.IGNORECASE)
_ENDINGS = (".board",)


def board_files(typed: files.PathLike, megamek: files.PathLike | None = None) -> Iterator[Source]:
    """The boards in a folder, a zip or all that `*` and `?` match; or the one from `find_board`.

    What gives no board yields a file that is unreadable for that reason.
    """
    path = files.as_path(typed)
    try:
        found = _expanded(path, megamek)
    except BoresightError as error:
        found = iter([Source.unreadable(path, str(error).removeprefix(f"{path}: "))])
    yield next(found, Source.unreadable(path, "no .board file is here. Check the path"))
    yield from found


def _expanded(path: Path, megamek: files.PathLike | None) -> Iterator[Source]:
    if re.search(r"[*?]", str(path)) and not os.path.exists(path):
        # Square brackets are common in the names of maps, so they are not wildcards.
        matches = glob.glob(str(path).replace("[", "[[]"), recursive=True)
        return _unnested(sorted(map(Path, matches)))
    if os.path.isdir(path) or path.suffix.lower() == ".zip":
        return sources.walk(path, _ENDINGS)
    return iter([find_board(path, megamek)])


def _unnested(matches: list[Path]) -> Iterator[Source]:
    """The boards at or under each match. `**` matches a folder and its files too."""
    last = None
    for match in matches:
        if last is None or not match.is_relative_to(last):
            yield from sources.walk(last := match, _ENDINGS)


def check(source: Source) -> Report:
    """A board's problems, and whether MegaMek will load it."""
    expect(source, Source, "source")
    try:
        data = source.read()
        text = files.decode(data, source.path)
    except BoresightError as error:
        return Report(source.path, None, [], refused=False, unreadable=str(error))
    try:
        board = Board.parse(text)
    except BoresightError as error:
        return Report(source.path, None, [], refused=True, unreadable=f"{source.path}: {error}")
    report = Report(source.path, board, [*_misnamed(source.name, board), *board.problems], False)
    return report._replace(refused=bool(report.errors or _FATAL_START.match(data)))


def _misnamed(name: str, board: Board) -> Iterator[Problem]:
    named = names.LEADING_SIZE.match(name)
    if named and (int(named[1]), int(named[2])) != (board.width, board.height):
        sizes = f"says {named[1]}x{named[2]}, but the board is {board.width}x{board.height}"
        yield Problem("warning", None, None, f"the file's name {sizes}. Rename it")
