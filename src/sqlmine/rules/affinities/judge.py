"""Which sets are findings: the test, the floors, and the user's choice of items and categories."""

from dataclasses import dataclass

from sqlmine.baskets.customers import Customers
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.itemsets.constraints import Constraints, NamedCodes
from sqlmine.rules.affinities.model import SizeModel
from sqlmine.rules.affinities.request import AffinityRequest

TEST = Phase("Test", "Compare each count with what was expected, and keep what is no chance.")


@dataclass(frozen=True)
class Judge:
    run: Run
    request: AffinityRequest
    families: Table
    constraints: Constraints
    wanted: NamedCodes | None
    """The codes of the items that `constraints` name."""
    categories: Table | None
    """Each item's categories, for `across` or `within`."""
    echoes: Table | None
    """Categories that have just the baskets of one of their members."""
    customers: Customers | None

    @classmethod
    def of(
        cls,
        run: Run,
        request: AffinityRequest,
        model: SizeModel,
        constraints: Constraints,
        chosen_level: Relation | None,
        ancestors: Relation | None,
        customers: Customers | None,
    ) -> "Judge":
        """`chosen_level` has the (item, ancestor) rows of `across` or `within`.

        `ancestors` has those of the categories that are mined beside the items.
        """
        codebook, categories, echoes = model.codebook, None, None
        if chosen_level is not None:
            categories = run.step(
                "rules/affinities/item_categories",
                ancestors=chosen_level,
                dictionary=codebook.dictionary,
                item_type=codebook.item_type,
            )
        wanted = constraints.codes(run, codebook.dictionary)
        if ancestors is not None:
            echoes = run.step(
                "rules/affinities/echoes",
                ancestors=ancestors,
                items=model.items,
                dictionary=codebook.dictionary,
                wanted=wanted,
            )
        return cls(run, request, model.families, constraints, wanted, categories, echoes, customers)

    def tested(self, sets: Relation, length: int) -> Table:
        """Of rows with a `count` and an `expected`, those that differ beyond chance."""
        return self.run.step(
            "rules/affinities/tested",
            level=length,
            sets=sets,
            families=self.families,
            apart=self.request.apart,
            max_p=self.request.max_p,
        )

    def passing(self, tested: Table, length: int) -> Table:
        passing = self.run.step(
            "rules/affinities/passing",
            level=length,
            tested=tested,
            request=self.request,
            judge=self,
        )
        return self._widely_bought(passing)

    def _widely_bought(self, sets: Table) -> Table:
        """A pair that is apart has few customers by nature, so there each item needs enough."""
        least, by_item = self.request.min_customers, self.request.apart
        if self.customers is None or not least:
            return sets
        wanted = self.run.step("rules/affinities/singles", sets=sets) if by_item else sets
        enough = self.customers.beside(wanted, least=least)
        return self.run.step("customers/widely_bought", sets=sets, enough=enough, by_item=by_item)
