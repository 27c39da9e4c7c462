"""A run: the one place where steps are executed, recorded and cleaned up after."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from secrets import token_hex
from time import perf_counter
from typing import Any, Self

from sqlmine.engine.base import Engine, Row
from sqlmine.engine.lease import Lease
from sqlmine.engine.progress import on_step
from sqlmine.engine.relation import Subquery, Table
from sqlmine.engine.render import finish, renderer
from sqlmine.engine.trace import READ, Entry, Phase, Step, Trace
from sqlmine.errors import Error


class Run:
    """Owns its scratch tables: on every exit it drops those that no result has taken over."""

    def __init__(self, engine: Engine, *earlier: Trace) -> None:
        engine.enter()
        self.engine = engine
        self.sql = renderer(engine.dialect)
        self.trace = Trace()
        for trace in earlier:
            self.trace.extend(trace)
        self._prefix = f"sqlmine_{token_hex(4)}"
        self._phase: tuple[Phase, int | None] = (READ, None)
        self._names: Counter[str] = Counter()
        self._tables: set[str] = set()
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        with self._cleanup:
            while self._tables:
                self._quietly(self.engine.drop, self._tables.pop())

    def begin(self, phase: Phase, level: int | None = None) -> None:
        """Put the steps from here on under this phase's banner."""
        self._phase = (phase, level)

    def subquery(self, template: str, /, **context: Any) -> Subquery:
        """A template's rows, for a later step to read without storing them."""
        return Subquery(self.sql.fragment(template, **context))

    def step(
        self,
        template: str,
        /,
        *,
        name: str | None = None,
        level: int | None = None,
        parts: Sequence[Mapping[str, Any]] = ({},),
        grid: int | None = None,
        row_ids: bool = False,
        users_settings: bool = False,
        spare: bool = False,
        **context: Any,
    ) -> Table:
        """Store a template's rows. With `parts`, the rows of one rendering for each part.

        With `row_ids`, and one part, `db.row_id()` means the same row in every later step.
        With `users_settings`, the SQL is the user's, and runs under the connection's own settings.
        With `spare`, only later calls use the rows, and Python never looks at their number.
        """
        name = name or template.rpartition("/")[2]
        table = self.scratch_name(name if level is None else f"{name}_{level}")
        texts = [self.sql.fragment(template, level=level, **context, **part) for part in parts]
        selects = tuple(
            self.sql.statement("row_ids", select=text) if row_ids else finish(text)
            for text in texts
        )
        self._tables.add(table)
        with self._running(name, level) as seconds:
            rows = self.engine.store(table, selects, grid=grid, users_settings=users_settings)
        step = Step(name, level, selects, rows, seconds(), table, grid)
        self.trace.entries.append(Entry(step, *self._phase, is_spare=spare))
        stored = Table(table, rows)
        if not spare:
            self.trace.tables.append(stored)
        return stored

    def fetch(self, template: str, /, *, level: int | None = None, **context: Any) -> list[Row]:
        """Read a few figures that shape later steps. The script fails where they have changed."""
        select, step, rows = self._read(template, level, context)
        if rows is not None:
            columns = zip(*rows, strict=True)
            floats = [any(isinstance(value, float) for value in column) for column in columns]
            changes = self.sql.fragment(
                "engine/script/other_figures", select=select, rows=rows, floats=floats
            )
            self.trace.entries.append(Entry(step, *self._phase, changes=changes))
        return rows or []

    def peek(self, template: str, /, *, level: int | None = None, **context: Any) -> list[Row]:
        """Read a few rows that cannot change the result, as for a note. No script has them."""
        _, step, rows = self._read(template, level, context)
        if rows is not None:
            self.trace.entries.append(Entry(step, *self._phase))
        return rows or []

    def check(self, template: str, /, *, level: int | None = None, **context: Any) -> None:
        """Stop at the first `problem` that a template selects, here and in the script."""
        select, step, rows = self._read(template, level, context)
        self.trace.entries.append(Entry(step, *self._phase, problems=select))
        for (problem,) in rows or ():
            raise Error(problem)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Steps that may fail outside a transaction. If one does, the run goes on without them all."""
        entries, tables = len(self.trace.entries), len(self.trace.tables)
        try:
            yield
        except Error:
            self.drop(*self.trace.tables[tables:])
            del self.trace.entries[entries:], self.trace.tables[tables:]

    def columns(self, fragment: str) -> dict[str, str]:
        return self.engine.columns(finish(fragment))

    def drop(self, *tables: Table) -> None:
        """Free this run's tables early."""
        for name in self._tables & {table.name for table in tables}:
            self.engine.drop(name)
            self._tables.remove(name)

    def hand_over(self, *tables: Table, needs: Lease | None = None) -> Lease:
        """Let tables of this run outlive it."""
        names = self._tables & {table.name for table in tables}
        self._tables -= names
        for table in tables:  # so that later use of them does not change the script
            table.size_matters = self.engine.executes
        return Lease(self.engine, names, needs)

    def reads(self, fragment: str) -> None:
        """Record that the inputs of a SELECT are inputs of the run."""
        inputs = self.engine.inputs(finish(fragment))
        if not inputs.are_known:
            inputs.columns = set(self.columns(fragment))
        self.trace.inputs.append(inputs)

    def register(self, frame: object, description: str) -> str:
        """Name an object that exists only in Python, for the length of the run."""
        view = self.scratch_name("source")
        self.engine.register(view, frame)
        self.on_exit(self.engine.unregister, view)
        self.trace.header.append(f"First register {description} as the view {view}.")
        return view

    def note(self, message: str) -> None:
        self.trace.note(message)

    def on_exit(self, action: Callable[..., object], *arguments: object) -> None:
        self._cleanup.callback(self._quietly, action, *arguments)

    def scratch_name(self, name: str) -> str:
        self._names[name] += 1
        repeat = self._names[name]
        unique = f"{self._prefix}_{name}" + (f"_v{repeat}" if repeat > 1 else "")
        self.trace.aliases.append((unique, f"sqlmine_{name}"))
        return unique

    def _read(
        self, template: str, level: int | None, context: Mapping[str, Any]
    ) -> tuple[str, Step, list[Row] | None]:
        """A dry run reads no rows."""
        name = template.rpartition("/")[2]
        select = self.sql.fragment(template, level=level, **context)
        with self._running(name, level) as seconds:
            rows = self.engine.fetch(finish(select))
        count = None if rows is None else len(rows)
        return select, Step(name, level, (finish(select),), count, seconds(), None), rows

    @contextmanager
    def _running(self, name: str, level: int | None) -> Iterator[Callable[[], float]]:
        title = name.replace("_", " ") + ("" if level is None else f", level {level}")
        if show := on_step.get():
            show(title)
        start = perf_counter()
        try:
            yield lambda: perf_counter() - start
        except Error as failure:
            raise Error(f"{failure} (In the step: {title}.)") from failure.__cause__

    @staticmethod
    def _quietly(action: Callable[..., object], *arguments: object) -> None:
        # A cleanup that fails, as in an aborted transaction, must not hide the first error.
        with suppress(Error, OSError):
            action(*arguments)
