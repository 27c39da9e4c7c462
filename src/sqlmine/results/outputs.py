"""Keeping an output away from what its result was made from.

Tracing what a source reads will always miss a case. So where the inputs are not all known, an
output replaces nothing but an earlier result.
"""

from collections.abc import Callable, Collection
from os import PathLike
from pathlib import Path

from sqlmine.engine import Inputs, Trace
from sqlmine.engine.scratch import is_stream
from sqlmine.errors import Error

_DOCUMENTS = (".sql", ".html", ".htm", ".png", ".svg", ".pdf")
_SCRIPT_START = b"-- Written by sqlmine"
_MARKS_OF_A_RESULT = (
    {"sqlmine_model"},
    {"items", "length", "count", "support"},
    {"antecedent", "consequent"},
    {"rank", "item", "score"},
    {"rank", "item", "partner"},
    {"cluster", "region", "predicate"},
    {"attribute", "value", "basin", "weight"},
    {"min_support", "min_count", "mean_length"},
)


def safe_file(trace: Trace, path: str | PathLike[str], is_result: Callable[[Path], bool]) -> Path:
    target = Path(path).expanduser()
    if is_stream(target):
        return target
    if target.exists():
        files = {*trace.files, *(file for inputs in trace.inputs for file in inputs.files)}
        is_input = any(file.exists() and file.samefile(target) for file in files)
        _refuse(
            trace, str(target), is_input, lambda: not target.stat().st_size or is_result(target)
        )
    if any(would_read(target) for would_read in trace.listings):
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


def has_marks_of_a_result(columns: Collection[str]) -> bool:
    return any(marks <= set(columns) for marks in _MARKS_OF_A_RESULT)


def _refuse(trace: Trace, name: str, is_input: bool, is_result: Callable[[], bool]) -> None:
    if is_input:
        raise Error(f"{name} is an input of this result; write to another name.")
    if not all(inputs.are_known for inputs in trace.inputs) and not is_result():
        raise Error(
            f"{name} is not an earlier result, and sqlmine cannot tell whether it is an input of "
            "this one; write to another name, or remove it first."
        )
