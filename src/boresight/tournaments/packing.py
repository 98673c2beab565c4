"""Sending a schedule to another process, with the code of its bots inside it."""

import contextlib
import functools
import io
import marshal
import pickle
import sys
import zlib
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from types import CodeType
from typing import Any

import cloudpickle

from boresight._base.errors import BoresightError
from boresight.tournaments.schedule import Schedule
from boresight.tournaments.sources import Sent, Source

_Cached = type(functools.cache(len))


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: object) -> object:
        if isinstance(thing, CodeType):  # cloudpickle drops its file's name, which errors quote
            return marshal.loads, (marshal.dumps(thing),)
        if isinstance(thing, _Cached) and thing.__module__ == "__main__":
            return functools.partial(_cached, **thing.cache_parameters()), (thing.__wrapped__,)
        return super().reducer_override(thing)


def _cached(function: Any, maxsize: int | None, typed: bool) -> object:
    return functools.lru_cache(maxsize, typed)(function)


def pack(schedule: Schedule, sources: Mapping[str, Source]) -> bytes:
    """The schedule as bytes, with the user's modules both as they now stand and as their files."""
    try:
        body = _dumps(schedule, by_value=sources)
    except Exception:  # a lock or an open file, say: the worker must run such a module itself
        try:
            body = _dumps(schedule, by_value=[])
        except Exception as error:
            raise BoresightError(
                f"a bot cannot be sent to the workers: {error}. Move that into a module of its "
                "own, or play with one worker"
            ) from error
    return _versions().encode() + b"\n" + zlib.compress(pickle.dumps((sources, body)), 1)


def unpack(packed: bytes) -> Schedule:
    """The schedule that this Boresight has packed. Its files can be imported from then on."""
    theirs, _, rest = packed.partition(b"\n")
    if theirs.decode() != _versions():
        raise BoresightError(f"a worker has {_versions()}. Install {theirs.decode()} there")
    sources, body = pickle.loads(zlib.decompress(rest))
    sys.meta_path.insert(0, Sent(sources))
    try:
        schedule: Schedule = pickle.loads(body)
    except Exception as error:
        raise BoresightError(
            f"a worker cannot load the bots: {error!r}. It needs the libraries that they import, "
            "and any file that they open. Or play with one worker"
        ) from error
    return schedule


def _versions() -> str:
    return "Boresight {} on Python {}.{}".format(version("boresight"), *sys.version_info)


def _dumps(schedule: Schedule, by_value: Iterable[str]) -> bytes:
    names = {*by_value} & {*sys.modules}
    with contextlib.ExitStack() as stack:
        for name in names - cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(sys.modules[name])
            stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
        _Pickler(packed := io.BytesIO()).dump(schedule)
    return packed.getvalue()
