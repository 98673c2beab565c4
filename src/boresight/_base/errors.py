"""The one exception for bad input, and the checks that raise it."""

import operator
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import Enum
from typing import Any, TypeVar

E = TypeVar("E", bound=Enum)
T = TypeVar("T")

_MOST_CHOICES_LISTED = 20
_LONGEST_QUOTE = 60
_NOUNS: dict[type, str] = {str: "text", Mapping: "a dict"}


class BoresightError(ValueError):
    """Bad input. The message names the place, the value and the remedy."""


class at:
    """Put a file, line or key in front of any `BoresightError` raised inside this `with`."""

    def __init__(self, place: object) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, BoresightError):
            error.args = (f"{self._place}: {error}",)


@contextmanager
def needs_extra(extra: str, what: str, otherwise: str = "") -> Iterator[None]:
    """Turn a failed import of an optional library into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        remedy = f'run pip install ".[{extra}]" in the Boresight folder'
        remedy += f", or {otherwise}" if otherwise else ""
        raise BoresightError(f"{what} needs the `{extra}` extra: {remedy}") from error


def quote(value: object) -> str:
    """A value as it should stand in a message: escaped, and cut short if it is long."""
    try:
        text = repr(value)
    except ValueError:  # Python will not print more than 4,300 digits
        return "a number too long to print"
    return shortened(text, _LONGEST_QUOTE)


def shortened(text: str, longest: int) -> str:
    """Text, cut short if it is long."""
    return text if len(text) <= longest else f"{text[:longest]}..."


def nearest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """The choice that `word` is most likely a misspelling of."""
    from difflib import get_close_matches

    by_lower = {choice.lower(): choice for choice in choices}
    matches = get_close_matches(word[:_LONGEST_QUOTE].lower(), by_lower, n=1, cutoff=likeness)
    return by_lower[matches[0]] if matches else None


def unknown(what: str, word: object, choices: Iterable[str]) -> BoresightError:
    """The error for a name that is not among the choices."""
    choices = list(choices)
    message = f"unknown {what} {quote(word)}."
    if guess := nearest(str(word), choices):
        message += f" Did you mean {guess!r}?"
    if 0 < len(choices) <= _MOST_CHOICES_LISTED:
        message += f" Choose from: {', '.join(choices)}."
    return BoresightError(message)


def whole(value: Any, name: str, low: int | None = None, high: int | None = None) -> int:
    """`value` as a Python int, refused if it is not a whole number from `low` to `high`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise BoresightError(f"{name} must be a whole number, not {quote(value)}") from None
    if low is not None and number < low:
        raise BoresightError(f"{name} must be at least {low:,}, not {quote(number)}")
    if high is not None and number > high:
        raise BoresightError(f"{name} must be at most {high:,}, not {quote(number)}")
    return number


def flag(value: Any, name: str) -> bool:
    """`value` as a Python bool. NumPy's will do, as will 0 and 1, but not `"no"` or an array."""
    if getattr(value, "ndim", 0) == 0 and value in (False, True):
        return bool(value)
    raise BoresightError(f"{name} must be True or False, not {quote(value)}")


def expect(value: object, kind: type, name: str) -> None:
    """Refuse a value of the wrong class, such as a path in place of the board that it holds."""
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        noun = _NOUNS.get(kind, f"{article} {kind.__name__}")
        raise BoresightError(f"{name} must be {noun}, not {quote(value)}")


def listed(values: Iterable[T], name: str, kind: type = object) -> list[T]:
    """`values` as a list, refused if they are text, cannot be listed or are not all of a kind."""
    try:
        each = None if isinstance(values, str) else iter(values)
    except TypeError:
        each = None
    if each is None:
        raise BoresightError(f"{name} must be a list, not {quote(values)}")
    items = list(each)
    for item in items:
        if not isinstance(item, kind):
            expect(item, kind, f"each of {name}")
    return items


def member(kind: type[E], value: object, what: str) -> E:
    """An enum member, given as itself or by its name in any letter case."""
    if isinstance(value, kind):
        return value
    name = str(value).strip().upper().replace(" ", "_").replace("-", "_")
    if name not in kind.__members__:
        raise unknown(what, value, (choice.name.lower() for choice in kind))
    return kind[name]
