"""Frames, relations and streams: the sources that exist only in Python."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

import duckdb

from sqlmine.engine import Run, Subquery, Table
from sqlmine.errors import Error
from sqlmine.sources.names import may_be_renamed
from sqlmine.sources.opened import Opened, Scan
from sqlmine.sources.python_lists import open_lists
from sqlmine.sources.python_shapes import ListedBaskets, as_frame, library_of
from sqlmine.sources.readers import readers
from sqlmine.sources.types import NULL
from sqlmine.sources.where import named_in

# The streams that a run began to read and did not finish.
_BROKEN_OFF: WeakValueDictionary[int, Any] = WeakValueDictionary()


def open_frame(run: Run, frame: Any, where: str | None, *, collated: bool) -> Opened:
    label = f"the {type(frame).__name__}"
    if isinstance(frame, ListedBaskets):
        return open_lists(run, frame, "the list", where)
    frame = as_frame(frame, label)
    library = library_of(frame)
    is_stream = _is_stream(frame, library) and readers(run).in_process
    view = Scan(run.register(_stream_of(frame, label) if is_stream else frame, label))
    types = run.columns(whole := view.whole(run))
    run.reads(whole)
    if library == "pandas" and not len(frame):  # pandas takes an empty list for floats
        types = {name: NULL if held == "DOUBLE" else held for name, held in types.items()}
    names = _own_names(frame, label, list(types))
    if is_stream:
        return _Stream(frame, run, label, view, types, where, names=names)
    if library == "pandas" and readers(run).in_process:
        return _PandasFrame(frame, run, label, view, types, where, names=names)
    return Opened(run, label, view, types, where, collated=collated, names=names)


class _PandasFrame(Opened):
    """DuckDB types a column of Python objects from a sample, and casts the rest to fit."""

    def __init__(self, frame: Any, *source: Any, names: Mapping[str, str]) -> None:
        super().__init__(*source, names=names)
        self._frame = frame

    def check(self, selected: list[str], labels: Collection[str]) -> None:
        used = {*selected, *named_in(self.where, self.types)}
        for at, (name, held) in enumerate(self.types.items()):
            if name not in used or held.removesuffix("[]") == "VARCHAR":
                continue
            column = self._frame.iloc[:, at]
            if column.dtype == object and not _fits(column, held):
                raise Error(
                    f'The column "{name}" of {self.label} mixes Python types, and would be read '
                    f"as {held}, which changes some values; give it one type, as with astype(str)."
                )


def _fits(column: Any, held: str) -> bool:
    """Whether all the values give the type that the sample gave, and stay distinct in it."""
    values = column.dropna()
    if values.empty:
        return True
    # A connection of its own, since this setting applies to a whole database.
    with (
        duckdb.connect(config={"pandas_analyze_sample": len(values)}) as con,
        suppress(duckdb.Error),
    ):
        (needed,) = map(str, con.from_df(values.to_frame("value")).types)
        is_rounded = needed == "DOUBLE" and values.astype(float).nunique() < values.nunique()
        return needed == held and not is_rounded
    return False


class _Stream(Opened):
    """May give its rows only once, so they are stored first."""

    def __init__(self, stream: object, *source: Any, names: Mapping[str, str]) -> None:
        super().__init__(*source, names=names)
        self._stream = stream
        self.stores_first = self.where is None

    def select(self, columns: Mapping[str, str], *, numbers: Collection[str] = ()) -> Subquery:
        if not self.stores_first:  # before where, whose finding no row is no sign of a used stream
            every = self.run.subquery("sources/condition", relation=self.relation, where=None)
            self.relation = self.store(every)
        return super().select(columns, numbers=numbers)

    def store(self, rows: Subquery) -> Table:
        with suppress(TypeError):  # not every object can be referred to weakly
            _BROKEN_OFF[id(self._stream)] = self._stream
        stored = super().store(rows)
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
    if own == held and isinstance(frame, duckdb.DuckDBPyRelation):  # perhaps renamed already
        own = []
    if not own and set(stems) <= set(held):  # columns such as `a` and `a_1`
        return {}
    if len(set(own)) != len(held):
        raise Error(
            f"Two columns of {label} seem to have one name, or names that differ only in letter "
            f'case, like "{stems[0]}"; rename one.'
        )
    return dict(zip(held, own, strict=True))
