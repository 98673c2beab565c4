"""Files that lie loose, in folders or in zips, read where they are."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from boresight._base import files, limits
from boresight._base.errors import BoresightError

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_ENCRYPTED = 1 << 0
_UTF8_NAME = 1 << 11


class Source(NamedTuple):
    """A file. `path` treats a zip as a folder, and `read` raises if the file cannot be had."""

    path: str
    read: Callable[[], bytes]

    @classmethod
    def loose(cls, path: files.PathLike) -> "Source":
        """A file that is in no zip."""
        return cls(str(path), partial(files.read_bytes, files.as_path(path)))

    @classmethod
    def unreadable(cls, path: files.PathLike, why: str) -> "Source":
        """A fault that waits until it is read, so that a walk can go on past it."""

        def refuse() -> NoReturn:
            raise BoresightError(f"{path}: {why}")

        return cls(str(path), refuse)

    @property
    def name(self) -> str:
        """The file's name, without its folders."""
        return Path(self.path).name

    def text(self) -> str:
        """The file's text."""
        return files.decode(self.read(), self.path)


def walk(path: Path, endings: tuple[str, ...]) -> Iterator[Source]:
    """The files at or under `path` whose names end in one of `endings`, in any letter case."""
    return _walk(path, (*endings, ".zip"), set())


def _walk(path: Path, endings: tuple[str, ...], seen: set[Path]) -> Iterator[Source]:
    try:
        if path.is_dir():
            if path.resolve() not in seen:  # links may lead in a circle
                seen.add(path.resolve())
                for inner in sorted(path.iterdir()):
                    yield from _walk(inner, endings, seen)
        elif _is_wanted(path.name, endings):
            yield from _entries(path, endings) if _is_zip(path.name) else [Source.loose(path)]
    except OSError as error:
        yield Source.unreadable(path, files.why_unreadable(error))


def _is_wanted(name: str, endings: tuple[str, ...]) -> bool:
    # macOS puts a `._` file of its own beside each one that it zips or copies.
    return name.lower().endswith(endings) and not name.rpartition("/")[2].startswith("._")


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _entries(path: Path, endings: tuple[str, ...]) -> list[Source]:
    if not path.is_file():
        return [Source.loose(path)]
    try:
        archive = zipfile.ZipFile(path)  # it closes with the last of its sources
    except _DAMAGE as error:
        return [Source.unreadable(path, f"this zip is damaged ({error}). Get a new copy")]
    named = [(_name(entry), entry) for entry in archive.infolist()]
    wanted = [(f"{path}/{name}", entry) for name, entry in named if _is_wanted(name, endings)]
    size = sum(entry.file_size for _, entry in wanted if entry.file_size <= limits.FILE_BYTES)
    if size > limits.ZIP_BYTES:
        return [Source.unreadable(path, _too_large(size, limits.ZIP_BYTES))]
    return [Source(place, partial(_unpack, archive, entry, place)) for place, entry in wanted]


def _name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    if not (name.isascii() or entry.flag_bits & _UTF8_NAME):
        with suppress(UnicodeError):  # macOS writes UTF-8 without the flag that says so
            return name.encode("cp437").decode()
    return name


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, place: str) -> bytes:
    if obstacle := _obstacle(entry):
        raise BoresightError(f"{place}: {obstacle}")
    try:
        with archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)  # bounded, as the stated size may be a lie
    except _DAMAGE as error:
        raise BoresightError(f"{place}: the zip is damaged ({error}). Get a new copy") from None


def _obstacle(entry: zipfile.ZipInfo) -> str | None:
    if entry.file_size > limits.FILE_BYTES:
        return _too_large(entry.file_size, limits.FILE_BYTES)
    if _is_zip(entry.filename):
        return "a zip inside a zip is not opened. Take it out"
    if entry.flag_bits & _ENCRYPTED:
        return "this needs a password. Zip it again without one"
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "this is packed by an unusual method. Zip it again with Deflate"
    return None


def _too_large(size: int, limit: int) -> str:
    return f"this unpacks to {size:,} bytes, past the limit of {limit:,}. Remove it or split it"
