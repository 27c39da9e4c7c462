"""A stored step."""


class Table:
    """It renders as its name, and is true unless it is known to be empty."""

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
