"""The record of a run, from which `.steps`, `.sql` and `.notes` are read."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path

from sqlmine.engine.base import Inputs
from sqlmine.engine.relation import Table
from sqlmine.text import printable

_log = logging.getLogger("sqlmine")


@dataclass(frozen=True)
class Step:
    """One statement of a run, as users see it."""

    name: str
    level: int | None
    selects: tuple[str, ...] = field(repr=False)
    """One SELECT, or several where the work was cut into ranges."""
    rows: int | None
    seconds: float
    table: str | None = field(repr=False)
    """Where the rows were stored; None for a statistic or a check, which only Python reads."""
    grid: int | None = field(default=None, repr=False)

    @property
    def sql(self) -> str:
        return ";\n\n".join(self.selects)


@dataclass(frozen=True)
class Phase:
    """A part of an algorithm, as the script's outline and banners name it."""

    title: str
    purpose: str


READ = Phase("Read", "Take the rows from the source, and check them.")


@dataclass(frozen=True)
class Entry:
    """A step, with what a script needs to repeat it."""

    step: Step
    phase: Phase
    level: int | None
    """The phase's level; a step may work for a later level than its own."""
    problems: str | None = None
    """For a check, the SELECT whose rows stop the run."""
    changes: str | None = None
    """For a statistic, a SELECT that has rows if the figures are no longer those seen."""
    is_spare: bool = False
    """A table for later calls, which a script has only if another of its steps reads it."""


@dataclass
class Trace:
    entries: list[Entry] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What the user should know about the data or the result."""
    sources: list[str] = field(default_factory=list)
    """The sources, in words."""
    header: list[str] = field(default_factory=list)
    """What else a reader of the script should know."""
    aliases: list[tuple[str, str]] = field(default_factory=list)
    """Each random name that keeps this run apart from others, and a plain one for its script."""
    files: list[Path] = field(default_factory=list)
    """The input files, which no output may replace."""
    listings: list[Callable[[Path], bool]] = field(default_factory=list)
    """For each folder or glob among the sources, whether it would take in a new file."""
    inputs: list[Inputs] = field(default_factory=list)
    """What the sources other than paths read."""

    def note(self, message: str) -> None:
        message = printable(message)
        if message not in self.notes:
            self.notes.append(message)
            _log.warning("%s", message)

    def extend(self, earlier: "Trace") -> None:
        for part in fields(self):
            mine = getattr(self, part.name)
            known = set(map(id, mine))
            mine.extend(entry for entry in getattr(earlier, part.name) if id(entry) not in known)
        self.notes = list(dict.fromkeys(self.notes))
