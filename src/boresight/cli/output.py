"""What the commands share: printing, exit codes and the checks on where they write."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from boresight._base import files
from boresight._base.errors import BoresightError
from boresight._base.text import plain

SAID_NO = 1
BAD_INPUT = 2


def say(text: object) -> None:
    """Print a line."""
    print(plain(text))


def complain(text: object, kind: str = "error") -> None:
    """Print a line to stderr."""
    print(plain(f"{kind}: {text}"), file=sys.stderr)


def say_written(*paths: Path | None) -> None:
    """Name the files that were written, if any were."""
    if names := ", ".join(str(path) for path in paths if path):
        say(f"Wrote {names}")


def say_json(data: object) -> None:
    """Print structures or plain data as JSON."""
    import msgspec

    print(json.dumps(msgspec.to_builtins(data), indent=2))


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table. Nothing in it is read as markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in headings:
        table.add_column(Text(plain(heading)))
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    Console().print(table)


def check_new_files(*paths: Path | None, force: bool) -> None:
    """Refuse, before any work is done, to replace a file unless that was asked for."""
    for path in filter(None, paths):
        files.check_writable(path)
        if path.exists() and not force:
            raise BoresightError(f"{path}: this file exists. Add --force to replace it")
