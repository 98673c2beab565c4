"""Importing the bots that a user has named, and keeping their printing out of a report."""

import atexit
import contextlib
import gc
import importlib.util
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Annotated

from typer import Option

from boresight._base.errors import BoresightError, at
from boresight._base.users_code import blamed_on_bot

BotModules = Annotated[
    list[str] | None,
    Option(metavar="MODULE", help="A module or .py file whose bots the scenario may run."),
]


@contextlib.contextmanager
def bots_print_to_stderr() -> Iterator[None]:
    """Keep what a bot prints, even from compiled code, out of the report."""
    sys.stdout.flush()
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(stdout, 1)
        os.close(stdout)


def import_bots(name: str, folder: Path) -> tuple[str, ModuleType]:
    """A module that the user has named: a file, or as installed, here or beside the scenario."""
    from boresight.air.bots import BUILT_IN

    atexit.unregister(gc.freeze)  # only the last collection would flush a file that it leaves open
    path = Path(name)
    folders = [path.parent] if path.suffix == ".py" else [Path(), folder]
    # They go last, so that a file beside a scenario cannot pose as a library.
    sys.path.extend(str(each.resolve()) for each in folders)
    with at(f"module {name}"), blamed_on_bot():
        if path.suffix == ".py":
            return path.stem, _run_file(path)
        if importlib.util.find_spec(name) is None:
            hint = ". To pick a bot, use --bot" * (name.partition(",")[0] in BUILT_IN)
            raise BoresightError(f"there is no {name}.py here or beside the scenario{hint}")
        return name, importlib.import_module(name)


def _run_file(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(path.stem, path)
    if not (path.is_file() and spec and spec.loader):
        raise BoresightError("there is no such file")
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(path.stem, module)
    spec.loader.exec_module(module)
    return module
