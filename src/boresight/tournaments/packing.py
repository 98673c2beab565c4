"""Sending a schedule to another process, with the code of its bots inside it."""

import pickle
import sys
import zlib
from collections.abc import Iterable
from importlib.metadata import version
from types import ModuleType

import cloudpickle

from boresight._base.errors import BoresightError
from boresight._base.users_code import is_users_code
from boresight.tournaments.schedule import Schedule


def pack(schedule: Schedule) -> bytes:
    """The schedule as bytes. The user's own modules go in whole, so a worker needs no copy."""
    try:
        body = _dumps(schedule, filter(is_users_module, list(sys.modules.values())))
    except Exception:  # a lock or an open file, say: the worker must import such a module itself
        try:
            body = _dumps(schedule, [])
        except Exception as error:
            raise BoresightError(
                f"a bot cannot be sent to the workers: {error}. Have its factory make that, or "
                "play with one worker"
            ) from error
    return version("boresight").encode() + b"\n" + zlib.compress(body, 1)


def unpack(packed: bytes) -> Schedule:
    """The schedule that this Boresight has packed."""
    theirs, _, body = packed.partition(b"\n")
    if theirs.decode() != (ours := version("boresight")):
        raise BoresightError(f"a worker has Boresight {ours}. Install {theirs.decode()} there")
    try:
        schedule: Schedule = pickle.loads(zlib.decompress(body))
    except Exception as error:
        raise BoresightError(
            f"a worker cannot load the bots: {error!r}. Install there what they import"
        ) from error
    return schedule


def is_users_module(module: object) -> bool:
    """Whether it is a Python file of the user's own."""
    file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
    return isinstance(file, str) and file.endswith(".py") and is_users_code(file)


def _dumps(schedule: Schedule, by_value: Iterable[ModuleType]) -> bytes:
    registered = cloudpickle.list_registry_pickle_by_value()
    known = [module for module in by_value if sys.modules.get(module.__name__) is module]
    added = [module for module in set(known) if module.__name__ not in registered]
    for module in added:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(schedule))
    finally:
        for module in added:
            cloudpickle.unregister_pickle_by_value(module)
