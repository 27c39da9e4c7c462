"""Rules, and what can be done with them."""

from collections.abc import Collection, Mapping
from copy import copy
from dataclasses import replace
from typing import Any, Self, Unpack

from sqlmine.arguments import refuse_collisions, whole_number
from sqlmine.baskets.baskets import Baskets, Columns, binned_as, read_entries, require_baskets
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.naming import Names
from sqlmine.baskets.taxonomy import Taxonomy
from sqlmine.engine import Phase, Relation, Run, Table, engine_for
from sqlmine.errors import Error
from sqlmine.itemsets.baskets_with import baskets_holding
from sqlmine.itemsets.constraints import Choice
from sqlmine.itemsets.mined import Mined
from sqlmine.plain import Question, plain_sql
from sqlmine.results.result import Result, named_in_script
from sqlmine.rules import schema as names
from sqlmine.rules.generation import generate_rules
from sqlmine.rules.naming import SAVED_NAMES, load_names, names_in
from sqlmine.rules.recommending import item_totals
from sqlmine.rules.recommending.batch import recommend
from sqlmine.rules.recommending.evaluation import EVALUATION_COLUMNS, evaluate, hide_items
from sqlmine.rules.recommending.offers import Offering
from sqlmine.rules.recommending.one_cart import recommend_for_cart
from sqlmine.rules.recommending.request import OfferRequest
from sqlmine.rules.recommending.result import Evaluation, Recommendations
from sqlmine.rules.recounting import recount
from sqlmine.rules.request import RuleRequest
from sqlmine.rules.saving import model_of, open_saved, saved_rows, saved_schema
from sqlmine.rules.schema import RuleSchema
from sqlmine.rules.spellings import values_apart
from sqlmine.sources.bins import note_local_bins
from sqlmine.sources.source import Reading, Source

PARTNERS = Phase("Partners", "Rank each item's one-to-one rules.")


class Partners(Result):
    _noun = "partner"


