"""The engine that executes nothing: a driver run on it leaves only its script."""

from collections.abc import Sequence
from typing import Any, NoReturn

from sqlmine.engine.base import Engine, Inputs
from sqlmine.errors import Error


class DryRun(Engine):
    """Asks a real engine about names and types, and never about rows."""

    executes = False

    def __init__(self, catalog: Engine) -> None:
        super().__init__(catalog.con)
        self._catalog = catalog
        self.dialect, self.scratch = catalog.dialect, catalog.scratch
        self.has_catalog, self.lists_urls = catalog.has_catalog, catalog.lists_urls

    def enter(self) -> None:
        self._catalog.enter()

    def script_guard(self) -> str | None:
        return self._catalog.script_guard()

    def _ignore(self, *arguments: Any, **options: Any) -> None:
        return None

    store = drop = free = abandon = _ignore

    def inputs(self, select: str) -> Inputs:
        return self._catalog.inputs(select)

    def fetch(self, select: str) -> None:
        return None

    def columns(self, select: str) -> dict[str, str]:
        return self._catalog.columns(select)

    def tables(self, near: Sequence[str] = ()) -> list[tuple[str, ...]]:
        return self._catalog.tables(near)

    def register(self, name: str, frame: object) -> None:
        self._catalog.register(name, frame)

    def unregister(self, name: str) -> None:
        self._catalog.unregister(name)

    def _refuse(self, *arguments: Any, **options: Any) -> NoReturn:
        raise Error("A dry run has no rows; read its .sql, or run it without dry_run.")

    relation = target = write_file = write_table = _refuse
