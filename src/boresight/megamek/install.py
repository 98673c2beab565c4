"""A MegaMek folder, read as it is."""

import os
from functools import cached_property
from pathlib import Path

from boresight._base import files
from boresight._base.errors import BoresightError, at, expect
from boresight.air.designs import Design
from boresight.board import Board
from boresight.megamek import names, sources
from boresight.megamek.hangar import VARIABLE, Hangar, built_in_hangar
from boresight.megamek.sources import Source
from boresight.megamek.units import Unit

# "." lets the data folder itself stand for the install.
_DATA_FOLDERS = (".", "data", "userdata/data")


class Install:
    """The fighters and boards of a MegaMek folder, by name. Nothing is ever written there."""

    def __init__(self, folder: files.PathLike) -> None:
        self.folder = Path(os.path.expanduser(files.as_path(folder)))
        unit_folders = self._folders("mekfiles", "mechfiles")
        self._board_folders = self._folders("boards")
        if not (unit_folders or self._board_folders):
            raise BoresightError(
                f"{folder}: this is not a MegaMek folder. Name the one that holds data/mekfiles "
                "or data/boards"
            )
        self.hangar = Hangar(unit_folders, self.folder)

    def fighter(self, name: str) -> Design:
        """The fighter of this name, or the built-in one if the install has none."""
        return self.hangar.fighter(name)

    def search(self, words: str = "") -> list[Unit]:
        """The fighters whose names hold each of the words. Each has a `name` and a `design()`."""
        return self.hangar.search(words)

    def board(self, name: str) -> Board:
        """The board of this name. Its folders, its leading size and `.board` are optional."""
        return read_board(self.board_file(name))

    def board_file(self, name: str) -> Source:
        """The file that `board` reads."""
        expect(name, str, "name")
        found = [each for each in self._boards if names.ends_in(each.path, name)] or [
            each for each in self._boards if names.ends_in(_unsized(each), name)
        ]
        if not found:
            known = (Path(each.path).stem for each in self._boards if not _is_fault(each))
            unreadable = [each.path for each in self._boards if _is_fault(each)]
            raise names.missing("board", name, self.folder, known, unreadable)
        if any(each.read() != found[0].read() for each in found[1:]):
            places = [Path(each.path).relative_to(self.folder).as_posix() for each in found]
            raise names.ambiguous(name, places)
        return found[0]

    @cached_property
    def _boards(self) -> list[Source]:
        return [each for top in self._board_folders for each in sources.walk(top, (".board",))]

    def _folders(self, *wanted: str) -> list[Path]:
        found = (self.folder / data / name for data in _DATA_FOLDERS for name in wanted)
        return list(filter(os.path.isdir, found))

    def __repr__(self) -> str:
        return f"Install({str(self.folder)!r})"


def find_install(folder: files.PathLike | None = None) -> Install | None:
    """The install in `folder`, or else in the one that BORESIGHT_MEGAMEK names, or else None."""
    if folder is not None:
        return Install(folder)
    if named := os.environ.get(VARIABLE, "").strip(' "'):  # cmd.exe keeps the quotes in a value
        with at(VARIABLE):
            return Install(named)
    return None


def hangar_of(install: Install | None) -> Hangar:
    """Where fighters are looked up: in the install or, with none, among the built-in ones."""
    if install is not None:
        expect(install, Install, "install")
    return install.hangar if install else built_in_hangar()


def find_board(path: files.PathLike, megamek: files.PathLike | None = None) -> Source:
    """The file at `path`, or else the board of that name in `find_install(megamek)`."""
    if os.path.isfile(files.as_path(path)) or (install := find_install(megamek)) is None:
        return Source.loose(path)
    with at(f"{path}: no such file"):
        return install.board_file(str(path))


def read_board(source: Source) -> Board:
    """The board in a file."""
    expect(source, Source, "source")
    text = source.text()
    with at(source.path):
        return Board.parse(text)


def _unsized(source: Source) -> str:
    return source.path.removesuffix(source.name) + names.LEADING_SIZE.sub("", source.name)


def _is_fault(source: Source) -> bool:
    """Whether it stands for a zip or a folder that could not be opened."""
    return not source.path.lower().endswith(".board")
