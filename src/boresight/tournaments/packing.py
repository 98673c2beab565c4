"""Sending a schedule to another process, with the code of its bots inside it."""

import io
import marshal
import pickle
import sys
import zlib
from collections.abc import Iterable
from importlib.metadata import version
from types import CodeType, ModuleType

import cloudpickle

from boresight._base.errors import BoresightError
from boresight._base.users_code import is_users_code
from boresight.tournaments.schedule import Schedule


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: object) -> object:
        if isinstance(thing, CodeType):  # cloudpickle drops its file's name, which errors quote
            return marshal.loads, (marshal.dumps(thing),)
        return super().reducer_override(thing)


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
    return _versions().encode() + b"\n" + zlib.compress(body, 1)


def unpack(packed: bytes) -> Schedule:
    """The schedule that this Boresight has packed."""
    theirs, _, body = packed.partition(b"\n")
    if theirs.decode() != _versions():
        raise BoresightError(f"a worker has {_versions()}. Install {theirs.decode()} there")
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


def _versions() -> str:
    return "Boresight {} on Python {}.{}".format(version("boresight"), *sys.version_info)


def _dumps(schedule: Schedule, by_value: Iterable[ModuleType]) -> bytes:
    registered = cloudpickle.list_registry_pickle_by_value()
    known = [module for module in by_value if sys.modules.get(module.__name__) is module]
    added = [module for module in set(known) if module.__name__ not in registered]
    for module in added:
        cloudpickle.register_pickle_by_value(module)
    try:
        _Pickler(packed := io.BytesIO()).dump(schedule)
        return packed.getvalue()
    finally:
        for module in added:
            cloudpickle.unregister_pickle_by_value(module)
