"""Reading text as people save it, and writing so that no file is ever left half done."""

import io
import os
import shutil
from pathlib import Path

from boresight._base import limits
from boresight._base.errors import BoresightError

PathLike = str | os.PathLike[str]
BYTE_ORDER_MARK = "\ufeff"


def read_text(path: PathLike) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, with its byte order mark if it has one."""
    return decode(read_bytes(Path(path)), path)


def decode(data: bytes, path: PathLike) -> str:
    """The text in a file's bytes, as `read_text` gives it."""
    from charset_normalizer import from_bytes

    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        threshold=1.0,  # these are data files, so do not judge them by how much they read as prose
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise BoresightError(f"{path}: this is not a text file. Save it as UTF-8.")
    return BYTE_ORDER_MARK + str(match) if match.bom else str(match)


def read_bytes(path: Path) -> bytes:
    """The bytes of a file that is within the limit."""
    if "\0" in str(path):
        raise BoresightError(f"{str(path)!r} is not a file's name")
    try:
        status = path.stat()
        if not path.is_file():
            raise BoresightError(f"{path}: this is a folder or a device. Name a file.")
        if status.st_size > limits.FILE_BYTES:
            raise BoresightError(
                f"{path}: {status.st_size:,} bytes is past the limit of {limits.FILE_BYTES:,}"
            )
        return path.read_bytes()
    except OSError as error:
        raise BoresightError(f"{path}: cannot be read: {error.strerror}") from None


def write(path: PathLike, content: str | bytes) -> None:
    """Write to a temporary name and rename, so that a failure leaves what was there."""
    target = Path(path).resolve()
    draft = target.with_name(f".boresight-{os.urandom(6).hex()}.tmp")
    try:
        try:
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BoresightError(f"{path}: cannot be written: {error.strerror}") from None


def unix_lines(text: str) -> str:
    """Text with LF line ends and no byte order mark."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    return newlines.decode(text.removeprefix(BYTE_ORDER_MARK), final=True)
