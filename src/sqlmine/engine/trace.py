"""The record of a run, from which `.steps`, `.sql` and `.notes` are read."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from itertools import count
from pathlib import Path

from sqlmine.engine.base import Engine, Inputs
from sqlmine.engine.render import renderer
from sqlmine.engine.table import Table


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
    guard: str | None = field(default=None, repr=False)
    """What a script runs in place of a statistic or a check: a SELECT that fails, or is empty."""

    @property
    def sql(self) -> str:
        return ";\n\n".join(self.selects)


@dataclass
class Trace:
    steps: list[Step] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What the user should know about the data or the result."""
    header: list[str] = field(default_factory=list)
    """What a reader of the script should know."""
    files: list[Path] = field(default_factory=list)
    """The input files, which no output may replace."""
    listings: list[Callable[[Path], bool]] = field(default_factory=list)
    """For each folder or glob among the sources, whether it would take in a new file."""
    inputs: list[Inputs] = field(default_factory=list)
    """What the sources other than paths read."""

    def extend(self, earlier: "Trace") -> None:
        for part in fields(self):
            mine = getattr(self, part.name)
            known = set(map(id, mine))
            mine.extend(entry for entry in getattr(earlier, part.name) if id(entry) not in known)
        self.notes, self.header = list(dict.fromkeys(self.notes)), list(dict.fromkeys(self.header))

    def script(self, engine: Engine, final_select: Callable[[list[str]], str]) -> str:
        """`final_select` is given the tables that the checks leave."""
        sql = renderer(engine.dialect)
        sized = [table for table in self.tables if table.size_matters]
        same_sizes = sql.statement("checks/same_sizes", tables=sized) if sized else None
        every = [
            _guard("settings", engine.script_guard()),
            *self.steps,
            _guard("sizes", same_sizes),
        ]
        numbers = count(1)
        steps = [
            _stored_guard(step, next(numbers)) if step.guard else step
            for step in every
            if step.table or step.guard
        ]
        text = sql.statement(
            "results/script",
            header=self.header,
            steps=steps,
            scratch=engine.scratch,
            final_select=final_select([str(step.table) for step in steps if step.guard]),
        )
        return text + "\n"


def _guard(name: str, select: str | None) -> Step:
    return Step(name, None, (), None, 0, None, guard=select)


def _stored_guard(step: Step, number: int) -> Step:
    """Stored, because Spark would not run a SELECT whose rows nobody asks for."""
    return replace(
        step,
        name=f"check: {step.name}",
        selects=(str(step.guard),),
        table=f"sqlmine_check_{number}",
    )
