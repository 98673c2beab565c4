"""What skills and craft share: they are checked when made, and can be varied."""

from typing import Any, Self

import msgspec
from msgspec.structs import asdict, force_setattr

from boresight._base import limits
from boresight._base.errors import BoresightError, flag, listed, quote, unknown, whole
from boresight._base.reals import real

ByAspect = tuple[float, float, float, float, float]  # front, rear, side, top, bottom


class Checked(msgspec.Struct, frozen=True):
    """Plain data that refuses a bad figure, and keeps a good one as a Python number."""

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed."""
        for key in changes:
            if key not in self.__struct_fields__:
                raise unknown("key", key, self.__struct_fields__)
        return type(self)(**asdict(self) | changes)

    def _keep(self, key: str, value: object) -> None:
        force_setattr(self, key, value)

    def _real(self, key: str, low: float, high: float) -> None:
        self._keep(key, real(getattr(self, key), key, low, high))

    def _whole(self, key: str, low: int, high: int) -> None:
        self._keep(key, whole(getattr(self, key), key, low, high))

    def _flags(self, *keys: str) -> None:
        for key in keys:
            self._keep(key, flag(getattr(self, key), key))

    def _list(self, key: str, most: int) -> tuple[Any, ...]:
        value = listed(getattr(self, key), key)
        whole(len(value), f"the number of {key}", high=most)
        return tuple(value)

    def _by_aspect(self, key: str) -> None:
        value = listed(getattr(self, key), key)
        if len(value) != 5:
            raise BoresightError(
                f"{key} must be five distances (front, rear, side, top, bottom), not {quote(value)}"
            )
        self._keep(key, tuple(real(metres, key, 0, limits.ARENA_METRES) for metres in value))
