"""How many different people are behind a set of items."""

from dataclasses import dataclass, replace

from sqlmine.arguments import whole_number
from sqlmine.baskets.codes import Codebook
from sqlmine.baskets.entries import Entries
from sqlmine.baskets.keyed import recoded
from sqlmine.baskets.matching import PrefixTree
from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.errors import Error, plural
from sqlmine.wording import option

CUSTOMERS = Phase("Customers", "Count the different customers whose baskets hold each set.")


def customer_floor(given: object, *, has_customers: bool) -> int | None:
    """A checked `min_customers`."""
    if given is None:
        return None
    if not has_customers:
        raise Error(
            f"{option('min_customers')} needs to know whose each basket is; "
            f"name that column with {option('customer', ...)}."
        )
    return whole_number("min_customers", given, least=0)


@dataclass(frozen=True)
class Customers:
    run: Run
    baskets: Table
    """One row: (segment, customer, items)."""

    @classmethod
    def of(
        cls, run: Run, entries: Entries, codebook: Codebook, only: Relation | None = None
    ) -> "Customers":
        """From grouped entries. With `only`, which has (segment, codes), for just those sets."""
        run.begin(CUSTOMERS)
        dictionary = codebook.dictionary
        if only is not None:
            dictionary = run.step("baskets/matching/used_items", dictionary=dictionary, wanted=only)
        baskets = recoded(run, entries, replace(codebook, dictionary=dictionary), ["customer"])
        for (anonymous,) in run.peek("customers/anonymous", baskets=baskets):
            if anonymous:
                run.note(
                    f"Found no customer for {plural(anonymous, 'basket')}; such a basket counts "
                    "as a basket, but adds no customer."
                )
        return cls(run, baskets)

    def beside(self, sets: Table, *, least: int | None = None, longest: int | None = None) -> Table:
        """The rows of `sets`, which have (segment, codes), with their `customers` if at `least`.

        A dry run must know the `longest` set.
        """
        run = self.run
        run.begin(CUSTOMERS)
        tree = PrefixTree.of(run, sets, longest)
        parts = [{"matches": tree.matches(at, self.baskets, ["customer"])} for at in tree.depths]
        counts = run.step("customers/customer_counts", parts=parts, tree=tree.table)
        counted = run.step("customers/with_customers", sets=sets, counts=counts, least=least)
        run.drop(tree.table, counts)
        return counted

    def close(self) -> None:
        self.run.drop(self.baskets)


def with_customers(
    run: Run,
    entries: Entries,
    codebook: Codebook,
    sets: Table,
    *,
    least: int | None = None,
    longest: int | None = None,
) -> Table:
    """`Customers.beside`, for one table of sets."""
    customers = Customers.of(run, entries, codebook, only=sets)
    counted = customers.beside(sets, least=least, longest=longest)
    customers.close()
    return counted
