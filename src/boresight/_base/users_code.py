"""Telling a user's own code from Boresight's, Python's and libraries', and where it failed."""

import os
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from boresight._base.errors import BoresightError

Frames = Sequence[tuple[str, object]]  # files and lines, inmost first

_NOT_THEIRS = (
    f"{Path(__file__).parent.parent}{os.sep}",
    f"{Path(os.__file__).parent}{os.sep}",
    "site-packages",
    "dist-packages",
    "<frozen",
)


def is_users_code(file: str) -> bool:
    """Whether a source file, or a notebook's cell, is the user's own."""
    return not any(mark in file for mark in _NOT_THEIRS)


def frames_of(error: BaseException) -> Frames:
    """The calls that an exception passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    return [(frame.filename, frame.lineno) for frame in reversed(frames)]


def users_place(frames: Frames) -> str:
    """The inmost of the user's own lines, as ` at FILE, line N`; or nothing if there is none."""
    for file, line in frames:
        if is_users_code(file) and file != "<string>":  # generated, so there is no file to open
            return f" at {file}, line {line}"
    return ""


@contextmanager
def blamed_on_bot() -> Iterator[None]:
    """Turn a failure in a user's code into one message that names its file and line."""
    try:
        yield
    except BoresightError:
        raise
    except Exception as error:
        place = users_place(frames_of(error))
        raise BoresightError(f"{type(error).__name__}{place}: {error}") from error
