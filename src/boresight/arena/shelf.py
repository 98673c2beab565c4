"""Where the boards and fighters that a scenario names are found."""

from collections.abc import Callable, Hashable
from functools import cached_property
from os.path import isfile
from pathlib import Path
from typing import Any, TypeVar

from boresight import air
from boresight._base import files
from boresight._base.errors import BoresightError, at
from boresight.board import Board
from boresight.megamek import Install, find_install, read_board
from boresight.megamek.install import hangar_of

T = TypeVar("T")


class Shelf:
    """A scenario's folder, and a MegaMek install. Each thing is read once, for all its variants."""

    def __init__(self, folder: files.PathLike, megamek: files.PathLike | None) -> None:
        self._folder, self._megamek = files.as_path(folder), megamek
        self._read: dict[Hashable, Any] = {}
        if megamek is not None:
            self.install = find_install(megamek)  # a wrong folder is refused even if not needed

    @cached_property
    def install(self) -> Install | None:
        """The install that was given, or else the one that BORESIGHT_MEGAMEK names."""
        return find_install(self._megamek)

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gave the first time that it was asked for under this key."""
        if key not in self._read:
            self._read[key] = make()
        found: T = self._read[key]
        return found

    def board(self, written: str) -> Board:
        """The board in a file or, if there is no such file, in the install."""
        return self.once(("board", written), lambda: self._board(written))

    def design_in(self, file: str) -> air.Design:
        """The fighter in a file."""
        return self.once(("file", file), lambda: air.load_design(self._path(file)))

    def fighter(self, name: str) -> air.Design:
        """The fighter of this name."""
        return self.once(("unit", name), lambda: hangar_of(self.install).fighter(name))

    def keep(self, design: air.Design) -> str:
        """Take in a fighter that has been read elsewhere, and give the name to ask for it by."""
        name = design.name
        while self.once(("unit", name), lambda: design) != design:
            name += "'"
        return name

    def _board(self, written: str) -> Board:
        path = self._path(written)
        if isfile(path) or self.install is None:  # noqa: PTH113 (pathlib raises on some names)
            board = Board.load(path)
        else:
            with at(f"{path}: no such file"):
                source = self.install.board_file(written)
            board, path = read_board(source), Path(source.path)
        with at(path):
            check_playable(board)
        return board

    def _path(self, written: str) -> Path:
        return self._folder / written.replace("\\", "/")

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "install"}


def check_playable(board: Board) -> None:
    """Refuse a board whose file was cut off, or that has no hexes."""
    board.require_whole()
    if not board.levels.size:
        raise BoresightError(f"its size is {board.width} {board.height}, so it has no hexes")
