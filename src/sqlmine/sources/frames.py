"""Frames, relations and streams: the sources that exist only in Python."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

import duckdb

from sqlmine.engine import Run, Subquery, Table
from sqlmine.errors import Error
from sqlmine.sources.opened import Opened
from sqlmine.sources.types import NULL, may_be_renamed

# The streams that a run began to read and did not finish.
_BROKEN_OFF: WeakValueDictionary[int, Any] = WeakValueDictionary()


def open_frame(run: Run, frame: Any, where: str | None, *, collated: bool) -> Opened:
    label, library = f"the {type(frame).__name__}", type(frame).__module__.partition(".")[0]
    is_stream = _is_stream(frame, library) and run.engine.dialect == "duckdb"
    view = run.register(_stream_of(frame, label) if is_stream else frame, label)
    types = run.columns(whole := f"select * from {view}")
    run.reads(whole)
    if library == "pandas" and not len(frame):  # pandas takes an empty list for floats
        types = {name: NULL if held == "DOUBLE" else held for name, held in types.items()}
    names = _own_names(frame, label, list(types))
    if is_stream:
        return _Stream(frame, run, label, view, types, where, names=names)
    return Opened(run, label, view, types, where, collated=collated, names=names)


class _Stream(Opened):
    """May give its rows only once, so they are stored first."""

    def __init__(self, stream: object, *source: Any, names: Mapping[str, str]) -> None:
        super().__init__(*source, names=names)
        self._stream = stream
        self.stores_first = self._where is None

    def select(self, columns: Mapping[str, str], *, numbers: Collection[str] = ()) -> Subquery:
        if not self.stores_first:  # before where, whose finding no row is no sign of a used stream
            self._relation = self._store(self._all_of(self._relation)).name
        return super().select(columns, numbers=numbers)

    def _store(self, rows: str) -> Table:
        with suppress(TypeError):  # not every object can be referred to weakly
            _BROKEN_OFF[id(self._stream)] = self._stream
        stored = super()._store(rows)
        _BROKEN_OFF.pop(id(self._stream), None)
        if stored.rows == 0:
            raise _used_up(self.label, "gave no rows")
        return stored


def _is_stream(frame: object, library: str) -> bool:
    if library == "pyarrow":
        return type(frame).__name__ in ("Scanner", "RecordBatchReader") or hasattr(
            frame, "read_all"
        )
    is_known = library in ("pandas", "polars") or isinstance(frame, duckdb.DuckDBPyRelation)
    return hasattr(frame, "__arrow_c_stream__") and not is_known


def _stream_of(frame: Any, label: str) -> object:
    """Asked for once: given the object itself, DuckDB would ask again for each statement."""
    if id(frame) in _BROKEN_OFF:
        raise _used_up(label, "was read in part by a run that stopped")
    try:
        return (frame.to_reader() if hasattr(frame, "to_reader") else frame).__arrow_c_stream__()
    except Exception as failure:
        raise _used_up(label, f"cannot be read ({failure})") from failure


def _used_up(label: str, cause: str) -> Error:
    return Error(
        f"The stream of {label} {cause}. A stream can be read only once; to use its rows again, "
        "pass a table of them, such as pyarrow.table(stream)."
    )


def _own_names(frame: Any, label: str, held: list[str]) -> dict[str, str]:
    """The frame's name for each column that DuckDB renamed, as it does `tea` beside `Tea`."""
    if not (stems := may_be_renamed(held)):
        return {}
    if hasattr(type(frame), "collect_schema"):  # Polars
        names = frame.collect_schema().names()
    elif hasattr(getattr(frame, "schema", None), "names"):  # Arrow
        names = frame.schema.names
    else:
        names = getattr(frame, "columns", ())
    own = [str(name) for name in names]
    if not own and set(stems) <= set(held):  # a bare stream, with columns such as `a` and `a_1`
        return {}
    if len(set(own)) != len(held):
        raise Error(
            f"Two columns of {label} seem to have one name, or names that differ only in letter "
            f'case, like "{stems[0]}"; rename one.'
        )
    return dict(zip(held, own, strict=True))
