"""A hash of all that decides a schedule's games, which is the same from one run to the next."""

import ast
import hashlib
import inspect
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import partial
from importlib.metadata import version
from pathlib import Path
from types import CellType, CodeType, FunctionType, MethodType, ModuleType

import msgspec
import numpy as np

from boresight._base.users_code import is_users_code
from boresight.arena import Scenario
from boresight.board import Board
from boresight.tournaments.packing import is_users_module
from boresight.tournaments.schedule import Schedule

_PLAIN = str | bytes | int | float | complex | np.generic | Enum | None
_NOT_CODE = ("__doc__", "__module__", "__firstlineno__", "__slotnames__", "__static_attributes__")


def fingerprint(schedule: Schedule) -> str:
    """It follows boards, units, seeds, and the code and constants of bots, but not comments."""
    digest = hashlib.sha256(version("boresight").encode())
    for part in _Walk().parts((schedule.matches, schedule.seed, schedule.modules)):
        digest.update(part + b"\0")
    return digest.hexdigest()[:12]


class _Walk:
    def __init__(self) -> None:
        self._seen: dict[int, object] = {}  # holding each, so that its id is not used again
        self._digests: dict[int, bytes] = {}

    def parts(self, thing: object) -> Iterator[bytes]:
        if isinstance(thing, _PLAIN):
            yield repr(thing).encode()
        elif isinstance(thing, np.ndarray):
            yield repr(thing.shape).encode() + thing.tobytes()
        elif id(thing) in self._seen:
            yield self._digests.get(id(thing), b"itself")
        else:
            self._seen[id(thing)] = thing
            digest = hashlib.sha256()
            for inner in _inside(thing):
                digest.update(b"\0".join(self.parts(inner)) + b"\0")
            yield self._digests.setdefault(id(thing), digest.digest())


def _inside(thing: object) -> list[object]:
    match thing:
        case Board():
            return [thing.dumps()]
        case Scenario():
            return [value for key, value in vars(thing).items() if key not in ("title", "seed")]
        case msgspec.Struct():
            return [*msgspec.structs.astuple(thing)]
        case Mapping():
            return [*thing.items()]
        case list() | tuple():
            return [*thing]
        case set() | frozenset():
            return [*sorted(map(repr, thing))]
        case _:
            return _code_inside(thing)


def _code_inside(thing: object) -> list[object]:
    match thing:
        case CodeType():
            return [thing.co_code, thing.co_consts, thing.co_names]
        case FunctionType() if is_users_code(thing.__code__.co_filename):
            cells = [cell.cell_contents for cell in thing.__closure__ or () if cell != CellType()]
            return [
                thing.__code__,
                thing.__defaults__,
                thing.__kwdefaults__,
                cells,
                _globals(thing),
            ]
        case MethodType():
            return [thing.__func__, thing.__self__]
        case partial():
            return [thing.func, thing.args, thing.keywords]
        case ModuleType() if _is_library(thing):
            # Its text stands for its plain values, which may be a bot's working memory by now.
            names = (value for key, value in vars(thing).items() if not key.startswith("__"))
            kept = (value for value in names if not isinstance(value, _PLAIN | list | dict | set))
            return [_text(thing), *kept]
        case type() if _is_users_class(thing):
            members = (value for key, value in vars(thing).items() if key not in _NOT_CODE)
            return [*thing.__bases__, *members]
        case FunctionType() | ModuleType() | type():
            return [thing.__name__]
        case staticmethod() | classmethod():
            return [thing.__func__]
        case property():
            return [thing.fget]
    return [type(thing), *_fields(thing)]


def _globals(function: FunctionType) -> object:
    """A function's whole module or, in a script or a notebook, only what it uses of that."""
    if _is_library(module := inspect.getmodule(function)):
        return module
    return [function.__globals__.get(name) for name in _names(function.__code__)]


def _is_library(module: ModuleType | None) -> bool:
    return bool(module and is_users_module(module) and module.__name__ != "__main__")


def _text(module: ModuleType) -> str:
    try:
        return ast.dump(ast.parse(Path(inspect.getfile(module)).read_bytes()))
    except (OSError, SyntaxError):  # it has been moved, or is being edited
        return module.__name__


def _fields(thing: object) -> list[object]:
    """The state of an object that is the user's or ours, and the numbers of any other."""
    kind = type(thing)
    if _is_users_class(kind) or kind.__module__.startswith("boresight."):
        return [*getattr(thing, "__dict__", {}).values()]
    return (
        [np.asarray(thing.detach())] if hasattr(thing, "detach") and hasattr(thing, "shape") else []
    )


def _is_users_class(kind: type) -> bool:
    return kind.__module__ == "__main__" or is_users_module(inspect.getmodule(kind))


def _names(code: CodeType) -> list[str]:
    inner = (name for each in code.co_consts if isinstance(each, CodeType) for name in _names(each))
    return [*code.co_names, *inner]
