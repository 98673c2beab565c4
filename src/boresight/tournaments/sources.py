"""The user's own Python files behind some bots, and importing them where they do not exist."""

import ast
import importlib.util
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.abc import MetaPathFinder, SourceLoader
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from boresight._base.users_code import is_users_code


class Source(NamedTuple):
    """One module's file."""

    path: str
    text: bytes


def is_users_module(module: object) -> bool:
    """Whether it is a Python file of the user's own."""
    return isinstance(module, ModuleType) and _is_users_file(vars(module).get("__file__"))


def sources_behind(modules: Iterable[str]) -> dict[str, Source]:
    """These modules, and all of the user's own that they import, even from inside a function."""
    found: dict[str, Source] = {}
    names = sorted({*modules} - {"__main__"})
    for name in names:
        if name not in found and (source := _read(name)):
            found[name] = source
            names += [name.rpartition(".")[0], *_imports(name, source)]
    return found


def code_of(source: Source) -> ast.Module:
    """A file's code, without its comments and layout."""
    try:
        return ast.parse(source.text)
    except (SyntaxError, ValueError):  # it is being edited
        return ast.Module([], [])


class Sent(MetaPathFinder, SourceLoader):  # type: ignore[misc]
    """Imports modules from the files that came with a schedule."""

    def __init__(self, sources: Mapping[str, Source]) -> None:
        self._sources = sources

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return importlib.util.spec_from_loader(name, self) if name in self._sources else None

    def get_filename(self, fullname: str) -> str:
        return self._sources[fullname].path

    def get_data(self, path: str) -> bytes:
        return next(source.text for source in self._sources.values() if source.path == path)


def _is_users_file(file: object) -> bool:
    return isinstance(file, str) and file.endswith(".py") and is_users_code(file)


def _read(name: str) -> Source | None:
    file = _file_of(name)
    try:
        return Source(file, Path(file).read_bytes()) if file and _is_users_file(file) else None
    except OSError:
        return None


def _file_of(name: str) -> str | None:
    """Where a module is or would be loaded from. Nothing is imported to find out."""
    if name in sys.modules:
        return getattr(sys.modules[name], "__file__", None)
    package = name.rpartition(".")[0]
    home = _file_of(package) if package else None
    if not name or (package and not (home and home.endswith("__init__.py"))):
        return None
    spec = PathFinder.find_spec(name, [str(Path(home).parent)] if home else None)
    return spec.origin if spec else None


def _imports(name: str, source: Source) -> Iterator[str]:
    package = name if source.path.endswith("__init__.py") else name.rpartition(".")[0]
    for node in ast.walk(code_of(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level <= package.count(".") + bool(package):
            home = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (home, *(f"{home}.{alias.name}" for alias in node.names))
