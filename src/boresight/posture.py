"""Whether a force attacks or defends, judged from its mission and the enemy's movement."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from enum import Enum, IntEnum

from boresight._base.errors import expect, listed, member, whole
from boresight.hexes import Coords, Edge
from boresight.hexes.grid import Cell

__all__ = [
    "CLOSING_WINDOW_ROUNDS",
    "DEFEND_ENTRY_THRESHOLD_HEXES_PER_ROUND",
    "DEFEND_EXIT_THRESHOLD_HEXES_PER_ROUND",
    "BehaviorSettings",
    "CombatPosture",
    "PostureResolver",
    "Reason",
    "centre",
]

CLOSING_WINDOW_ROUNDS = 3
DEFEND_ENTRY_THRESHOLD_HEXES_PER_ROUND = 0.5
# Far below the entry threshold, so that a rate near either one cannot flip the posture each round.
DEFEND_EXIT_THRESHOLD_HEXES_PER_ROUND = 0.1


class CombatPosture(Enum):
    """A force's stance. `AUTO` leaves the choice to the resolver."""

    ATTACK = "attack"
    DEFEND = "defend"
    AUTO = "auto"

    @classmethod
    def parse(cls, text: str) -> "CombatPosture":
        """A posture from its name, whatever the case and the spaces round it."""
        return member(cls, text, "posture")


class Reason(IntEnum):
    """Which rule settled the posture."""

    NOT_RESOLVED = 0
    ORDERED = 1
    DESTINATION = 2
    NO_ENEMY = 3
    FIRST_READING = 4
    ADVANCE_CONTINUES = 5
    ADVANCE_ENDED = 6
    ENEMY_CLOSING = 7
    ENEMY_NOT_CLOSING = 8


_WORDS = {
    Reason.NOT_RESOLVED: "",
    Reason.ORDERED: "the commander ordered the force to {}",
    Reason.DESTINATION: "the mission needs movement to the {} edge, so we attack",
    Reason.NO_ENEMY: "no enemy is visible, so we attack to find one",
    Reason.FIRST_READING: (
        "the enemy is {} hexes away, with nothing to compare that with yet, so we attack"
    ),
    Reason.ADVANCE_CONTINUES: (
        "the enemy's advance continues at {} hexes a round, so we keep defending"
    ),
    Reason.ADVANCE_ENDED: "the enemy's advance has ended, at {} hexes a round, so we attack",
    Reason.ENEMY_CLOSING: "the enemy is closing at {} hexes a round, so we defend our ground",
    Reason.ENEMY_NOT_CLOSING: (
        "the enemy is not approaching, at {} hexes a round toward us, so we attack"
    ),
}


@dataclass(frozen=True, init=False)
class BehaviorSettings:
    """The player's orders. Either may be given by name, as in `destination_edge="north"`."""

    posture: CombatPosture
    destination_edge: Edge | None

    def __init__(
        self,
        posture: CombatPosture | str = CombatPosture.AUTO,
        destination_edge: Edge | str | None = None,
    ) -> None:
        edge = None if destination_edge is None else member(Edge, destination_edge, "edge")
        object.__setattr__(self, "posture", member(CombatPosture, posture, "posture"))
        object.__setattr__(self, "destination_edge", edge)


class PostureResolver:
    """Settles one force's posture round by round. Make a new one for each game.

    >>> resolver = PostureResolver()
    >>> for round, enemy in enumerate([(5, 25), (5, 22)], start=1):
    ...     posture = resolver.resolve(BehaviorSettings(), round, [(5, 5)], [enemy])
    >>> posture.name, resolver.resolution_reason
    ('DEFEND', 'the enemy is closing at 3.0 hexes a round, so we defend our ground')
    """

    def __init__(self) -> None:
        self.reason = Reason.NOT_RESOLVED
        self._detail = ""
        self._held = CombatPosture.ATTACK
        self._round = -1
        self._readings: dict[int, float] = {}

    @property
    def resolution_reason(self) -> str:
        """Why the last call answered as it did, in plain words."""
        return _WORDS[self.reason].format(self._detail)

    def resolve(
        self,
        settings: BehaviorSettings,
        round: int,
        own_positions: Iterable[Cell],
        enemy_positions: Iterable[Cell],
        hexes_per_engagement_hex: int = 1,
    ) -> CombatPosture:
        """`ATTACK` or `DEFEND`, and the same for every call in one round.

        For aircraft over a ground map, `hexes_per_engagement_hex` is 16.
        """
        expect(settings, BehaviorSettings, "settings")
        round = whole(round, "round")
        scale = max(1, whole(hexes_per_engagement_hex, "hexes_per_engagement_hex"))
        if settings.posture is not CombatPosture.AUTO:
            self.reason, self._detail = Reason.ORDERED, settings.posture.value
            return settings.posture
        if round != self._round:
            own = _hexes(own_positions, "own_positions")
            enemies = _hexes(enemy_positions, "enemy_positions")
            self.reason, self._detail = self._judge(settings, round, own, enemies, scale)
            defending = self.reason in (Reason.ADVANCE_CONTINUES, Reason.ENEMY_CLOSING)
            self._held = CombatPosture.DEFEND if defending else CombatPosture.ATTACK
            self._round = round
        return self._held

    def _judge(
        self,
        settings: BehaviorSettings,
        round: int,
        own: list[Coords],
        enemies: list[Coords],
        scale: int,
    ) -> tuple[Reason, str]:
        if settings.destination_edge:
            return Reason.DESTINATION, settings.destination_edge.value
        if not own or not enemies:
            return Reason.NO_ENEMY, ""
        reading = sum(map(centre(own).distance, enemies)) / len(enemies)
        baseline_round = self._store(round, reading)
        if baseline_round is None:
            return Reason.FIRST_READING, _one_decimal(reading)

        rate = (self._readings[baseline_round] - reading) / (round - baseline_round) / scale
        if self._held is CombatPosture.DEFEND:
            going_on = rate > DEFEND_EXIT_THRESHOLD_HEXES_PER_ROUND
            reason = Reason.ADVANCE_CONTINUES if going_on else Reason.ADVANCE_ENDED
        else:
            closing = rate >= DEFEND_ENTRY_THRESHOLD_HEXES_PER_ROUND
            reason = Reason.ENEMY_CLOSING if closing else Reason.ENEMY_NOT_CLOSING
        return reason, _one_decimal(rate)

    def _store(self, round: int, reading: float) -> int | None:
        """Keep this round's reading, and answer with the oldest round to compare it with."""
        oldest = round - CLOSING_WINDOW_ROUNDS
        self._readings = {when: value for when, value in self._readings.items() if when >= oldest}
        self._readings[round] = reading
        return min((when for when in self._readings if when < round), default=None)


def centre(positions: list[Coords]) -> Coords:
    """The hex at a force's mean x and mean y, with halves rounded up."""
    hexes = _hexes(positions, "positions")
    count = whole(len(hexes), "the number of positions", 1)
    x, y = ((2 * sum(axis) + count) // (2 * count) for axis in zip(*hexes, strict=True))
    return Coords(x, y)


def _hexes(positions: Iterable[Cell], name: str) -> list[Coords]:
    return [Coords.of(position) for position in listed(positions, name)]


def _one_decimal(figure: float) -> str:
    # Python's own formatting rounds halves to even, and would quote 0.25 as 0.2.
    return f"{Decimal(repr(figure)).quantize(Decimal('0.1'), ROUND_HALF_UP):z}"
