"""Matching names as players type them."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path

from anyascii import anyascii

from boresight._base.errors import BoresightError, expect, quote

LEADING_SIZE = re.compile(r"^([0-9]{1,9})x([0-9]{1,9})(?![0-9])[ _-]*", re.IGNORECASE)

_MOST_SUGGESTED = 5
_MOST_LISTED = 30
_LONGEST = 100  # of a name that is compared for likeness


def fold(name: str) -> str:
    """A name without its letter case, accents and spare spaces.

    >>> fold(" Yùn  Y-2")
    'yun y-2'
    """
    expect(name, str, "a name")
    return " ".join((name if name.isascii() else anyascii(name)).lower().split())


def holding(words: str, keys: Iterable[str]) -> list[str]:
    """The folded names that have each of the words somewhere, with or without their hyphens."""
    found = list(keys)
    for word in fold(words).replace("-", "").split():
        found = [key for key in found if word in key.replace("-", "")]
    return found


def ends_in(path: str, typed: str) -> bool:
    """Whether `typed` is the last folders and the name of a path, with or without its extension."""
    tail = "/" + fold(typed).replace("\\", "/")
    forms = path, path.rpartition(".")[0]
    return any(fold(f"/{form}").replace("\\", "/").endswith(tail) for form in forms)


def near(typed: str, names: Iterable[str], likeness: float = 0.6) -> list[str]:
    """The few names that hold what was typed or, failing that, are spelt most like it."""
    by_key = {fold(name): name for name in names}
    keys = holding(typed, by_key) or get_close_matches(
        fold(typed)[:_LONGEST], by_key, _MOST_SUGGESTED, likeness
    )
    return [by_key[key] for key in keys[:_MOST_SUGGESTED]]


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A question that offers the near names, to end a message with."""
    guesses = near(typed, names)
    return f" Did you mean {' or '.join(map(repr, guesses))}?" if guesses else ""


def ambiguous(typed: str, candidates: Sequence[str]) -> BoresightError:
    """The error for a name that fits several things, each given as it can be typed."""
    heading = f"{quote(typed)} is ambiguous. Name one of these:"
    return BoresightError("\n  ".join([heading, *first_few(candidates, _MOST_LISTED)]))


def missing(
    what: str, typed: str, install: Path, known: Iterable[str], unreadable: Sequence[str]
) -> BoresightError:
    """The error for a name that is nowhere in what could be read of an install."""
    doubt = f" It may be in {unreadable[0]}, which cannot be read." if unreadable else ""
    advice = suggestion(typed, known) or " Check its name in MegaMek."
    return BoresightError(f"there is no {what} {quote(typed)} in {install}.{doubt}{advice}")


def first_few(lines: Sequence[str], most: int) -> list[str]:
    """The lines or, if they are too many, the first ones and a count of the rest."""
    return [*lines[:most], *[f"and {len(lines) - most:,} more"] * (len(lines) > most)]
