"""Reading text as people save it, and writing so that no file is ever left half done."""

import contextlib
import io
import math
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from boresight._base import limits
from boresight._base.errors import BoresightError, expect, quote

PathLike = str | os.PathLike[str]
BYTE_ORDER_MARK = "\ufeff"


def as_path(path: PathLike) -> Path:
    """A file's or folder's name, refused if it could not be one."""
    with contextlib.suppress(TypeError, UnicodeError):
        if b"\0" not in os.fsencode(path):
            return Path(path)
    raise BoresightError(f"{quote(path)} is not a file's name")


def checked_suffix(path: PathLike, what: str, *suffixes: str) -> str:
    """A name's ending in lower case, which must be one of these. `.htm` counts as `.html`."""
    suffix = as_path(path).suffix.lower()
    suffix = ".html" if suffix == ".htm" else suffix
    if suffix not in suffixes:
        raise BoresightError(f"{path}: {what}'s name must end in {' or '.join(suffixes)}")
    return suffix


def read_text(path: PathLike) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, with its byte order mark if it has one."""
    return decode(read_bytes(as_path(path)), path)


def decode(data: bytes, path: PathLike) -> str:
    """The text in a file's bytes, as `read_text` gives it."""
    from charset_normalizer import from_bytes

    matches = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        # These are data files, so spend no time on judging whether they read as prose.
        threshold=math.inf,
        language_threshold=1,
        steps=1,
        chunk_size=16,
        preemptive_behaviour=False,
    )
    # Most UTF-8 is also valid Windows-1252, and can look likelier as that.
    match = max(matches, key=lambda each: "utf_8" in each.could_be_from_charset, default=None)
    if match is None:
        raise BoresightError(f"{path}: this is not a text file. Save it as UTF-8.")
    return BYTE_ORDER_MARK + str(match) if match.bom else str(match)


def read_bytes(path: Path) -> bytes:
    """The bytes of a file that is within the limit."""
    try:
        status = as_path(path).stat()
        if not path.is_file():
            raise BoresightError(f"{path}: this is a folder or a device. Name a file.")
        if status.st_size > limits.FILE_BYTES:
            raise BoresightError(
                f"{path}: {status.st_size:,} bytes is past the limit of {limits.FILE_BYTES:,}"
            )
        return path.read_bytes()
    except OSError as error:
        raise BoresightError(f"{path}: {why_unreadable(error)}") from None


def why_unreadable(error: OSError) -> str:
    """The system's refusal to read, in words."""
    return f"cannot be read: {error.strerror}"


def write(path: PathLike, content: str | bytes) -> None:
    """Write to a temporary name and rename, so that a failure leaves what was there."""
    check_writable(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".boresight-{os.urandom(6).hex()}.tmp")
    data = content.encode(errors="replace") if isinstance(content, str) else content
    with writing(path):
        try:
            draft.write_bytes(data)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def check_writable(path: PathLike) -> None:
    """Refuse a place that cannot be written, or that a rename would wrongly replace."""
    target = as_path(path)
    with writing(path):
        if target.is_dir():
            raise BoresightError(f"{path}: this is a folder. Name a file to write")
        if not target.parent.is_dir():
            raise BoresightError(
                f"{path}: cannot be written, as there is no folder {target.parent}"
            )
        if target.exists() and not target.is_file():
            raise BoresightError(f"{path}: this is a device or a pipe. Name a file to write")
        if not os.access(place := target if target.exists() else target.parent, os.W_OK):
            raise BoresightError(f"{path}: cannot be written, as {place} is read-only")


@contextlib.contextmanager
def writing(path: PathLike) -> Iterator[None]:
    """Report the system's refusal to write as bad input."""
    try:
        yield
    except OSError as error:
        raise BoresightError(f"{path}: cannot be written: {error.strerror}") from None


def unix_lines(text: str) -> str:
    """Text with LF line ends and no byte order mark."""
    expect(text, str, "what is parsed")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    return newlines.decode(text.removeprefix(BYTE_ORDER_MARK), final=True)
