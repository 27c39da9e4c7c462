"""The record of a run, from which `.steps`, `.sql` and `.notes` are read."""

from dataclasses import dataclass, field, fields, replace
from itertools import count
from pathlib import Path

from sqlmine.engine.base import Engine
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
    sources: list[str] = field(default_factory=list)
    """A SELECT for each input in the catalog, for the same purpose."""

    def extend(self, earlier: "Trace") -> None:
        for part in fields(self):
            mine = getattr(self, part.name)
            known = set(mine)
            mine.extend(entry for entry in getattr(earlier, part.name) if entry not in known)

    def script(self, engine: Engine, final_select: str) -> str:
        sql = renderer(engine.dialect)
        steps = [step for step in self.steps if step.table or step.guard]
        if sized := [table for table in self.tables if table.size_matters]:
            guard = sql.statement("checks/same_sizes", tables=sized)
            steps.append(Step("same_sizes", None, (), None, 0, None, guard=guard))
        numbers = count(1)
        text = sql.statement(
            "results/script",
            header=self.header,
            steps=[step if step.table else _stored_guard(step, next(numbers)) for step in steps],
            scratch=engine.scratch,
            final_select=final_select,
        )
        return text + "\n"


def _stored_guard(step: Step, number: int) -> Step:
    """Stored, because Spark would not run a SELECT whose rows nobody asks for."""
    return replace(
        step,
        name=f"check: {step.name}",
        selects=(str(step.guard),),
        table=f"sqlmine_check_{number}",
    )
