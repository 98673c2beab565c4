"""Write api.md from the package's public names, their signatures and their docstrings."""

import dataclasses
import enum
import functools
import importlib
import inspect
from pathlib import Path

PAGE = Path(__file__).with_name("api.md")
MODULES = [
    "boresight",
    "hexes",
    "hexes.batch",
    "board",
    "posture",
    "air",
    "air.batch",
    "air.bots",
    "ground",
    "ground.batch",
    "bridges",
    "bridges.batch",
    "dogfight",
    "dogfight.batch",
    "orbit",
    "orbit.aim",
    "orbit.batch",
    "megamek",
    "arena",
    "tournaments",
    "envs",
    "view",
]
HEADING = """# API reference

Every public name, with the first words of its docstring; `help()` has the rest, and the types.
`python docs/make_api.py` writes this page.

- Arrays over a board are indexed `[y, x]`. A batch of hexes is `(..., 2)`, and of vectors
  `(..., 3)`. A `batch` module mirrors its package, and broadcasts as NumPy does.
- Where an enum member is wanted, its name will do, in any letter case.
- A "no" from the rules is a value, with a `reason`. Bad input raises `BoresightError`.
"""


def page():
    links = " · ".join(f"[{name}](#{name.replace('.', '')})" for name in MODULES)
    return "\n".join([HEADING, links, *(line for name in MODULES for line in section(name)), ""])


def section(name):
    module = importlib.import_module(name if name == "boresight" else f"boresight.{name}")
    yield f"\n## {name}\n\n{summary(module)}\n"
    things = {each: getattr(module, each) for each in module.__all__}
    for each, thing in things.items():
        if inspect.isclass(thing):
            yield from of_class(each, thing)
        elif inspect.isfunction(inspect.unwrap(thing) if callable(thing) else thing):
            yield f"- `{each}{signature(thing)}` {summary(thing)}".rstrip()
        elif not inspect.ismodule(thing):
            yield f"- `{each}`" + (f" = {thing}" if isinstance(thing, int | float) else "")


def of_class(name, kind):
    if issubclass(kind, enum.Enum):
        yield f"- **`{name}`** {summary(kind)} {', '.join(f'`{each.name}`' for each in kind)}"
    else:
        yield f"- **`{name}{signature(kind) if is_made(kind) else ''}`** {summary(kind)}"
    ours = [each for each in reversed(kind.__mro__) if each.__module__.startswith("boresight")]
    members = {}
    for each in ours:
        members |= {
            key: (m, summary(m) or members.get(key, "  ")[1].strip())
            for key, m in vars(each).items()
            if is_shown(key, m)
        }
    for key, (member, words) in members.items():
        call = "" if isinstance(member, PROPERTIES) else signature(getattr(kind, key))
        yield f"  - `.{key}{call}` {words}".rstrip()


PROPERTIES = property | functools.cached_property


def is_shown(key, member):
    kinds = PROPERTIES | classmethod | staticmethod
    return not key.startswith("_") and (inspect.isfunction(member) or isinstance(member, kinds))


def is_made(kind):
    """Whether it has fields or arguments to show."""
    has_fields = (
        dataclasses.is_dataclass(kind)
        or hasattr(kind, "_fields")
        or hasattr(kind, "__struct_fields__")
    )
    return has_fields or ("__init__" in vars(kind) and not getattr(kind, "_is_protocol", False))


def signature(thing):
    words, starred = [], False
    for name, each in inspect.signature(thing).parameters.items():
        if each.kind is each.KEYWORD_ONLY and not starred:
            words.append("*")
        starred |= each.kind in (each.KEYWORD_ONLY, each.VAR_POSITIONAL)
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        if name != "self" and not name.startswith("_"):
            words.append(
                stars + name + ("" if each.default is each.empty else f"={shown(each.default)}")
            )
    return f"({', '.join(words)})"


def shown(value):
    if isinstance(value, enum.Enum):
        return value.name
    return repr(value) if isinstance(value, int | float | str | None) or value == () else "…"


def summary(thing):
    return " ".join(inspect.cleandoc(thing.__doc__ or "").split("\n\n")[0].split())


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
