"""Keeping an output away from what its result was made from.

Tracing what a source reads will always miss a case. So where the inputs are not all known, an
output replaces nothing but an earlier result.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from fnmatch import fnmatch
from os import PathLike
from pathlib import Path

from sqlmine.engine import Inputs, Trace
from sqlmine.engine.scratch import is_stream
from sqlmine.errors import Error
from sqlmine.sources.names import has_marks_of_a_result

_DOCUMENTS = (".sql", ".html", ".htm", ".png", ".svg", ".pdf")
_SCRIPT_START = b"-- Written by sqlmine"


def safe_file(trace: Trace, path: str | PathLike[str], is_result: Callable[[Path], bool]) -> Path:
    target = Path(path).expanduser()
    if is_stream(target):
        return target
    is_named = any(_matches(target, name) for inputs in trace.inputs for name in inputs.paths)
    if target.exists():
        files = {*trace.files, *(file for inputs in trace.inputs for file in inputs.files)}
        is_input = is_named or any(file.exists() and file.samefile(target) for file in files)
        _refuse(trace, str(target), is_input, lambda: _is_empty(target) or is_result(target))
    if is_named or any(would_read(target) for would_read in trace.listings):
        raise Error(
            f"{target} would be among the source's files, and be read as data by the next run; "
            "write it to another folder."
        )
    return target


def safe_document(trace: Trace, path: str | PathLike[str]) -> Path:
    """A path for a script, a picture or a report."""

    def is_document(file: Path) -> bool:
        with file.open("rb") as text:
            return file.suffix.lower() in _DOCUMENTS or text.readline(99).startswith(_SCRIPT_START)

    return safe_file(trace, path, is_document)


def refuse_table(trace: Trace, name: str, held: Inputs, is_result: Callable[[], bool]) -> None:
    """`held` is what a scan of the table reads."""
    is_input = any(held.tables & each.tables or held.files & each.files for each in trace.inputs)
    _refuse(trace, name, is_input or not held.files.isdisjoint(trace.files), is_result)


def is_earlier_result(trace: Trace, columns: Collection[str], own: Collection[str]) -> bool:
    """Judged by the columns that it has. Those that a source has too prove nothing."""
    is_like_a_source = any(set(columns) <= inputs.columns for inputs in trace.inputs)
    return not is_like_a_source and (set(columns) == set(own) or has_marks_of_a_result(columns))


def _matches(file: Path, pattern: str) -> bool:
    with suppress(ValueError, OSError, RuntimeError):  # most text with a dot in it is no path
        whole = Path(pattern.removeprefix("file://")).expanduser().resolve()
        if "**" in pattern:
            return fnmatch(str(file.resolve()), str(whole).replace("**/", "*"))
        return file.resolve().match(str(whole))
    return False


def _is_empty(file: Path) -> bool:
    """JSON without rows has no columns to be known by."""
    return file.stat().st_size < 9 and not file.read_bytes().strip(b"[] \t\n")


def _refuse(trace: Trace, name: str, is_input: bool, is_result: Callable[[], bool]) -> None:
    if is_input:
        raise Error(f"{name} is an input of this result; write to another name.")
    if not all(inputs.are_known for inputs in trace.inputs) and not is_result():
        raise Error(
            f"{name} is not an earlier result, and sqlmine cannot tell whether it is an input of "
            "this one; write to another name, or remove it first."
        )
