"""Finding the bots that users write, among the modules that they have named."""

from collections.abc import Mapping
from functools import partial
from types import ModuleType
from typing import Any

from boresight._base.errors import BoresightError, unknown

Bots = Mapping[str, Any]  # by the name of a side
Modules = Mapping[str, ModuleType]


def is_own(source: object) -> bool:
    """Whether a bot is given as `module:name`."""
    return isinstance(source, str) and bool(source.strip().rpartition(":")[0])


def find(name: str, modules: Modules) -> Any:
    """What `module:name` stands for. Nothing is imported."""
    module, _, attribute = name.strip().rpartition(":")
    if module not in modules:
        raise BoresightError(
            f"{name!r} is Python code, which a scenario may not run by itself. If you trust it, "
            f"add `--bots {module}` to the command, or pass the module in `modules`"
        )
    # Only what the module itself defines: it may have imported anything.
    home = modules[module].__name__
    own = {key: value for key, value in vars(modules[module]).items() if _home(value) == home}
    if attribute not in own:
        raise unknown(f"bot in {module}:", attribute, own)
    return own[attribute]


def name_of(source: object) -> str:
    """What a result calls a bot."""
    if isinstance(source, str):
        return source
    return str(getattr(source, "__name__", type(source).__name__))


def _home(value: object) -> str | None:
    return getattr(value.func if isinstance(value, partial) else value, "__module__", None)
