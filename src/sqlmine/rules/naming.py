"""The names that rules carry: into other baskets, and back from a saved file."""

from sqlmine.baskets.baskets import Baskets, namings_of
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.naming import NAMES, Names
from sqlmine.engine import Run
from sqlmine.results.contents import Contents
from sqlmine.results.saved import Saved
from sqlmine.results.twins import TWINS
from sqlmine.rules.recommending.item_totals import KEPT_AS

SAVED_NAMES = {"sqlmine_item_names": "saved_names"}
"""The names of the saved item totals, since a best-seller may be in no rule."""
_SIDES = ("antecedent", "consequent")


def names_in(run: Run, rules: Contents, baskets: Baskets, entries: Entries) -> Names | None:
    """The names that the baskets give the rules' items, or else those that the rules have."""
    if not (namings := namings_of(run, baskets, entries)):
        return rules.names
    items = run.subquery("names/rule_items", rules=rules.table, totals=rules.kept.get(KEPT_AS))
    return Names.find(run, namings, items, run.columns(items.select)["item"], rules.names)


def load_names(run: Run, found: Saved) -> Names | None:
    own = list(found.columns)[list(found.columns).index("antecedent") :]
    twins = {side: TWINS[side] for side in _SIDES} | dict.fromkeys(["sqlmine_items"], *SAVED_NAMES)
    places = [
        run.subquery(
            "names/pairs", rows=found.table, items=found.columns[items], names=found.columns[names]
        )
        for items, names in twins.items()
        if items in own and names in own
    ]
    if not places:
        return None
    run.begin(NAMES)
    return Names.first_of(run, places, run.columns(places[0].select)["item"])
