"""Measuring the recommender: hide one item of each basket, and see whether it is offered."""

from collections.abc import Sequence
from dataclasses import replace

from sqlmine.baskets.entries import Entries
from sqlmine.baskets.mass import BY_COUNT
from sqlmine.baskets.taxonomy import Taxonomy
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.errors import Error, quoted_list
from sqlmine.rules.recommending.batch import Carts
from sqlmine.rules.recommending.offers import Offering
from sqlmine.rules.recommending.request import SCORES, OfferRequest

HIDE = Phase("Hide", "Take one item out of each basket that has two or more.")
EVALUATE = Phase("Evaluate", "Count how often, and how high, each score offers the hidden item.")

EVALUATION_COLUMNS = (
    "score",
    "baskets",
    "hits",
    "hit_rate",
    "reciprocal_rank",
    "coverage",
    "items_offered",
)


def hide_items(
    run: Run, entries: Entries, seed: int, levels: Taxonomy | None, predicted: Sequence[str]
) -> Entries:
    """The entries under the keys (basket, is_hidden).

    The item is a value of a `predicted` column if there are any, and otherwise no attribute.
    Categories beside the items are added afterwards, so that none gives the hidden item away.
    """
    run.begin(HIDE)
    table = run.step("rules/recommending/hidden", entries=entries, seed=seed, predicted=predicted)
    if not table:
        needed = (
            f"a value of {quoted_list(predicted)} and another item" if predicted else "two items"
        )
        raise Error(f"No basket has {needed}, so none can be hidden; check the columns.")
    hidden = replace(
        entries,
        sql=run.sql.fragment("rules/stored", rules=table),
        keys=("basket", "is_hidden"),
        mass=BY_COUNT,
        value_type=None,
        has_customers=False,
        wide=None,
    )
    return hidden if levels is None else levels.apply(run, hidden)


def evaluate(run: Run, offering: Offering, hidden: Entries, request: OfferRequest) -> Table:
    """One row of the columns for each segment and score. `request.score` is not used."""
    run.begin(HIDE)
    entries = offering.spell(run, hidden)
    left = run.sql.fragment("rules/recommending/items_left", entries=entries)
    carts = Carts.of(run, offering, replace(entries, sql=left, keys=("basket",)))
    best_sellers = offering.best_sellers(run)
    lists = {
        score: _lists(run, offering, carts, best_sellers, replace(request, score=score))
        for score in SCORES
    }
    lists["best_sellers"] = [carts.fillers(run, best_sellers, None, request.top)]
    run.begin(EVALUATE)
    trials = run.step(
        "rules/recommending/trials",
        given=hidden,
        entries=entries,
        carts=carts.keyed,
        kinds=carts.kinds,
    )
    return run.step("rules/recommending/evaluation", trials=trials, lists=lists, by=entries.by)


def _lists(
    run: Run, offering: Offering, carts: Carts, best_sellers: Table, request: OfferRequest
) -> list[Relation]:
    """Rows of (cart, rank, item)."""
    offers = offering.offers(run, request.score)
    best = carts.best(run, offers, request)
    listed = run.subquery("rules/recommending/listed", best=best, offers=offers)
    if request.fallback:
        return [listed, carts.fillers(run, best_sellers, best, request.top)]
    return [listed]
