"""What the result of any kind of battle has."""

import msgspec


class Result(msgspec.Struct, frozen=True):
    """The verdict. Each kind adds `sides`, whose `units` have a `status` and a `fate`."""

    winner: str | None
    reason: str
    seed: int

    @property
    def length(self) -> float:
        """How long it took: rounds in the air, and seconds in a dogfight."""
        raise NotImplementedError

    @property
    def headline(self) -> str:
        """The verdict in one sentence."""
        outcome = "A draw" if self.winner is None else f"{self.winner} wins"
        return f"{outcome} {self._when}: {self.reason}."

    @property
    def _when(self) -> str:
        raise NotImplementedError
