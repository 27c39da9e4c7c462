"""The format in which rules are saved."""

from collections.abc import Mapping
from typing import Any

from sqlmine.baskets.mass import BY_COUNT, BY_WEIGHT
from sqlmine.engine import Run, Table
from sqlmine.errors import Error
from sqlmine.results import saved
from sqlmine.rules.schema import RuleSchema
from sqlmine.sources.bins import Bins
from sqlmine.sources.same_values import apart_from_json
from sqlmine.sources.source import Source

FORMAT = 2


def model_of(schema: RuleSchema) -> dict[str, Any]:
    return {
        "kind": "rules",
        "format": FORMAT,
        "bins": {name: bins and bins.to_json() for name, bins in schema.edges.items()},
        "attributes": list(schema.attributes),
        "predicted": list(schema.predicted),
        "taxonomy": schema.taxonomy,
        "apart": schema.apart,
    }


def open_saved(run: Run, source: Source) -> saved.Saved:
    return saved.load(run, source, "rules", FORMAT, ["antecedent", "consequent"])


def saved_schema(found: saved.Saved) -> tuple[RuleSchema, bool]:
    """The columns tell all but the model: those before `antecedent` are the segment's."""
    saved_names = list(found.columns)
    first_own = saved_names.index("antecedent")
    by, own = saved_names[:first_own], saved_names[first_own:]
    try:
        edges = {
            name: Bins.from_json(bins) if bins else None
            for name, bins in found.model.get("bins", {}).items()
        }
        attributes = tuple(map(str, found.model.get("attributes", ())))
        predicted = tuple(map(str, found.model.get("predicted", ())))
        apart = found.model.get("apart")
        apart = None if apart is None else apart_from_json(apart)
    except (AttributeError, KeyError, TypeError, ValueError):
        raise Error("The model of the saved rules is damaged; write them again.") from None
    schema = RuleSchema(
        {f"by_{at}": name for at, name in enumerate(by, 1)},
        BY_WEIGHT if "weight" in own else BY_COUNT,
        figures=[name for name in ("value", "customers") if name in own],
        edges=edges,
        taxonomy=found.model.get("taxonomy"),
        apart=apart,
        attributes=attributes,
        predicted=predicted,
    )
    return schema, "p_value" in own


def saved_rows(run: Run, found: saved.Saved, stored: Mapping[str, str]) -> Table:
    if missing := [name for name in stored if name not in found.columns]:
        raise Error(f'The saved rules have lost their column "{missing[0]}"; write them again.')
    columns = {alias: found.columns[name] for name, alias in stored.items()}
    return run.step(
        "results/select", name="rules", table=found.table, columns=columns, order=(), limit=None
    )
