"""The stated limits that stop a run before it exhausts the machine."""

from dataclasses import dataclass, fields

from sqlmine.arguments import whole_number


@dataclass(frozen=True)
class Limits:
    """Past one of these a run ends in a `LimitError`, and its result is not truncated.

    The exception is `cactus` with keep="best": it follows only the most promising candidates, as
    many as `candidates` affords, and says so in a note.
    """

    candidates: int = 10_000_000
    """Candidates held at one level."""
    itemsets: int = 10_000_000
    """Frequent itemsets, over all levels."""
    rules: int = 10_000_000
    """A rule of over 16 items may count as several, in proportion to its length."""
    clusters: int = 100_000

    def __post_init__(self) -> None:
        for limit in fields(self):
            whole_number(f"The limit on {limit.name}", getattr(self, limit.name))
