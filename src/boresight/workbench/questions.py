"""All that the page may ask or open. Bad input is answered with the library's message."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import msgspec

from boresight._base import files, limits, schema
from boresight._base.errors import BoresightError, at
from boresight._base.text import plain
from boresight.workbench import air_tab, battle_tab, boards, dogfight_tab, map_tab, orbit_tab, shelf

T = TypeVar("T")
Answerer = Callable[[Any], object]  # the type of its `question` says what it takes


class Opener(NamedTuple):
    """Reads the text of one kind of file, of at most `limit` bytes."""

    read: Callable[[str], object]
    limit: int


ANSWERERS: dict[str, Answerer] = {
    "board": boards.summary,
    "overview": boards.overview,
    "detail": boards.detail,
    "board-file": boards.file_text,
    "air-start": air_tab.start,
    "air": air_tab.survey,
    "air-move": air_tab.move_to,
    "map-start": map_tab.start,
    "map": map_tab.survey,
    "hex": map_tab.inspect,
    "dogfight": dogfight_tab.survey,
    "orbit": orbit_tab.survey,
    "orbit-fire": orbit_tab.fire,
    "battle": battle_tab.verdict,
}
OPENERS = {
    "board": Opener(shelf.put, limits.FILE_BYTES),
    "unit": Opener(air_tab.open_unit, limits.CARRIED_FILE_BYTES),
    "scene": Opener(orbit_tab.open_scene, limits.CARRIED_FILE_BYTES),
}
_OWN_QUEUES = {
    "dogfight": "dogfight",
    "orbit": "orbit",
    "orbit-fire": "orbit",
    "scene": "orbit",
    "battle": "battle",
}


def queue_of(topic: str) -> str:
    """Where a question or a file waits its turn. All that touches the shelf shares one queue."""
    return _OWN_QUEUES.get(topic, "boards")


def answer(answerer: Answerer, body: bytes) -> str:
    """The reply to a question, as JSON."""
    return _reply(lambda: answerer(_read(body, answerer.__annotations__["question"])))


def open_file(opener: Opener, name: str, data: bytes) -> str:
    """The reply to a file, as JSON. Its name serves only in messages."""

    def read() -> object:
        text = files.decode(data, name)
        with at(name):
            return opener.read(text)

    return _reply(read)


def replay(battle: str) -> str:
    """The replay page of a battle that is given as JSON."""
    return battle_tab.replay(_read(battle, battle_tab.Battle))


def _read(text: str | bytes, kind: type[T]) -> T:
    try:
        data = msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BoresightError(f"a question must be JSON: {error}") from None
    return schema.convert(data, kind)


def _finite(reply: object) -> str:
    try:
        return json.dumps(reply, allow_nan=False)
    except ValueError:
        raise BoresightError(
            "these numbers are too far apart in size to be worked with. Use other units"
        ) from None


def _reply(work: Callable[[], object]) -> str:
    try:
        return _finite({"answer": work()})
    except BoresightError as error:
        return json.dumps({"refusal": plain(error), "evicted": isinstance(error, shelf.Evicted)})
