"""Series, arrays, sparse frames and columns of sets, as frames that DuckDB reads as they are meant.

Nothing here imports pandas or NumPy: the objects bring their own methods.
"""

from collections.abc import Iterator, Set, ValuesView
from typing import Any

from sqlmine.errors import Error


class NumpyColumns(dict[str, Any]):
    """An array for each column's name, which DuckDB reads without pandas."""


class ListedBaskets(list[Any]):
    """A list with a basket in each element, and not a row of a table."""


def library_of(thing: object) -> str:
    return type(thing).__module__.partition(".")[0]


def listed_baskets(source: Any) -> Any:
    """The rows of an array are baskets, and a generator's are kept, as they may be mined often."""
    is_stream = hasattr(source, "read") or hasattr(source, "__arrow_c_stream__")
    is_array = library_of(source) == "numpy" and source.ndim in (1, 2) and not source.dtype.names
    is_listed = is_array or isinstance(source, list | tuple | Set | ValuesView | Iterator)
    return ListedBaskets(source) if is_listed and not is_stream else source


def keys_of(source: Any) -> list[str] | None:
    """The names in the index of a pandas Series, as `groupby` leaves them."""
    if library_of(source) != "pandas" or not hasattr(source, "to_frame"):
        return None
    names = list(getattr(getattr(source, "index", None), "names", [None]))
    return names if all(isinstance(name, str) for name in names) else None


def as_frame(source: Any, label: str) -> Any:
    library = library_of(source)
    if library == "scipy" and hasattr(source, "toarray"):
        return _columns_of(source.toarray(), label)
    if library == "numpy" and hasattr(source, "ndim"):
        return _columns_of(source.__array__(), label)
    if library in ("pandas", "polars") and hasattr(source, "to_frame"):
        source = _frame_of(source)
    return (
        _with_plain_columns(source) if library == "pandas" and hasattr(source, "iloc") else source
    )


def is_collection(value: object) -> bool:
    """Whether a cell holds several items."""
    is_array = hasattr(value, "tolist") and getattr(value, "ndim", 0) > 0
    return is_array or isinstance(value, list | tuple | Set)


def as_list(values: Any) -> list[Any]:
    """Of Python's own values, and not NumPy's."""
    if hasattr(values, "tolist"):
        return list(values.tolist())
    plain = [value.item() if library_of(value) == "numpy" else value for value in values]
    return sorted(plain, key=str) if isinstance(values, Set) else plain


def _columns_of(array: Any, label: str) -> NumpyColumns:
    if array.ndim == 1 and array.dtype.names:
        columns = {name: array[name] for name in array.dtype.names}
    elif array.ndim == 2 and array.shape[1]:
        columns = {f"column{at}": column for at, column in enumerate(array.T)}
    else:
        raise Error(f"A source needs rows and columns, but the shape of {label} is {array.shape}.")
    # DuckDB would make an ENUM of fixed-width text, and has no 16-bit floats.
    read_as = {"U": object, "S": str, "f": float if array.dtype.itemsize == 2 else None}
    return NumpyColumns(
        (name, column.astype(read_as.get(column.dtype.kind) or column.dtype))
        for name, column in columns.items()
    )


def _frame_of(series: Any) -> Any:
    keys = keys_of(series) or []
    is_named = isinstance(series.name, str) and series.name not in ("", *keys)
    frame = series.to_frame(series.name if is_named else "items")
    return frame.reset_index() if keys else frame


def _with_plain_columns(frame: Any) -> Any:
    """DuckDB refuses sparse columns, and reads sets and some arrays as their printed text."""
    plain = frame.copy(deep=False)
    for at, dtype in enumerate(frame.dtypes):
        if hasattr(dtype, "fill_value"):
            plain.isetitem(at, frame.iloc[:, at].sparse.to_dense())
        elif str(dtype) == "object" and _holds_collections(cells := frame.iloc[:, at]):
            plain.isetitem(
                at, cells.map(lambda cell: as_list(cell) if is_collection(cell) else cell)
            )
    return plain


def _holds_collections(cells: Any) -> bool:
    values = cells.to_numpy()
    one_of_each_type = dict(zip(map(type, values), values, strict=True))
    return any(is_collection(cell) and type(cell) is not list for cell in one_of_each_type.values())
