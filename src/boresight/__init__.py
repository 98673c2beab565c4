"""Combat geometry and bot tactics for games.

Ask about a move or a shot before it is made, and get the exact answer with its reason.
"""

import gc

from boresight._base.errors import BoresightError

__all__ = ["BoresightError", "warm_up"]


def warm_up() -> None:
    """Compile, or load from the disk cache, every search and batch, so that no later call waits."""
    from boresight import _warm

    _warm.run_every_kernel()
    gc.collect()  # loading Numba leaves a full collection due, which would stall some later call
