"""Checking and blanking the labels of many hex lines at once, so that like hexes have like lines.

NumPy takes a label and the space after it as one *word*: eight bytes, read as a number.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Labels = NDArray[np.uint64]  # two rows: the words, and masks of the bytes that they fill

_WORD = np.dtype("<u8")
_BEFORE_LABEL = len("\nhex ")
_DIGIT_BITS = np.array(0x1F1F1F1F1F1F1F1F, _WORD)  # a digit without these is a space


def _words(texts: Sequence[str]) -> Labels:
    rows = [text.encode() for text in texts], [b"\xff" * len(text) for text in texts]
    return np.array(rows, "S8").view(_WORD)


_NUMBERS = [f"{number:02}" for number in range(1, 1000)]
_COLUMNS, _ROWS = _words(_NUMBERS), _words([f"{number} " for number in _NUMBERS])
_COLUMN_BITS = np.array([8 * len(number) for number in _NUMBERS], _WORD)


def labels(width: int, height: int) -> Labels:
    """The labels of a board of up to 999 hexes each way, in row order."""
    rows = _ROWS[:, :height, np.newaxis] << _COLUMN_BITS[:width]
    return (_COLUMNS[:, np.newaxis, :width] | rows).reshape(2, -1)


def lines_without(labels: Labels, text: str) -> list[bytes] | None:
    """The line after each line end, with spaces for its label; or None if one is not the next."""
    try:
        data = bytearray(text, "utf-8")
    except UnicodeError:
        return None
    size = len(data)
    data += bytes(_BEFORE_LABEL + _WORD.itemsize)  # so that even a short last line has a word
    line_ends = (np.frombuffer(data, np.uint8) == ord("\n")).nonzero()[0]
    wanted, masks = labels[0, : len(line_ends)], labels[1, : len(line_ends)]
    words = np.ndarray(size, _WORD, data, offset=_BEFORE_LABEL, strides=(1,))
    found = words[line_ends]
    if len(found) > len(wanted) or (found & masks).tobytes() != wanted.tobytes():
        return None
    words[line_ends] = found ^ (wanted & _DIGIT_BITS)
    return bytes(memoryview(data)[1:size]).split(b"\n")
