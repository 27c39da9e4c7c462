"""Rows that a later step can read: stored ones, or a SELECT."""

from abc import ABC, abstractmethod
from dataclasses import dataclass


class Relation(ABC):
    """Renders as what can follow FROM or JOIN."""

    @abstractmethod
    def __str__(self) -> str: ...


class Table(Relation):
    """A stored step. It is true unless it is known to be empty."""

    def __init__(self, name: str, rows: int | None) -> None:
        self.name = name
        self._rows = rows
        self.size_matters = False
        """Python has looked at the number of rows, so a script must find the same number."""

    @property
    def rows(self) -> int | None:
        """None in a dry run."""
        self.size_matters = self._rows is not None
        return self._rows

    def __str__(self) -> str:
        return self.name

    def __bool__(self) -> bool:
        return self.rows != 0


@dataclass(frozen=True)
class Subquery(Relation):
    """A SELECT that runs as a part of the step that reads it."""

    select: str

    def __str__(self) -> str:
        return "(\n    " + self.select.replace("\n", "\n    ") + "\n)"
