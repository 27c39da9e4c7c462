"""Writing a script for an engine that is not there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from sqlmine.arguments import choice
from sqlmine.engine.base import Engine, Inputs
from sqlmine.engine.spark_engine import scratch_prefix
from sqlmine.errors import Error


@dataclass(frozen=True)
class Offline:
    """In place of a connection, for a dry run. Names of tables and columns are taken on trust.

    `scratch` is the schema in which the script stores its steps.
    """

    dialect: str
    scratch: str | None = None

    def __post_init__(self) -> None:
        choice("dialect", self.dialect, ["spark"])


class Absent(Engine):
    has_catalog = False

    def __init__(self, con: Offline) -> None:
        super().__init__(con)
        self.dialect, self.scratch = con.dialect, scratch_prefix(con.scratch)

    def tables(self, near: Sequence[str] = ()) -> list[tuple[str, ...]]:
        return [("", *near)] if near else []

    def inputs(self, select: str) -> Inputs:
        return Inputs(are_known=False)

    def _refuse(self, *arguments: Any, **options: Any) -> NoReturn:
        raise Error(
            "Without Spark there is only the dry run of itemsets and rules, from a table name, "
            "a path or a query; pass dry_run=True, or use a Spark session."
        )

    store = drop = fetch = columns = register = unregister = _refuse
    free = abandon = relation = target = write_file = write_table = _refuse
