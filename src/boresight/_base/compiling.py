"""Write a rule once; run it as Python for one answer and compiled for a million.

`@rule` marks a plain function over numbers and leaves it as it is. `@kernel` marks a loop over
rules, which Numba compiles on its first call. Numba is not imported before then.
"""

import functools
import hashlib
import inspect
import logging
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

_unregistered_rules: list[Callable[..., Any]] = []
_lock = threading.Lock()


def rule(function: F) -> F:
    """Let kernels call this function. Called from Python, it stays ordinary Python."""
    _unregistered_rules.append(function)
    return function


@rule
def wide(number: Any) -> int:
    """An array's small integer as an int64, so that each rule is compiled for one type only."""
    return np.int64(number)  # type: ignore[return-value]


@rule
def carry_over(old: Any, count: int, new: Any) -> None:
    """Copy the rows in use to a longer array. The rest take no memory until they are written."""
    for row in range(count):
        new[row] = old[row]


def narrow(number: int) -> int:
    """A number that fits in 32 bits. Told so, the compiler works on twice as many at once."""
    return number


def kernel(function: F) -> F:
    """Compile this function on its first call, and keep the machine code on disk."""

    @functools.cache
    def compiled() -> Any:
        with _lock:
            return _compile(cast(FunctionType, function))

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        return compiled()(*arguments)

    return cast(F, call)


def _compile(function: FunctionType) -> Any:
    import numba
    from numba.extending import register_jitable

    import boresight._base.record_types  # noqa: F401

    # NumPy's error model drops the zero test from each division, which lets loops vectorise.
    # So a rule must guard its own divisors, or it would answer differently when compiled.
    # Rules allocate nothing, so they need not count references to the arrays that they are given.
    register = register_jitable(error_model="numpy", forceinline=True, _nrt=False)
    while _unregistered_rules:
        register(_unregistered_rules.pop())
    _teach_narrow()
    _listen_for_compiling()

    # Numba names a cache file after the function, and checks no source file but the function's
    # own. With the fingerprint in the name, a change to a rule elsewhere cannot leave it stale.
    function.__qualname__ = f"{function.__name__}_{_fingerprint(function)}"
    dispatcher = numba.njit(error_model="numpy", nogil=True)(function)
    try:
        dispatcher.enable_caching()
    except RuntimeError:
        logging.getLogger("boresight").info("No folder is writable, so nothing will be cached.")
    return dispatcher


def _fingerprint(function: FunctionType) -> str:
    """A hash of every module that the function can draw on, and of the constants they import."""
    digest = hashlib.sha256()
    for module in _modules_behind(sys.modules[function.__module__]):
        digest.update(Path(inspect.getfile(module)).read_bytes())
        constants = [
            (name, value)
            for name, value in vars(module).items()
            if name.isupper() and isinstance(value, int | float | tuple)
        ]
        digest.update(repr(constants).encode())
    return digest.hexdigest()[:16]


def _modules_behind(start: ModuleType) -> list[ModuleType]:
    """`start`, and all in its top-level package that it imports from, at any remove."""
    package = start.__name__.partition(".")[0]
    found = [start]
    for module in found:
        for value in vars(module).values():
            if not isinstance(value, ModuleType | FunctionType | type):
                continue
            home = inspect.getmodule(value)
            # A package's names depend on what else has been imported, so packages are left out.
            ours = home and home.__name__.partition(".")[0] == package
            if home and ours and home not in found and not hasattr(home, "__path__"):
                found.append(home)
    return found


@functools.cache
def _teach_narrow() -> None:
    from numba.extending import overload

    overload(narrow, jit_options={"forceinline": True})(
        lambda number: lambda number: np.int32(number)
    )


@functools.cache
def _listen_for_compiling() -> None:
    from numba.core import event

    class Herald(event.Listener):  # type: ignore[misc]
        def on_start(self, started: Any) -> None:
            if started.data["dispatcher"].py_func.__module__.startswith("boresight."):
                _announce()

        def on_end(self, ended: Any) -> None:
            pass

    event.register("numba:compile", Herald())


@functools.cache
def _announce() -> None:
    logging.getLogger("boresight").warning(
        "Boresight is compiling. This takes some seconds, the first time only."
    )
