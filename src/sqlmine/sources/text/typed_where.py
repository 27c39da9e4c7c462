"""A condition on a CSV file, whose fields are all text. `typed_where` is the one way in."""

import re
from collections.abc import Mapping
from contextlib import suppress

from sqlglot.errors import SqlglotError

from sqlmine.engine import Relation, Run, Table
from sqlmine.errors import Error
from sqlmine.sources.opened import Opened
from sqlmine.sources.patterns import TYPES
from sqlmine.sources.text.checks import refuse_non_numbers
from sqlmine.sources.text.condition import readings
from sqlmine.sources.text.ranking import refuse_text_ranking
from sqlmine.sources.where import check_where, spare_transaction
from sqlmine.wording import option


def typed_where(
    opened: Opened,
    where: str,
    staged: Table,
    fields: Mapping[str, str],
    samples: Mapping[str, set[str]],
) -> tuple[Relation, str]:
    """The rows with the tested columns in their types, and the condition to put on them.

    `fields` has the name in `staged` of each column, and `samples` the first values of each
    column that the condition tests.
    """
    run = opened.run
    types = _types(run, staged, fields, samples) if samples else {}
    where = _reading(opened, where, staged, fields, types)
    rows: Relation = staged
    if types:
        rows = run.subquery("sources/text/typed_fields", staged=staged, fields=fields, types=types)
    spare_transaction(run, opened.label, where, rows)
    refuse_text_ranking(run, rows, where, {field: name for name, field in fields.items()})
    return rows, where


def _types(
    run: Run, staged: Table, fields: Mapping[str, str], samples: Mapping[str, set[str]]
) -> dict[str, str]:
    tested = [fields[name] for name in samples]
    for fits in run.fetch("sources/text/field_types", staged=staged, fields=tested, patterns=TYPES):
        return dict(zip(samples, fits, strict=True))
    types = {name: _widest_type(cells) for name, cells in samples.items()}
    for name, held in types.items():
        if held != "string":
            run.check(
                "sources/text/misfit_field",
                staged=staged,
                column=name,
                field=fields[name],
                type=held,
                pattern=TYPES[held],
            )
    return types


def _widest_type(cells: set[str]) -> str:
    """For a dry run, which sees only the first lines."""
    for sql_type in ("double", "bigint", "timestamp", "boolean"):
        if cells and all(re.fullmatch(TYPES[sql_type], cell) for cell in cells):
            return sql_type
    return "string"


def _reading(
    opened: Opened, where: str, staged: Table, fields: Mapping[str, str], types: dict[str, str]
) -> str:
    """The condition, with the field in place of a typed column wherever it means the text."""
    run, label = opened.run, opened.label
    columns = dict.fromkeys(opened.types, "string") | types
    with suppress(SqlglotError):
        for reading in readings(where, run.engine.dialect, types, fields):
            with suppress(Error):
                check_where(run, label, reading, columns | dict.fromkeys(fields.values(), "string"))
                return reading
    texts = {name: fields[name] for name in types if types[name] == "string"}
    refuse_non_numbers(run, staged, texts, amid_numbers=True)
    check_where(run, label, where, columns)
    raise Error(
        f"{option('where')} does not show which columns of {label} it means as text; "
        "write it in plainer SQL, or load the file into a table."
    )
