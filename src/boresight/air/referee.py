"""What every part of the rules needs at hand: the sky, the dice, the round and the log."""

import random
from dataclasses import dataclass, field

from boresight.air.aircraft import Aircraft, Status
from boresight.air.events import Event, Noted
from boresight.air.sky import Sky


class Dice:
    """Seeded dice."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def pick(self, count: int) -> int:
        """A number from 0 to `count - 1`."""
        # Of Python's draws, only random() is promised to stay the same from version to version.
        return int(self._random.random() * count)

    def one(self) -> int:
        """1d6."""
        return self.pick(6) + 1

    def two(self) -> int:
        """2d6."""
        return self.one() + self.one()


@dataclass
class Referee:
    """Rolls the dice and keeps the log of the present round."""

    sky: Sky
    dice: Dice
    aircraft_return: bool = True  # after flying off the map
    round: int = 0
    events: list[Event] = field(default_factory=list)

    def note(self, craft: Aircraft, topic: str, text: str) -> None:
        """Log something that befell an aircraft."""
        self.events.append(Noted(craft.id, topic, text))

    def passes(self, craft: Aircraft, topic: str, what: str, needs: int) -> bool:
        """Roll 2d6 against a number, and log it."""
        return self.margin(craft, topic, what, needs) >= 0

    def margin(self, craft: Aircraft, topic: str, what: str, needs: int) -> int:
        """Roll 2d6 against a number, log it, and say by how much it passed or fell short."""
        roll = self.dice.two()
        result = "passed" if roll >= needs else "failed"
        self.note(craft, topic, f"{what}: needed {needs}, rolled {roll}, {result}")
        return roll - needs

    def lose(self, craft: Aircraft, status: Status, fate: str) -> None:
        """Take an aircraft out of the battle. Only its first fate counts."""
        if not craft.lost:
            craft.status, craft.fate = status, fate
            since = craft.lost_control_in_round or self.round
            craft.lost_under_fire = craft.hit_in_round >= since
            self.note(craft, "loss", fate)
