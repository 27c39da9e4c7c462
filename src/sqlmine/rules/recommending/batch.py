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
        kept = POINTS * request.sums
        first_offers = run.subquery(
            "rules/recommending/open_offers",
            matches=self.matches,
            offers=offers,
            carts=self.kinds,
            top=request.top,
            kept=kept,
        )
        first = _ranked(run, first_offers, request)
        if not request.sums:
            return first
        # Later offers add to a sum too, so the items that they could lift are counted in full.
        contenders = self._contenders(run, offers, first, request.top)
        wanted = self._with_antecedents(run, contenders)
        every = run.subquery(
            "rules/recommending/wanted_offers", wanted=wanted, offers=offers, kept=kept
        )
        best = _ranked(run, every, request)
        run.drop(first, contenders, wanted)
        return best

    def reasons(self, run: Run, offers: Table, best: Table) -> Table:
        wanted = self._with_antecedents(run, best)
        return run.step("rules/recommending/reasons", wanted=wanted, offers=offers)

    def fillers(self, run: Run, best_sellers: Table, best: Table | None, top: int) -> Table:
        return run.step(
            "rules/recommending/fillers",
            carts=self.kinds,
            best_sellers=best_sellers,
            best=best,
            top=top,
        )

    def _with_antecedents(self, run: Run, items: Table) -> Table:
        return run.step("rules/recommending/possible_reasons", matches=self.matches, best=items)

    def _contenders(self, run: Run, offers: Table, first: Table, top: int) -> Table:
        """A sum may be kept for every cart and item at once, so many carts are taken in turns."""
        parts = 1
        if run.engine.memory_limit() is not None:
            parts += (self.kinds.rows or 0) * self.items // _SUMS_A_STATEMENT
        return run.step(
            "rules/recommending/contenders",
            parts=[{"part": part, "parts": parts} for part in range(parts)],
            matches=self.matches,
            offers=offers,
            first=first,
            top=top,
        )


def _ranked(run: Run, offers: Relation, request: OfferRequest) -> Table:
    return run.step(
        "rules/recommending/best_offers", open_offers=offers, sums=request.sums, top=request.top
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
