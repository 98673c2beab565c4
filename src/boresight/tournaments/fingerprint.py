"""A hash of all that decides a schedule's games, which is the same from one run to the next.

A pickle is not: it follows the order of sets and the identity of strings. So this takes things
apart as pickle does, but for functions and classes, whose code it follows.
"""

import ast
import contextlib
import dis
import hashlib
import inspect
import random
from collections.abc import Iterator, Mapping, Set
from importlib.metadata import version
from types import CellType, CodeType, FunctionType, ModuleType
from typing import NamedTuple

import numpy as np

from boresight._base.users_code import is_users_code
from boresight.arena import Scenario, own_bots
from boresight.board import Board
from boresight.tournaments.schedule import Schedule
from boresight.tournaments.sources import Source, code_of, is_users_module, sources_behind

_PLAIN = str | bytes | int | float | complex | np.generic | None
_DICE = random.Random | np.random.Generator | np.random.RandomState  # other in every process
_NOT_CODE = ("__doc__", "__module__", "__firstlineno__", "__slotnames__", "__static_attributes__")


class Survey(NamedTuple):
    """A schedule's hash, and the user's files that went into it."""

    fingerprint: str
    sources: dict[str, Source]


def survey(schedule: Schedule) -> Survey:
    """The hash follows boards, units, seeds, and bots' code and the values that it reads."""
    walk = _Walk()
    named = [own_bots.find(bot, schedule.modules) for bot in schedule.bots if own_bots.is_own(bot)]
    games = walk.digest([version("boresight"), schedule.matches, schedule.seed, named])
    sources = sources_behind(walk.modules)
    files = [ast.dump(code_of(source)) for source in sources.values()]
    return Survey(walk.digest([games, files]).hex()[:12], sources)


class _Walk:
    def __init__(self) -> None:
        self.modules: set[str] = set()
        self._seen: dict[int, tuple[object, bytes]] = {}  # held, so that no id is used again

    def digest(self, thing: object) -> bytes:
        if isinstance(thing, _PLAIN):
            data = thing if isinstance(thing, bytes) else repr(thing).encode()
            return hashlib.sha256(data).digest()
        if id(thing) not in self._seen:
            self._seen[id(thing)] = thing, b"itself"
            parts = b"".join(map(self.digest, self._inside(thing)))
            self._seen[id(thing)] = thing, hashlib.sha256(parts).digest()
        return self._seen[id(thing)][1]

    def _inside(self, thing: object) -> list[object]:
        match thing:
            case Board():
                return [thing.dumps()]
            case Scenario():
                return [value for key, value in vars(thing).items() if key not in ("title", "seed")]
            case np.ndarray() if thing.dtype != object:
                return [thing.shape, thing.tobytes()]
            case Mapping():
                return [*thing.items()]
            case list() | tuple():
                return [*thing]
            case Set():
                return [*sorted(map(self.digest, thing))]
            case CodeType():
                return [thing.co_code, thing.co_consts, thing.co_names]
            case FunctionType() if is_users_code(thing.__code__.co_filename):
                return self._function(thing)
            case type() if thing.__module__ == "__main__" or is_users_module(
                inspect.getmodule(thing)
            ):
                members = (value for key, value in vars(thing).items() if key not in _NOT_CODE)
                return [*thing.__bases__, *members]
            case property():
                return [thing.fget]
            case _ if inspect.getattr_static(thing, "__wrapped__", None) and callable(thing):
                return [inspect.unwrap(thing)]
            case classmethod():
                return [thing.__func__]
            case FunctionType() | ModuleType() | type():
                return [thing.__name__]
        return [type(thing), *_state(thing)]

    def _function(self, function: FunctionType) -> list[object]:
        """Its code, and what that names: in its own module, and in the user's others."""
        codes = list(_nested(function.__code__))
        names = [name for code in codes for name in code.co_names]
        steps = (step for code in codes for step in dis.get_instructions(code))
        self.modules |= {step.argval for step in steps if step.opname == "IMPORT_NAME"}
        self.modules.add(function.__module__ or "__main__")
        used = [function.__globals__.get(name) for name in names]
        used += [cell.cell_contents for cell in function.__closure__ or () if cell != CellType()]
        for module in [each for each in used if is_users_module(each)]:
            self.modules.add(module.__name__)  # type: ignore[union-attr]
            used += [vars(module).get(name) for name in names]
        return [function.__code__, function.__defaults__, function.__kwdefaults__, *used]


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _nested(each)


def _state(thing: object) -> list[object]:
    """What pickle would keep of an object. A lock or an open file has nothing of the kind."""
    with contextlib.suppress(Exception):
        if hasattr(thing, "detach") and hasattr(thing, "shape"):  # a tensor pickles its address
            return [thing.detach().tolist()]
        reduced = () if isinstance(thing, _DICE) else thing.__reduce_ex__(4)
        return [[*part] if isinstance(part, Iterator) else part for part in reduced]
    return []
