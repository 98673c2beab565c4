"""What the sides of any kind of battle must be."""

from collections.abc import Iterable, Sequence

from boresight._base.errors import BoresightError, quote, unknown


def check_side_names(names: Sequence[str]) -> None:
    """Refuse fewer than two sides, or two that a verdict could not tell apart."""
    if len(names) < 2:
        raise BoresightError(f"a battle needs two [[sides]] or more, not {len(names)}")
    seen = set()
    for number, name in enumerate(names):
        if not isinstance(name, str) or not name.strip() or name in seen:
            raise BoresightError(
                f"sides[{number}]: each side needs a name of its own, not {quote(name)}"
            )
        seen.add(name)


def check_are_sides(names: Iterable[str], sides: Sequence[str]) -> None:
    """Refuse a name that is not one of the sides."""
    for name in names:
        if name not in sides:
            raise unknown("side", name, sides)
