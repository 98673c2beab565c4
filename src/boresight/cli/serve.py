"""`boresight serve`: the workbench."""

import contextlib
import subprocess
import sys
import threading
from typing import Annotated

from typer import Option

import boresight
from boresight._base.errors import needs_extra
from boresight.cli.output import say

EXAMPLE = "Example: boresight serve --port 8123"


def serve(
    port: Annotated[int, Option(help="0 takes any free port.", min=0, max=65_535)] = 8617,
    browser: Annotated[
        bool | None, Option(help="Open the page. By default, when run from a terminal.")
    ] = None,
) -> None:
    """Try a move or a shot in the browser. Only this computer can reach the page."""
    import webbrowser

    with needs_extra("serve", "the workbench"):
        from boresight.workbench import server

    with server.listen(port) as listener, contextlib.suppress(KeyboardInterrupt):
        address = "http://{}:{}/".format(*listener.getsockname())
        say(f"The workbench is at {address} (Ctrl+C stops it)")
        sys.stdout.flush()
        if sys.stdout.isatty() if browser is None else browser:
            # A browser that runs in the terminal would hold up the server.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve(listener, _warm_up)


def _warm_up() -> None:
    """Compiling takes hundreds of megabytes that are never given back, so a child does it first."""
    code = "import boresight; boresight.warm_up()"
    subprocess.run([sys.executable, "-P", "-c", code], capture_output=True)
    boresight.warm_up()
