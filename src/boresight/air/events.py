"""What happens in a battle, as the referee logs it and a replay stores it."""

import msgspec


class Considered(msgspec.Struct, frozen=True):
    """A move that a bot weighed, with its score and the terms that sum to it."""

    position: tuple[int, int]
    facing: int
    altitude: int
    velocity: int
    thrust: int
    outcome: str
    evading: bool
    path: list[tuple[int, int]]
    score: float
    terms: dict[str, float]


class Why(msgspec.Struct, frozen=True):
    """A bot's account of its move. The first of the `considered` is its best."""

    reason: str = ""
    candidates: int = 0
    considered: list[Considered] = []


class Moved(msgspec.Struct, frozen=True, tag="move"):
    """An aircraft's move, from the hex that it began in to the pose that it ended in."""

    unit: int
    path: list[tuple[int, int]]
    facing: int
    altitude: int
    velocity: int
    orders: str
    thrust: int
    why: Why


class Fired(msgspec.Struct, frozen=True, tag="shot"):
    """One weapon's shot. `struck` has the location and damage of each group."""

    unit: int
    target: int
    weapon: str
    range: int
    modifiers: list[tuple[str, int]]
    needs: int
    odds: float
    roll: int
    struck: list[tuple[str, int]]


class Noted(msgspec.Struct, frozen=True, tag="note"):
    """Anything else. `topic` is hold, critical, control, heat, pilot, flight or loss."""

    unit: int
    topic: str
    text: str


Event = Moved | Fired | Noted
