"""The closed lists whose members appear in reasons."""

from enum import IntEnum


class Term(IntEnum):
    """A member of a closed list, which can be put into words."""

    @property
    def words(self) -> str:
        """Its name as it stands in a sentence."""
        return self.name.lower().replace("_", " ")
