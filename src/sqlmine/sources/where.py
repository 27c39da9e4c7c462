"""The user's condition, tried before it can fail a step and with it their transaction."""

import re
from collections.abc import Iterable, Mapping

from sqlmine.engine import Relation, Run
from sqlmine.errors import Error
from sqlmine.sources.names import folded
from sqlmine.wording import option


def named_in(where: str | None, columns: Iterable[str]) -> list[str]:
    """The columns that the condition may name."""
    spelt = {name: re.escape(folded(name).replace('"', '""')) for name in columns}
    text = folded(where or "")
    return [name for name in spelt if re.search(rf"(?<!\w){spelt[name]}(?!\w)", text)]


def check_where(
    run: Run, label: str, where: str, types: Mapping[str, str], rows: Relation | None = None
) -> None:
    """Bind the condition to the rows, or else to their types, and try its literals on NULLs."""
    nulls = run.sql.fragment("sources/null_row", types=types)
    try:
        run.columns(
            run.sql.fragment(
                "sources/condition", relation=nulls if rows is None else rows, where=where
            )
        )
        run.reads(run.sql.fragment("sources/condition", relation=nulls, where=where))
        run.engine.rehearse(run.sql.statement("sources/rehearsal", relation=nulls, where=where))
    except Error as failure:
        raise Error(f"{option('where')} is not a valid condition on {label}: {failure}") from None


def spare_transaction(run: Run, label: str, where: str, rows: Relation) -> None:
    """One more scan, as a value that fails a step would abort the caller's transaction."""
    if not run.engine.in_transaction:
        return
    try:
        run.columns(run.sql.fragment("sources/failing_row", relation=rows, where=where))
    except Error:  # TRY takes no subquery
        return
    if run.peek("sources/failing_row", relation=rows, where=where):
        raise Error(
            f"{option('where')} fails on a value of {label}, as it does when text is compared "
            "with a number; put the number in quotes, or use try_cast."
        )
