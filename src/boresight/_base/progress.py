"""The progress bar of a long job."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress


def progress_bar(wanted: bool = True) -> "Progress":
    """A bar on stderr, which shows only in a terminal or a notebook, and leaves no trace."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True, soft_wrap=True)
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # a report on its way to a file must get there
        disable=not (wanted and (console.is_terminal or console.is_jupyter)),
    )
