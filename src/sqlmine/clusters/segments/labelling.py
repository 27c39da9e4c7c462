"""Each row's likeliest class. The fitted table is labelled by the saved model, as any other is."""

from dataclasses import dataclass

from sqlmine.arguments import column_name
from sqlmine.clusters.assignment import Assignment, labelled
from sqlmine.clusters.decoding import FLOOR
from sqlmine.clusters.model import Model
from sqlmine.clusters.new_rows import kinds_of_rows, read_rows
from sqlmine.clusters.segments.em import Classes, Sample, count_classes
from sqlmine.clusters.table import CodedTable
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.errors import Error
from sqlmine.sources.source import Source
from sqlmine.wording import option

LABELLING = Phase("Labelling", "Put every row in its likeliest class. Those are the segments.")


@dataclass(frozen=True)
class Partition:
    model: Table
    spellings: Relation
    """Each value, with its text if the model names it."""
    members: Table
    """Each tuple's class."""
    segments: Table
    """The classes that have rows."""


def partition(
    run: Run, table: CodedTable, sample: Sample, classes: Classes, *, exactly: bool
) -> Partition:
    """With `exactly`, no class is left without rows."""
    run.begin(LABELLING)
    for _ in classes.numbers:
        parts = _partition(run, table, classes)
        if not exactly or parts.segments.rows == classes.k:
            return parts
        members = run.step(
            "clusters/segments/split",
            cells=sample.cells,
            members=parts.members,
            model=parts.model,
            segments=parts.segments,
        )
        classes = count_classes(run, sample, members, classes.k)
    raise Error(
        f"The rows differ too little to make {classes.k} segments; "
        f"lower {option('k')}, or use more columns."
    )


def coded_cells(run: Run, table: CodedTable) -> Relation:
    return run.subquery("clusters/segments/coded_cells", tuples=table.tuples, columns=table.columns)


def _partition(run: Run, table: CodedTable, classes: Classes) -> Partition:
    model = run.step(
        "clusters/segments/model",
        counts=classes.counts,
        classes=classes.numbers,
        domains=table.domains,
        floor=FLOOR,
    )
    known = run.subquery("clusters/decoding/known_values", clusters=model)
    spellings = run.step(
        "clusters/segments/coded_spellings", name="named_values", domains=table.domains, known=known
    )
    members = run.step(
        "clusters/segments/likeliest",
        model=model,
        classes=classes.numbers,
        rows=run.subquery("clusters/segments/coded_rows", tuples=table.tuples),
        cells=coded_cells(run, table),
        spellings=spellings,
        key=["value"],
    )
    segments = run.step(
        "clusters/segments/sizes", members=members, tuples=table.tuples, model=model
    )
    return Partition(model, spellings, members, segments)


def assign_segments(
    run: Run, source: Source, segments: Table, model: Model, name: str
) -> Assignment:
    new = read_rows(run, source, column_name("name", name))
    probability = "probability"
    while new.has_column(probability) or probability.casefold() == name.casefold():
        probability = f"{name}_{probability}"
    kinds = kinds_of_rows(run, new, model, segments)
    members = run.step(
        "clusters/segments/likeliest",
        model=run.subquery("clusters/segments/as_classes", segments=segments),
        classes=range(1, (segments.rows or 0) + 1),
        rows=kinds.table,
        cells=kinds.cells,
        spellings=kinds.spellings,
        key=["scope", "value"],
    )
    found = run.step("clusters/segments/with_names", members=members, segments=segments)
    return labelled(
        run, new, kinds, found, {name: "segment", probability: "probability"}, "segment"
    )
