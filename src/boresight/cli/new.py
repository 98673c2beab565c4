"""`boresight new`: write out a file to start from."""

import shlex
import sys
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Argument, Option

from boresight._base import files
from boresight._base.errors import BoresightError, unknown
from boresight.cli.options import AsJson, Force
from boresight.cli.output import check_new_files, say, say_json

EXAMPLE = "Example: boresight new scenario skirmish.toml"


class _Starter(NamedTuple):
    file: str
    command: str  # the first to try


_STARTERS = {
    "scenario": _Starter("scenario.toml", "boresight battle FILE --out replay.html"),
    "dogfight": _Starter("dogfight.toml", "boresight battle FILE --out replay.html"),
    "scene": _Starter("scene.json", "boresight orbit FILE --fire 3 --out orbit.svg"),
    "bot": _Starter("bot.py", "boresight tournament valley --bot MODULE:Hunter --bot doctrine"),
}


def new(
    what: Annotated[str, Argument(help="scenario, dogfight, scene or bot.")] = "scenario",
    file: Annotated[Path | None, Argument(help="By default my_scenario.toml, and so on.")] = None,
    out: Annotated[Path | None, Option(help="The same as FILE.")] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write a commented air scenario, dogfight, orbit scene or bot to start from."""
    from importlib import resources

    if (starter := _STARTERS.get(what.strip().lower())) is None:
        raise unknown("kind of file", what, _STARTERS)
    path = _path(out or file, Path(starter.file))
    check_new_files(path, force=force)

    def for_this_file(text: str) -> str:
        command = text.replace("MODULE:", f"{path.stem}:")
        if path.parent != Path():  # a module is looked for only in the current folder
            command = command.replace("valley --bot ", "valley --bots FILE --bot ")
        name = path.as_posix()
        return command.replace("FILE", shlex.quote(name) if _is_tame(name) else "FILE")

    source = resources.files("boresight.cli") / "starters" / f"{starter.file}.txt"
    files.write(path, for_this_file(source.read_text("utf-8")))
    if as_json:
        say_json({"file": str(path), "try": for_this_file(starter.command)})
    else:
        say(f"Wrote {path}. Try: {for_this_file(starter.command)}")


def _path(given: Path | None, starter: Path) -> Path:
    path = given or Path(f"my_{starter}")
    if path.name and not path.suffix and not path.is_dir():
        path = path.with_suffix(starter.suffix)
    if starter.suffix == ".py" and not (path.suffix == ".py" and path.stem.isidentifier()):
        raise BoresightError(f"{path}: Python could not import this. Name it like my_bot.py")
    if starter.suffix == ".py" and path.stem in sys.stdlib_module_names | {"numpy", "boresight"}:
        raise BoresightError(f"{path}: Python has a module of this name. Name it like my_bot.py")
    return path


def _is_tame(name: str) -> bool:
    """Whether a name can stand in a comment or a string without ending it."""
    return name.isprintable() and not set(name) & set("\"'\\")
