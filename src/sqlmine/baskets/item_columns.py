"""The columns that items come from, by which a user can name all of them at once."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sqlmine.errors import Error, suggestion
from sqlmine.sources.names import folded
from sqlmine.wording import either


@dataclass(frozen=True, repr=False)
class Column:
    """All the items of a column, an attribute or a level of a taxonomy.

    It can stand among the items of `include`, `exclude`, `antecedent` and `consequent`.
    """

    name: str

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise Error(f"Column takes the name of one column, not {self.name!r}.")

    def __repr__(self) -> str:
        return f"Column({self.name!r})"


@dataclass(frozen=True)
class ItemGroup:
    """One column's items, told by their text."""

    name: str
    start: str | None = None
    """The column that they start with, as in `weekday=Sat`."""
    others: tuple[str, ...] = ()
    """The columns that they do not start with."""
    is_flag: bool = False
    """The only item is the name."""


@dataclass(frozen=True)
class ItemColumns:
    plain: tuple[str, ...] = ()
    """The names of the column whose values are items as they are."""
    labelled: tuple[str, ...] = ()
    """The columns whose items are `column=value`."""
    flags: tuple[str, ...] = ()

    def with_labelled(self, names: Iterable[str]) -> "ItemColumns":
        return replace(self, labelled=(*self.labelled, *names))

    def spelling(self, name: str) -> str | None:
        """The name as the items have it, if it is that of a column."""
        alike = [known for known in self._names if folded(known) == folded(name)]
        return name if name in alike else next(iter(alike), None)

    def items_of(self, argument: str, column: Column) -> ItemGroup:
        name = self.spelling(column.name)
        if name is None:
            named = either(f"{argument} names", f"--{argument}-column names")
            advice = suggestion(column.name, self._names, "columns with items")
            raise Error(f'{named} the column "{column.name}", which gives no items. {advice}')
        if name in self.labelled:
            longer = tuple(other for other in self.labelled if other.startswith(f"{name}="))
            return ItemGroup(name, start=name, others=longer)
        return ItemGroup(name, others=self.labelled, is_flag=name in self.flags)

    @property
    def _names(self) -> tuple[str, ...]:
        return (*self.plain, *self.labelled, *self.flags)
