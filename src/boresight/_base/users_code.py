"""Telling a user's own code from Boresight's, Python's and that of installed libraries."""

import os
from pathlib import Path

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
