"""Splitting a typed list such as `2x Transit TR-10, Sabre SB-29`."""

import re

from boresight._base.errors import BoresightError, quote, whole

_ITEM = re.compile(r'(?:"[^"]*"|\([^()]*\)|[^,])+')
_COUNT = re.compile(r"(-?[0-9]{1,12})(?:\s*[x\xd7](?:\s+|$)|[x\xd7](?=[^\W\d]))", re.IGNORECASE)


def split_counts(text: str) -> list[tuple[int, str]]:
    """Each count and name in a list. A comma in double quotes or brackets is part of its name.

    >>> split_counts("4x X-W ace, Y-W")
    [(4, 'X-W ace'), (1, 'Y-W')]
    """
    items = [item.strip() for item in _ITEM.findall(text) if not item.isspace()]
    if not items:
        raise BoresightError(f'{quote(text)} names no unit. Write a list such as "2x NAME, NAME"')
    return [_counted(item) for item in items]


def _counted(item: str) -> tuple[int, str]:
    count = _COUNT.match(item)
    name = item[count.end() :] if count else item
    if not name:
        raise BoresightError(f"{quote(item)} is a count with no name after it")
    if name[0] == name[-1] == '"':
        name = name[1:-1]
    return whole(int(count[1]) if count else 1, f"the count of {quote(name)}", 1), name
