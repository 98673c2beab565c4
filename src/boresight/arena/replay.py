"""Saving and reading a replay of any kind."""

from typing import Self

import msgspec

from boresight._base import files
from boresight._base.errors import BoresightError, at, quote, unknown

FORMAT = "boresight-replay"
VERSION = 1


class _Heading(msgspec.Struct, frozen=True):
    format: str = ""
    version: int = 0
    kind: str = "air"


class Replay(msgspec.Struct, frozen=True, kw_only=True):
    """A whole battle as data. Each kind is a subclass with a `kind`, a `title` and a `result`.

    Reading one gives whichever kind the file says. Read through a kind's own class to insist on it.
    """

    format: str = FORMAT
    version: int = VERSION

    def dumps(self) -> str:
        """The replay as JSON."""
        return msgspec.json.encode(self).decode()

    def save(self, path: files.PathLike) -> None:
        """Write the replay as JSON."""
        files.write(path, self.dumps())

    @classmethod
    def load(cls, path: files.PathLike) -> Self:
        """The replay in a JSON file."""
        text = files.read_text(path)
        with at(path):
            return cls.parse(text)

    @classmethod
    def parse(cls, text: str) -> Self:
        """The replay in some JSON."""
        text = files.unix_lines(text)
        try:
            heading = msgspec.json.decode(text, type=_Heading)
            if heading.format != FORMAT or heading.version < 1:
                raise BoresightError("this is not a Boresight replay")
            if heading.version != VERSION:
                raise BoresightError(
                    f"this replay has format version {quote(heading.version)}, and this Boresight "
                    f"reads version {VERSION}. Upgrade Boresight"
                )
            replay = msgspec.json.decode(text, type=cls._of_kind(heading.kind))
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise BoresightError(f"this is not a whole Boresight replay: {error}") from None
        replay._check_references()
        return replay

    @classmethod
    def _of_kind(cls, kind: str) -> type[Self]:
        kinds = {
            field.default: each
            for each in (cls, *cls.__subclasses__())
            for field in msgspec.structs.fields(each)
            if field.name == "kind"
        }
        if kind not in kinds:
            raise unknown("kind of replay", kind, kinds)
        return kinds[kind]

    def _check_references(self) -> None:
        """Refuse a replay whose parts do not fit together."""
        raise NotImplementedError
