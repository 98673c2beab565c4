"""Keeping users' text as text."""

import re

# Control characters but tab and line feed, the marks that reorder text, and what XML forbids.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def plain(text: object) -> str:
    """Text with nothing in it that a terminal would obey or a drawing would choke on."""
    return _UNPRINTABLE.sub("\ufffd", str(text))


def counted(count: int, noun: str) -> str:
    """A count with its noun, as in `1 error` or `2 errors`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
