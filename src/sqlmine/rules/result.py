"""Rules, and what can be done with them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Unpack

from sqlmine.arguments import refuse_collisions, whole_number
from sqlmine.baskets.baskets import Baskets, binned_as, read_entries, require_baskets
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.mass import BY_COUNT, BY_WEIGHT
from sqlmine.engine import Phase, Run, Table, engine_for
from sqlmine.errors import Error
from sqlmine.itemsets.baskets_with import baskets_holding
from sqlmine.itemsets.mined import Mined
from sqlmine.plain import Question, plain_sql
from sqlmine.results import saved
from sqlmine.results.result import Result, named_in_script
from sqlmine.rules import schema as names
from sqlmine.rules.generation import generate_rules
from sqlmine.rules.recommending import recommend
from sqlmine.rules.recounting import recount
from sqlmine.rules.request import RuleRequest
from sqlmine.rules.schema import RuleSchema
from sqlmine.rules.spellings import values_apart
from sqlmine.sources.bins import Bins, note_local_bins
from sqlmine.sources.same_values import apart_from_json
from sqlmine.sources.source import Reading, Source

FORMAT = 2
PARTNERS = Phase("Partners", "Rank each item's one-to-one rules.")


class Recommendations(Result):
    _noun = "recommendation"


class Partners(Result):
    _noun = "partner"


class Rules(Result):
    """Association rules: `antecedent`, `consequent`, their counts, and the measures."""

    _noun = "rule"
    _hidden = (
        *names.COUNTS[1:],
        *names.MORE_MEASURES,
        *names.SAMPLING_MEASURES,
        *names.WEIGHTS[1:],
        "tests",
    )

    def __init__(
        self,
        run: Run,
        table: Table,
        schema: RuleSchema,
        *,
        tested: bool = False,
        settings: Mapping[str, object] | None = None,
        question: Question | None = None,
    ) -> None:
        columns = schema.segment_columns() | {name: name for name in schema.columns(tested=tested)}
        order = [
            *schema.by,
            "confidence desc",
            "lift desc",
            "count desc",
            "antecedent",
            "consequent",
        ]
        super().__init__(run, table, columns, order, settings=settings, model=_model(schema))
        self._schema = schema
        self._question = question

    @classmethod
    @named_in_script
    def load(cls, source: Any, **reading: Unpack[Reading]) -> "Rules":
        """Read back a Parquet file or table that `write` made."""
        origin = Source.of(source, **reading)
        with Run(engine_for(origin.con)) as run:
            found = saved.load(run, origin, "rules", FORMAT, ["antecedent", "consequent"])
            schema, tested = _saved_schema(found)
            stored = schema.segment_columns() | {
                name: name for name in schema.columns(tested=tested)
            }
            if missing := [name for name in stored if name not in found.columns]:
                raise Error(
                    f'The saved rules have lost their column "{missing[0]}"; write them again.'
                )
            columns = {alias: found.columns[name] for name, alias in stored.items()}
            table = run.step(
                "results/select",
                name="rules",
                table=found.table,
                columns=columns,
                order=(),
                limit=None,
            )
            return cls(run, table, schema, tested=tested)

    @named_in_script
    def recommend(self, baskets: Baskets, *, top: int = 5) -> Result:
        """For each basket, the `top` items that it lacks, each with the most confident rule for it."""
        top = whole_number("top", top)
        own = ("rank", "item", "score", "antecedent")
        with self._continue_on_rows() as run:
            entries = self._entries_of(run, baskets)
            columns = entries.identifying_columns()
            refuse_collisions(columns, own)
            table = recommend(run, self._contents.table, self._schema, entries, top)
            order = [*columns.values(), *entries.keys, "rank"]
            return Recommendations(
                run, table, columns | {name: name for name in own}, order, settings={"top": top}
            )

    @named_in_script
    def partners(self, *, top: int = 5) -> Result:
        """For each item, the `top` items most often bought with it, from the one-to-one rules."""
        own = ("item", "rank", "partner", "count", "confidence", "lift")
        by = self._schema.by
        refuse_collisions(by.values(), own)
        with self._contents.run() as run:
            run.begin(PARTNERS)
            table = run.step(
                "rules/partners", rules=self._contents.table, by=by, top=whole_number("top", top)
            )
            columns = self._schema.segment_columns() | {name: name for name in own}
            return Partners(
                run, table, columns, [*by, "item", "rank"], settings=self.settings | {"top": top}
            )

    @named_in_script
    def recount(self, baskets: Baskets) -> "Rules":
        """The same rules, counted in other baskets, however rare they are there."""
        with self._continue_on_rows() as run:
            entries = self._entries_of(run, baskets)
            table = recount(run, self._contents.table, self._schema, entries)
            return Rules(run, table, self._schema.counted_in(entries, baskets))

    def plain_sql(self, dialect: str = "duckdb") -> str:
        """One SELECT for these rules, as the textbook would write it. It needs `max_length`."""
        if self._question is None:
            raise Error(
                "Loaded or recounted rules have no plain SQL; "
                "call plain_sql on the rules of apriori, for which a dry run will do."
            )
        return plain_sql(self._contents.engine, self._question, dialect)

    @named_in_script
    def baskets_with(
        self,
        antecedent: Any,
        consequent: Any,
        *,
        segment: Mapping[str, Any] | None = None,
    ) -> Result:
        """The baskets behind one row: their keys, and all their items."""
        self._contents.require_rows()
        if self._schema.baskets is None:
            raise Error(
                "Loaded rules do not know their baskets; call sqlmine.baskets_with on those."
            )
        baskets = binned_as(self._schema.baskets, self._schema.edges)
        sides = {"antecedent": antecedent, "consequent": consequent}
        return baskets_holding(self._contents.engine, baskets, sides, segment)

    def _continue_on_rows(self) -> Run:
        self._contents.require_rows()
        return self._contents.run()

    def _entries_of(self, run: Run, baskets: Baskets) -> Entries:
        binned = binned_as(require_baskets("baskets", baskets), self._schema.edges)
        entries = read_entries(run, binned, keyed=True)
        self._schema.require_alike(baskets, entries)
        note_local_bins(run, self._schema.edges)
        return entries


def find_rules(
    run: Run, mined: Mined, request: RuleRequest, settings: Mapping[str, object], question: Question
) -> Rules:
    """`settings` and `question` are those of the itemsets."""
    schema = RuleSchema.of(mined.entries, mined.baskets)
    refuse_collisions(schema.by.values(), schema.columns(tested=request.is_tested))
    request = request.with_items_read(run)
    table = generate_rules(run, mined, request)
    return Rules(
        run,
        table,
        replace(schema, apart=values_apart(run, mined, table)),
        tested=request.is_tested,
        settings={**settings, **request.settings()},
        question=question.about_rules(request.settings()),
    )


def _model(schema: RuleSchema) -> dict[str, Any]:
    return {
        "kind": "rules",
        "format": FORMAT,
        "bins": {name: bins and bins.to_json() for name, bins in schema.edges.items()},
        "taxonomy": schema.taxonomy,
        "apart": schema.apart,
    }


def _saved_schema(found: saved.Saved) -> tuple[RuleSchema, bool]:
    """The columns tell all but the model: those before `antecedent` are the segment's."""
    saved_names = list(found.columns)
    first_own = saved_names.index("antecedent")
    by, own = saved_names[:first_own], saved_names[first_own:]
    try:
        edges = {
            name: Bins.from_json(bins) if bins else None
            for name, bins in found.model.get("bins", {}).items()
        }
        apart = found.model.get("apart")
        apart = None if apart is None else apart_from_json(apart)
    except (AttributeError, KeyError, TypeError, ValueError):
        raise Error("The model of the saved rules is damaged; write them again.") from None
    schema = RuleSchema(
        {f"by_{at}": name for at, name in enumerate(by, 1)},
        BY_WEIGHT if "weight" in own else BY_COUNT,
        valued="value" in own,
        edges=edges,
        taxonomy=found.model.get("taxonomy"),
        apart=apart,
    )
    return schema, "p_value" in own
