"""Offers laid out so that one SELECT answers for one cart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlmine.engine import Phase, Run, Table, Trace
from sqlmine.engine.lease import Lease
from sqlmine.results.contents import Contents
from sqlmine.rules.recommending.offers import Offering
from sqlmine.rules.recommending.request import OfferRequest
from sqlmine.rules.recommending.vocabulary import Vocabulary
from sqlmine.rules.schema import RuleSchema

INDEX = Phase("Index", "Lay out the offers so that one SELECT answers for one cart.")

# The best offers of each antecedent are stored first, since a short list needs no others.
_FIRST_OFFERS = 32

Segment = tuple[str | None, ...]


@dataclass(frozen=True)
class Index:
    """It never changes, so threads share it."""

    table: Table
    best_sellers: Table | None
    longest: int
    """The most items in an antecedent."""
    segments: Mapping[Segment, int]
    codes: Mapping[tuple[int, str], int]
    """By segment and the text of an item."""
    vocabularies: Mapping[str, Vocabulary]
    """For `item` and each `by` column."""
    trace: Trace
    lease: Lease

    @classmethod
    def of(cls, rules: Contents, schema: RuleSchema, request: OfferRequest) -> "Index":
        """It serves any `top`."""
        rules.require_rows()
        with rules.run() as run:
            offering = Offering.of(run, rules, schema, sums=request.sums, fallback=request.fallback)
            offers = offering.offers(run, request.score)
            sellers = offering.best_sellers(run) if request.fallback else None
            book, longest = offering.codebook, max(offering.tree.depths)
            run.begin(INDEX)
            table = run.step(
                "rules/recommending/index",
                offers=offers,
                tree=offering.tree.table,
                longest=longest,
                sums=request.sums,
                first_offers=_FIRST_OFFERS,
            )
            # A cart's SELECT has codes written into it, so its script must find the same codes.
            context: dict[str, Any] = {
                "dictionary": book.dictionary,
                "segments": book.segments,
                "by": schema.by,
            }
            run.fetch("rules/recommending/codes_digest", **context)
            segments = {
                tuple(values): segment
                for segment, *values in run.peek("rules/recommending/segment_texts", **context)
            }
            codes = {
                (segment, text): code
                for segment, text, code in run.peek("rules/recommending/item_texts", **context)
            }
            vocabularies = _vocabularies(run, offering, list(segments), [text for _, text in codes])
            kept = [table, book.dictionary, book.segments, *([] if sellers is None else [sellers])]
            lease = run.hand_over(*kept, needs=rules.names.lease if rules.names else None)
            return cls(table, sellers, longest, segments, codes, vocabularies, run.trace, lease)

    def close(self) -> None:
        self.lease.close()


def _vocabularies(
    run: Run, offering: Offering, segments: Sequence[Segment], items: Sequence[str]
) -> dict[str, Vocabulary]:
    book, apart = offering.codebook, offering.schema.apart
    columns = {"item": (items, book.dictionary, "value")} | {
        alias: (
            [text for values in segments if (text := values[at]) is not None],
            book.segments,
            alias,
        )
        for at, alias in enumerate(offering.schema.by)
    }
    return {
        name: Vocabulary(
            run.engine,
            texts,
            (table, column, book.by_types[name]),
            None if apart is None else apart.get(name, ()),
        )
        for name, (texts, table, column) in columns.items()
    }
