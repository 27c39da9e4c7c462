"""Recommending for many carts at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmine.baskets.entries import Entries
from sqlmine.baskets.keyed import keyed_baskets
from sqlmine.baskets.mass import BY_COUNT
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.errors import plural, quoted_list
from sqlmine.rules.recommending.offers import POINTS, Offering
from sqlmine.rules.recommending.request import OfferRequest
from sqlmine.sources.same_values import Values, match

RECOMMEND = Phase("Recommend", "Find the rules that each cart meets, and rank what they offer.")

_EXAMPLES = 5
_SUMS_A_STATEMENT = 20_000_000


@dataclass(frozen=True)
class Carts:
    keyed: Table
    """One row: (segment, the keys, items)."""
    kinds: Table
    """One row: (cart, segment, items), for all the carts with the same known items."""
    matches: Sequence[Relation]
    """For each length of antecedent, rows of (node, items, cart)."""
    items: int
    """The most that a cart can be offered."""

    @classmethod
    def of(cls, run: Run, offering: Offering, entries: Entries) -> "Carts":
        """`entries` are spelt as the rules are."""
        run.begin(RECOMMEND)
        keyed = keyed_baskets(run, replace(entries, mass=BY_COUNT), offering.codebook).table
        kinds = run.step("rules/recommending/distinct_carts", carts=keyed)
        tree = offering.tree
        matches = [tree.matches(depth, kinds, ["cart"]) for depth in tree.depths]
        book = offering.codebook
        return cls(keyed, kinds, matches, (book.dictionary.rows or 0) // (book.segments.rows or 1))

    def best(self, run: Run, offers: Table, request: OfferRequest) -> Table:
        run.begin(RECOMMEND)
        parts = self._parts(run) if request.sums else 1
        return run.step(
            "rules/recommending/best_offers",
            parts=[
                {"open_offers": self._open_offers(run, offers, request, part, parts)}
                for part in range(parts)
            ],
            sums=request.sums,
            top=request.top,
        )

    def reasons(self, run: Run, offers: Table, best: Table) -> Table:
        wanted = run.step("rules/recommending/possible_reasons", matches=self.matches, best=best)
        return run.step("rules/recommending/reasons", wanted=wanted, offers=offers)

    def fillers(self, run: Run, best_sellers: Table, best: Table | None, top: int) -> Table:
        return run.step(
            "rules/recommending/fillers",
            carts=self.kinds,
            best_sellers=best_sellers,
            best=best,
            top=top,
        )

    def _parts(self, run: Run) -> int:
        """A sum is kept for every cart and item at once, so many carts are taken in turns."""
        if run.engine.memory_limit() is None:
            return 1
        return 1 + (self.kinds.rows or 0) * self.items // _SUMS_A_STATEMENT

    def _open_offers(
        self, run: Run, offers: Table, request: OfferRequest, part: int, parts: int
    ) -> Relation:
        distinct = run.subquery("rules/recommending/best_per_antecedent", offers=offers)
        return run.subquery(
            "rules/recommending/open_offers",
            matches=self.matches,
            offers=offers if request.sums else distinct,
            part=part,
            parts=parts,
            kept=POINTS * request.sums,
        )


def recommend(run: Run, offering: Offering, given: Entries, request: OfferRequest) -> Table:
    offers = offering.offers(run, request.score)
    run.begin(RECOMMEND)
    entries = offering.spell(run, given)
    carts = Carts.of(run, offering, entries)
    _note_unknown_items(run, offering, given, entries)
    best = carts.best(run, offers, request)
    return run.step(
        "rules/recommending/recommendations",
        request=request,
        best=best,
        offers=offers,
        reasons=carts.reasons(run, offers, best) if request.sums else None,
        fillers=carts.fillers(run, offering.best_sellers(run), best, request.top)
        if request.fallback
        else None,
        carts=carts.keyed,
        kinds=carts.kinds,
        entries=entries,
        segments=offering.codebook.segments,
    )


def unknown_items_note(count: int, examples: Sequence[str]) -> str:
    listed = quoted_list(examples[:_EXAMPLES]) + (", ..." if count > _EXAMPLES else ".")
    return f"Ignored {plural(count, 'unknown item')}, which no rule has: {listed}"


def _note_unknown_items(run: Run, offering: Offering, given: Entries, spelt: Entries) -> None:
    book = offering.codebook
    known: Relation = book.dictionary
    if given.item_type != spelt.item_type and spelt.item_type != "VARCHAR":
        # Respelling lost the items that the rules' type has no place for. Stored apart, as no
        # script needs these steps.
        with Run(run.engine) as aside:
            seen = Values.of(aside, given.rows, "item", given.item_type)
            matches = match(
                aside, "The items", seen, Values.of(aside, known, "value", book.item_type)
            )
            known = aside.subquery("rules/recommending/matched", matches=matches)
            found = aside.peek(
                "rules/recommending/unknown_items", entries=given, known=known, most=_EXAMPLES
            )
    else:
        found = run.peek(
            "rules/recommending/unknown_items", entries=spelt, known=known, most=_EXAMPLES
        )
    if found:
        run.note(unknown_items_note(found[0][1], [item for item, _ in found]))
