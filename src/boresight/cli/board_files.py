"""Reading and writing the board that a command is given."""

from pathlib import Path
from typing import TYPE_CHECKING

from boresight._base.errors import BoresightError, at
from boresight.cli.output import check_new_files, complain, say, say_json

if TYPE_CHECKING:
    from boresight.board import Board


def load_board(path: Path, megamek: Path | None) -> "Board":
    """A board to look at, by its path or its name, with a warning if its file was cut off."""
    board = _open(path, megamek)
    if board.cut_off:
        complain(f"{path}: line {board.cut_off.line}: {board.cut_off.message}", "warning")
    return board


def load_whole(path: Path, megamek: Path | None) -> "Board":
    """A board to answer from, by its path or its name, refused if its file was cut off."""
    board = _open(path, megamek)
    with at(path):
        board.require_whole()
    return board


def check_new_board(out: Path, force: bool) -> None:
    """Refuse a name that is not a board's, or that is taken unless replacing was asked for."""
    if out.suffix.lower() != ".board":
        raise BoresightError(
            f"{out}: a board's name must end in .board. `board draw` makes pictures"
        )
    check_new_files(out, force=force)


def save_board(board: "Board", out: Path, force: bool, as_json: bool = False) -> None:
    """Write a board, over an existing one only if that was asked for."""
    check_new_board(out, force)
    board.save(out)
    if as_json:
        say_json({"file": str(out), "width": board.width, "height": board.height})
    else:
        say(f"Wrote {out}, {board.width}x{board.height}")


def _open(path: Path, megamek: Path | None) -> "Board":
    from boresight.megamek import find_board, read_board

    return read_board(find_board(path, megamek))
