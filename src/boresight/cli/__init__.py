"""The `boresight` command. Each imports what it needs when it runs, so `--help` is quick."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from boresight._base.errors import BoresightError
from boresight.cli import (
    battle,
    board,
    bridge,
    demo,
    gunnery,
    new,
    orbit,
    replay,
    route,
    serve,
    shot,
    sight,
    tournament,
    units,
)
from boresight.cli.output import BAD_INPUT, complain, say

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    epilog="Example: boresight battle valley --out replay.html",
)
app.command(epilog=battle.EXAMPLE)(battle.battle)
app.command(epilog=tournament.EXAMPLE)(tournament.tournament)
app.command(epilog=new.EXAMPLE)(new.new)
app.command(epilog=replay.EXAMPLE)(replay.replay)
app.command(epilog=shot.EXAMPLE)(shot.shot)
app.command(epilog=units.EXAMPLE)(units.units)
app.command(epilog=gunnery.EXAMPLE)(gunnery.gunnery)
app.command(epilog=orbit.EXAMPLE)(orbit.orbit)
app.command(epilog=demo.EXAMPLE)(demo.demo)
app.add_typer(board.app, name="board")
app.add_typer(bridge.app, name="bridge")
app.command(epilog=route.EXAMPLE)(route.route)
app.command(epilog=sight.EXAMPLE)(sight.sight)
app.command(epilog=serve.EXAMPLE)(serve.serve)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"boresight {version('boresight')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Combat geometry and bot tactics for games.

    Exit codes: 0 done, 1 the check said no, 2 bad input.
    """


def main() -> None:
    """Run the command line, and report bad input in one message."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name must not stop a legacy console
    atexit.register(gc.freeze)  # collecting Numba's objects on the way out takes a quarter second
    try:
        app(prog_name="boresight")
    except (BoresightError, OSError) as error:  # such as a full disk behind stdout
        complain(error)
        sys.exit(BAD_INPUT)
    except MemoryError:
        complain("there is not enough memory for this. Free some, or try a smaller input")
        sys.exit(BAD_INPUT)
