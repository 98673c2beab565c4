"""Seeded damage to files and data, and a harness that allows only a result or a BoresightError."""

import copy
import math
import os
import random
import re
import traceback

from boresight import BoresightError

SCALE = int(os.environ.get("BORESIGHT_FUZZ", "1"))

NUMBERS = [
    *(
        0,
        1,
        -1,
        2,
        5,
        6,
        7,
        11,
        21,
        255,
        256,
        2**31 - 1,
        2**31,
        -(2**31),
        2**63 - 1,
        2**63,
        10**400,
    ),
    *(0.0, -0.0, 0.5, -1.5, 1e-9, 1e-99, 5e-324, 1e7, 1e12, 1e99, -1e99, 1e308, -1e308),
    *(math.nan, math.inf, -math.inf),
]
WORDS = [
    *(
        "",
        " ",
        "0",
        "0101",
        "-1",
        "nan",
        "²",
        "٣",
        "ß",
        "İ",
        "\0",
        "\x1b[31m",
        "\u202e",
        "\U0001f600",
    ),
    *("a:b", "a.b", "..", "\\", '"', "'", "%s", "{0}", "[/b]", "=1+1", "</script>", "x" * 5_000),
]
ODD = [*NUMBERS, *WORDS, True, False, None, [], {}, [[]], [0, 0], [0, 0, 0], [""], {"": {}}]

_SCRAPS = [
    *(str(each).encode() for each in NUMBERS + WORDS),
    *(bytes([byte]) for byte in b"\r\n\t\x0b\x0c\x1a\x1c\x85\xa0\xff#/:;*,<>&=[]{}"),
    *(each.encode() for each in ("\ufeff", "\u2028", "\xa0", "\x85", "“", "”", r"\ud800", r"\n")),
    b"9" * 5_000,
]
_PIECES = [rb"(?s).", rb"\w+|\W", rb"[^\n]*\n|[^\n]+"]  # bytes, words and lines


def garbled(data: bytes, rng: random.Random) -> bytes:
    """A file with a few bytes, words or lines lost, repeated, swapped or replaced."""
    for _ in range(rng.randint(1, 4)):
        pieces = re.findall(rng.choice(_PIECES), data) or [b""]
        here, there = rng.randrange(len(pieces)), rng.randrange(len(pieces))
        match rng.randrange(13):
            case 0:
                del pieces[here:]
            case 1 | 2:
                del pieces[here]
            case 3 | 4:
                pieces.insert(here, pieces[there])
            case 5 | 6:
                pieces[here], pieces[there] = pieces[there], pieces[here]
            case 7:
                pieces[here] = rng.randbytes(1)
            case 8 | 9:
                pieces.insert(here, rng.choice(_SCRAPS))
            case _:
                pieces[here] = rng.choice(_SCRAPS)
        data = b"".join(pieces)
    return data


def mutated(data, rng: random.Random):
    """Nested lists and dicts with a few values lost, repeated, moved or replaced."""
    data = copy.deepcopy(data)
    for _ in range(rng.choice([1, 1, 2, 3])):
        if not data:
            break
        (holder, key), (other, other_key) = _somewhere(data, rng), _somewhere(data, rng)
        match rng.randrange(10):
            case 0:
                del holder[key]
            case 1 if isinstance(holder, list):
                holder.append(copy.deepcopy(holder[key]))
            case 1:
                holder[rng.choice([str(other_key), *WORDS])] = holder.pop(key)
            case 2:
                holder[key] = copy.deepcopy(other[other_key])
            case 3 | 4:
                holder[key] = copy.deepcopy(rng.choice(ODD))
            case _:
                holder[key] = _like(holder[key], rng)
    return data


def _somewhere(holder, rng):
    key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    inner = holder[key]
    deeper = isinstance(inner, dict | list) and inner and rng.random() < 0.9
    return _somewhere(inner, rng) if deeper else (holder, key)


def _like(value, rng):
    """Another value of the same type, which gets past a schema to the code behind it."""
    if isinstance(value, list | dict):
        return type(value)()
    return rng.choice([odd for odd in ODD if type(odd) is type(value)])


def seeded(count: int):
    """`count` random generators, times the scale. A failure names the seed of its own."""
    return ((seed, random.Random(seed)) for seed in range(count * SCALE))


def survive(cases, attempt) -> int:
    """Try each (name, case), fail with every distinct crash, and count the cases accepted."""
    accepted, crashes = 0, {}
    for name, case in cases:
        try:
            attempt(case)
            accepted += 1
        except BoresightError:
            pass
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            last = [f for f in frames if f"{os.sep}boresight{os.sep}" in f.filename] or frames
            place = f"{type(error).__name__} at {last[-1].filename}:{last[-1].lineno}"
            crashes.setdefault(place, f"case {name}: {place}: {str(error)[:200]}")
    assert not crashes, "\n".join(crashes.values())
    return accepted
