"""The record of a run, from which `.steps`, `.sql` and `.notes` are read."""

from dataclasses import dataclass, field, fields
from pathlib import Path

from sqlmine.engine.base import Engine
from sqlmine.engine.render import renderer


@dataclass(frozen=True)
class Step:
    name: str
    level: int | None
    selects: tuple[str, ...] = field(repr=False)
    """One SELECT, or several where the work was cut into ranges."""
    rows: int | None
    seconds: float
    table: str | None = field(repr=False)
    """Where the rows were stored; None for a statistic, which only Python reads."""
    grid: int | None = field(default=None, repr=False)

    @property
    def sql(self) -> str:
        return ";\n\n".join(self.selects)


@dataclass
class Trace:
    steps: list[Step] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What the user should know about the data or the result."""
    header: list[str] = field(default_factory=list)
    """What a reader of the script should know."""
    files: list[Path] = field(default_factory=list)
    """The input files, which no output may replace."""
    sources: list[str] = field(default_factory=list)
    """A SELECT for each input in the catalog, for the same purpose."""

    def extend(self, earlier: "Trace") -> None:
        for part in fields(self):
            mine = getattr(self, part.name)
            known = set(mine)
            mine.extend(entry for entry in getattr(earlier, part.name) if entry not in known)

    def script(self, engine: Engine, final_select: str) -> str:
        stored = [step for step in self.steps if step.table]
        text = renderer(engine.dialect).statement(
            "results/script",
            header=self.header,
            steps=stored,
            scratch=engine.scratch,
            final_select=final_select,
        )
        return text + "\n"
