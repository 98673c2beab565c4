"""What a tournament keeps of one game."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from boresight.arena import AirResult, DogfightResult


class Showing(Struct, frozen=True):
    """How one rival did: the side that it flew, what it had left, and its losses by cause."""

    rival: str
    side: str
    survivors: int = 0
    losses: dict[str, int] = {}


class Game(Struct, frozen=True):
    """One game. If it has an `error`, it has no result, and is neither a win nor a draw."""

    number: int  # from 1
    seed: int
    swapped: int  # how many places the sides have moved up
    value: str  # of the sweep
    showings: list[Showing]
    winner: str | None = None  # a rival
    reason: str = ""
    length: float = 0  # rounds, or a dogfight's seconds
    shot_share: float = 0  # of unit-rounds with a shot, or of a dogfight's shots that hit
    error: str = ""
    traceback: str = ""


def decided(game: Game, result: AirResult | DogfightResult) -> Game:
    """A game that was yet to be played, with its result."""
    rivals = {showing.side: showing.rival for showing in game.showings}
    sides = {side.name: side for side in result.sides}
    return replace(
        game,
        showings=[
            Showing(rival, side, sides[side].survivors, _losses(result, side))
            for side, rival in rivals.items()
        ],
        winner=None if result.winner is None else rivals[result.winner],
        reason=result.reason,
        length=round(result.length, 2),
        shot_share=round(_shot_share(result), 4),
    )


def _losses(result: AirResult | DogfightResult, name: str) -> dict[str, int]:
    causes: Mapping[str | None, int]
    if isinstance(result, AirResult):
        causes = Counter(u.cause for side in result.sides if side.name == name for u in side.units)
    else:
        units = (u for side in result.sides if side.name == name for u in side.units)
        causes = Counter(
            f"{u.status.replace('gone', 'sent')} by {u.cause}" for u in units if u.cause
        )
    return {cause: count for cause, count in causes.items() if cause}


def _shot_share(result: AirResult | DogfightResult) -> float:
    if isinstance(result, AirResult):
        return result.shot_share
    units = [unit for side in result.sides for unit in side.units]
    return sum(u.hits for u in units) / max(sum(u.bolts + u.warheads for u in units), 1)
