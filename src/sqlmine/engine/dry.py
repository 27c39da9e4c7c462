"""The engine that executes nothing: a driver run on it leaves only its script."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from sqlmine.arguments import choice
from sqlmine.engine.base import Engine, Inputs
from sqlmine.engine.spark.engine import scratch_prefix
from sqlmine.errors import Error
from sqlmine.wording import option


@dataclass(frozen=True)
class Offline:
    """In place of a connection, for a dry run. Names of tables and columns are taken on trust.

    `scratch` is the schema in which the script stores its steps.
    """

    dialect: str
    scratch: str | None = None

    def __post_init__(self) -> None:
        choice("dialect", self.dialect, ["spark"])


class DryRun(Engine):
    """Asks a real engine, if there is one, about names and types, and never about rows."""

    executes = False

    def __init__(self, real: Engine | Offline | None) -> None:
        """With None, the user's SQL is DuckDB's, and this engine is its own connection."""
        self._real = real if isinstance(real, Engine) else None
        super().__init__(self._real.con if self._real else real or self)
        self.dialect, self.has_catalog = real.dialect if real else "duckdb", self._real is not None
        if isinstance(real, Offline):
            self.scratch = scratch_prefix(real.scratch)
        elif real:
            self.scratch, self.lists_urls = real.scratch, real.lists_urls

    def enter(self) -> None:
        if self._real:
            self._real.enter()

    def session_problems(self) -> str | None:
        return self._real.session_problems() if self._real else None

    def sees_steps_of(self, other: Engine) -> bool:
        return self._real is not None and self._real.sees_steps_of(other)

    def inputs(self, select: str) -> Inputs:
        return self._real.inputs(select) if self._real else Inputs(are_known=False)

    def tables(self, near: Sequence[str] = ()) -> list[tuple[str, ...]]:
        return self._real.tables(near) if self._real else [("", *near)] * bool(near)

    def columns(self, select: str) -> dict[str, str]:
        return self._catalog.columns(select)

    def register(self, name: str, frame: object) -> None:
        self._catalog.register(name, frame)

    def unregister(self, name: str) -> None:
        self._catalog.unregister(name)

    @property
    def _catalog(self) -> Engine:
        if self._real is None:
            raise no_spark()
        return self._real

    def _ignore(self, *arguments: Any, **options: Any) -> None:
        return None

    def _refuse(self, *arguments: Any, **options: Any) -> NoReturn:
        raise no_rows()

    store = fetch = drop = free = abandon = _ignore
    relation = target = write_file = write_table = _refuse


def no_rows() -> Error:
    return Error(f"A dry run has no rows; read its .sql, or run it without {option('dry_run')}.")


def no_spark() -> Error:
    return Error(
        "Without Spark there is only the dry run of itemsets and rules, from a table name, "
        f"a path or a query; pass {option('dry_run', True)}, or use a Spark session."
    )
