"""The text in JSON files, which gets the cleaning that CSV gets."""

from collections.abc import Collection, Mapping

from sqlmine.engine import Relation, Subquery
from sqlmine.sources.opened import Column, Opened
from sqlmine.sources.text.checks import note_case_variants, refuse_non_numbers
from sqlmine.sources.text.cleaning import Field, clean, labels_among
from sqlmine.sources.text.ranking import refuse_text_ranking
from sqlmine.sources.types import is_text
from sqlmine.sources.where import named_in


def cleaned_json(
    opened: Opened, relation: Relation, names: Mapping[str, str], numbers: Collection[str]
) -> Subquery:
    """What `Opened.select` gives. The columns that `where` tests keep their names and types."""
    run, roles = opened.run, opened.roles(names, numbers)
    own = {name: f"sqlmine_field_{at}" for at, name in enumerate(roles, 1)}
    tested = {name: run.sql.identifier(name) for name in named_in(opened.where, opened.types)}
    read = {own[name]: opened.as_read(name) for name in own}
    read |= {column: Column(name) for name, column in tested.items()}
    fields = [
        Field(column, name, role, opened.types[name].endswith("[]"))
        for name, column, role in [
            *((name, own[name], roles[name]) for name in own),
            *((name, tested[name], "tested") for name in tested),
        ]
        if is_text(opened.types[name].removesuffix("[]"))
        and not (role == "tested" and opened.as_read(name).way.startswith("json"))
    ]
    rows = opened.store(run.subquery("sources/select", relation=relation, columns=read, where=None))
    if fields:
        others = [column for column in read if column not in {field.column for field in fields}]
        rows, values = clean(run, rows, fields, opened.missing, others)
        note_case_variants(run, values, labels_among(fields))
        run.drop(values)
    if opened.where is not None:
        refuse_text_ranking(run, rows, opened.where, {})
    kept = opened.rows(
        rows, {alias: Column(own[name]) for alias, name in names.items()}, opened.where
    )
    written = {
        n: alias for alias, n in names.items() if alias in numbers and is_text(opened.types[n])
    }
    refuse_non_numbers(run, kept, written)
    return kept