class Rules(Result):
    """Association rules: `antecedent`, `consequent`, their counts, and the measures."""

    _noun = "rule"
    _hidden = (
        *names.COUNTS[1:],
        "leverage",
        "conviction",
        "p_value",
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
        totals: Table | None,
        *,
        tested: bool = False,
        settings: Mapping[str, object] | None = None,
        question: Question | None = None,
        item_names: Names | None = None,
    ) -> None:
        columns = schema.stored_columns(tested=tested)
        order = [
            *schema.by,
            "confidence desc",
            "lift desc",
            "count desc",
            "antecedent",
            "consequent",
        ]
        keep = {} if totals is None else {item_totals.KEPT_AS: totals}
        super().__init__(
            run,
            table,
            columns,
            order,
            keep=keep,
            settings=settings,
            model=model_of(schema),
            names=item_names,
        )
        self._model_columns = (
            item_totals.SAVED_COLUMNS | (SAVED_NAMES if item_names else {}) if keep else {}
        )
        self._schema = schema
        self._question = question

    @classmethod
    @named_in_script
    def load(cls, source: Any, **reading: Unpack[Reading]) -> "Rules":
        """Read back a Parquet file or table that `write` made."""
        origin = Source.of(source, **reading)
        with Run(engine_for(origin.con)) as run:
            found = open_saved(run, origin)
            schema, tested = saved_schema(found)
            table = saved_rows(run, found, schema.stored_columns(tested=tested))
            totals = item_totals.load_totals(run, found, schema.by)
            return cls(run, table, schema, totals, tested=tested, item_names=load_names(run, found))

    @named_in_script
    def recommend(
        self,
        baskets: Baskets | Collection[Any],
        *,
        top: int = 5,
        score: str = "confidence",
        fallback: bool = False,
        segment: Mapping[str, Any] | None = None,
    ) -> Recommendations:
        """For each basket, the `top` items that it lacks, each with the best rule for it.

        `score` is the best rule's "confidence", or the "sum" of the evidence of the rules that
        match. `fallback` fills a short list with best-sellers. `baskets` may also be one cart, as
        a list of items; then `segment` gives its value of each `by` column.
        """
        request = OfferRequest.of(top, score, fallback)
        if isinstance(baskets, list | tuple | set | frozenset):
            cart = recommend_for_cart(self._contents, self._schema, list(baskets), segment, request)
            return Recommendations.of_one_cart(cart, request.settings())
        if not isinstance(baskets, Baskets):
            raise Error(
                "baskets must be a Baskets, or one cart as a list of items, not a "
                f"{type(baskets).__name__}."
            )
        if segment is not None:
            raise Error("segment is for one cart given as a list; give Baskets their by columns.")
        with self._continue_on_rows() as run:
            entries = self._entries_of(run, baskets)
            columns = entries.identifying_columns()
            refuse_collisions(columns, request.columns)
            offering = Offering.of(
                run, self._contents, self._schema, sums=request.sums, fallback=request.fallback
            )
            return Recommendations(
                run,
                recommend(run, offering, entries, request),
                columns | {name: name for name in request.columns},
                list(dict.fromkeys([*columns.values(), *entries.keys, "rank"])),
                names=names_in(run, self._contents, baskets, entries),
                settings=request.settings(),
            )

    @named_in_script
    def evaluate(
        self, baskets: Baskets, *, top: int = 10, seed: int = 0, fallback: bool = False
    ) -> Evaluation:
        """Hide one item of each basket, and count how often each score offers it in the `top`.

        Give baskets that the rules were not mined from. `seed` chooses the hidden items.
        """
        request = OfferRequest.of(top, "sum", fallback)
        seed = whole_number("seed", seed, least=0)
        schema = self._schema
        refuse_collisions(schema.by.values(), EVALUATION_COLUMNS)
        with self._continue_on_rows() as run:
            levels = require_baskets("baskets", baskets).taxonomy if schema.has_levels else None
            entries = self._entries_of(run, baskets, with_categories=levels is None)
            hidden = hide_items(run, entries, seed, levels, schema.predicted)
            offering = Offering.of(run, self._contents, schema, sums=True, fallback=True)
            return Evaluation(
                run,
                evaluate(run, offering, hidden, request),
                schema.segment_columns() | {name: name for name in EVALUATION_COLUMNS},
                [*schema.by, "place"],
                settings={"top": request.top, "seed": seed, "fallback": fallback or None},
            )

    def with_taxonomy(
        self, source: Any, item: str, levels: Columns, *, at: str | None = None, **reading: Any
    ) -> Self:
        """The same rules, knowing the taxonomy that they were mined with, for carts given as lists.

        Only loaded rules need this. The arguments are those of `Baskets.with_taxonomy`.
        """
        taxonomy = Taxonomy.of(Source.of(source, **reading), item, levels, at)
        self._schema.require_taxonomy(taxonomy)
        rules = copy(self)
        vars(rules).update(_schema=replace(self._schema, categories=taxonomy))
        return rules

    @named_in_script
    def partners(self, *, top: int = 5) -> Result:
        """For each item, the `top` items most often bought with it, from the one-to-one rules."""
        own = ("item", "rank", "partner", "count", "confidence", "lift")
        by = self._schema.by
        refuse_collisions(by.values(), own)
        with self._contents.run() as run:
            run.begin(PARTNERS)
            table = run.step(
                "rules/partners",
                rules=self._contents.table,
                by=by,
                top=whole_number("top", top),
                unoffered=self._schema.unoffered,
            )
            columns = self._schema.segment_columns() | {name: name for name in own}
            return Partners(
                run,
                table,
                columns,
                [*by, "item", "rank"],
                settings=self.settings | {"top": top},
                names=self._contents.names,
            )

    @named_in_script
    def recount(self, baskets: Baskets) -> "Rules":
        """The same rules, counted in other baskets, however rare they are there."""
        with self._continue_on_rows() as run:
            entries = self._entries_of(run, baskets)
            table, totals = recount(run, self._contents.table, self._schema, entries)
            schema = self._schema.counted_in(entries, baskets)
            return Rules(
                run,
                table,
                schema,
                totals,
                item_names=names_in(run, self._contents, baskets, entries),
            )

    def plain_sql(self, dialect: str = "duckdb") -> str:
        """One SELECT for these rules, as the textbook would write it. It needs `max_length`."""
        if self._question is None:
            raise Error(
                "Loaded or recounted rules have no plain SQL; "
                "call plain_sql on the rules of apriori, for which a dry run will do."
            )
        return plain_sql(self._contents.engine, self._question.having(self.settings), dialect)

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

    def _rows_to_save(self) -> Relation:
        if not self._model_columns:
            return self._contents.table
        return item_totals.with_saved_totals(self._contents, self._schema.by)

    def _continue_on_rows(self) -> Run:
        self._contents.require_rows()
        return self._contents.run()

    def _entries_of(self, run: Run, baskets: object, *, with_categories: bool = True) -> Entries:
        binned = binned_as(require_baskets("baskets", baskets), self._schema.edges)
        read = binned if with_categories else replace(binned, taxonomy=None)
        entries = read_entries(run, read, keyed=True)
        self._schema.require_alike(binned, entries)
        note_local_bins(run, self._schema.edges)
        return entries


def find_rules(
    run: Run,
    mined: Mined,
    request: RuleRequest,
    settings: Mapping[str, object],
    question: Question,
    item_names: Names | None,
) -> Rules:
    """`settings` and `question` are those of the itemsets."""
    schema = RuleSchema.of(mined.entries, mined.baskets)
    refuse_collisions(schema.by.values(), schema.columns(tested=request.is_tested))
    request = request.with_items_read(run)
    table = generate_rules(run, mined, request)
    entries, named = mined.entries, request.sides.get("consequent")
    schema = schema.predicting(
        Choice.of("consequent", named, entries.item_type, entries.item_columns)
    )
    totals = None
    if run.engine.executes:
        totals = item_totals.count_items(
            run,
            entries,
            mined.coded,
            segments=mined.segments,
            dictionary=mined.dictionary,
            itemsets=mined.itemsets,
            offered_by=table if "consequent" in request.sides else None,
            unoffered=schema.unoffered,
        )
    return Rules(
        run,
        table,
        replace(schema, apart=values_apart(run, mined, table)),
        totals,
        tested=request.is_tested,
        item_names=item_names,
        settings={**settings, **request.settings()},
        question=question,
    )


def schema_of(rules: Rules) -> RuleSchema:
    """The way in for reports."""
    return rules._schema  # noqa: SLF001
