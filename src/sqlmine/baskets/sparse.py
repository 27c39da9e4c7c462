"""Sparse flags as lists. As a table, thousands of columns would be read cell by cell."""

from typing import Any

from sqlmine.sources.python_shapes import library_of


def sparse_lists(source: Any) -> tuple[list[str], list[list[str]]] | None:
    """The columns' names, and each row's true ones. None unless all that is stored is 0 or 1,
    since other values may be ids or returns."""
    names, cells = _stored_cells(source)
    if not names or len(set(names)) < len(names):
        return None
    lists: list[list[str]] = [[] for _ in range(source.shape[0])]
    for name, (rows, values) in zip(names, cells, strict=True):
        if not ((values == 0) | (values == 1)).all():
            return None
        for row in rows[values == 1].tolist():
            lists[row].append(name)
    return names, lists


def _stored_cells(source: Any) -> tuple[list[str], list[tuple[Any, Any]]]:
    """For each column of a sparse matrix or frame, its name, and its rows and their values."""
    if library_of(source) == "scipy" and hasattr(source, "tocsc") and source.ndim == 2:
        matrix = source.tocsc()
        spans = list(map(slice, matrix.indptr, matrix.indptr[1:]))
        names = [f"column{at}" for at in range(len(spans))]
        return names, [(matrix.indices[span], matrix.data[span]) for span in spans]
    is_frame = library_of(source) == "pandas" and hasattr(source, "columns")
    if is_frame and all(map(_leaves_out_false, source.dtypes)):
        arrays = [column.array for _, column in source.items()]
        cells = [(each.sp_index.to_int_index().indices, each.sp_values) for each in arrays]
        return list(map(str, source.columns)), cells
    return [], []


def _leaves_out_false(dtype: Any) -> bool:
    return str(getattr(dtype, "fill_value", True)) in ("False", "0", "0.0", "nan")
