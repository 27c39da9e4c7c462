"""Items that a result must have, must not have, or may have on one side."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlmine.baskets.item_columns import Column, ItemColumns, ItemGroup
from sqlmine.baskets.named_items import NamedItems, did_you_mean, unknown_items
from sqlmine.engine import Relation, Run, Table
from sqlmine.errors import Error, quoted_list
from sqlmine.wording import either, option


@dataclass(frozen=True)
class Choice:
    """What one argument names: single items, and whole columns."""

    argument: str
    items: NamedItems
    groups: tuple[ItemGroup, ...]
    columns: ItemColumns

    @classmethod
    def of(
        cls, argument: str, given: object, item_type: str, columns: ItemColumns | None
    ) -> "Choice":
        """From what `read_items` returns. Without `columns`, only single items can be named."""
        named = given if isinstance(given, list | tuple) else [] if given is None else [given]
        if columns is None:
            return cls(argument, NamedItems.of(argument, named, item_type), (), ItemColumns())
        groups = [columns.items_of(argument, each) for each in named if isinstance(each, Column)]
        items = NamedItems.of(argument, [x for x in named if not isinstance(x, Column)], item_type)
        return cls(argument, items, tuple(dict.fromkeys(groups)), columns)

    @property
    def texts(self) -> tuple[str, ...]:
        return self.items.texts

    def __bool__(self) -> bool:
        return bool(self.items or self.groups)


@dataclass(frozen=True)
class NamedCodes(Relation):
    """One row for each segment, with a list of codes under each name."""

    table: Table
    all_known: bool
    """Whether the data has every item that was named."""

    def __str__(self) -> str:
        return self.table.name


@dataclass(frozen=True)
class Constraints:
    include: Choice
    exclude: Choice
    has_names: bool
    """Whether the user is shown names, and may take them for the items."""

    @classmethod
    def of(
        cls,
        include: object,
        exclude: object,
        item_type: str,
        columns: ItemColumns | None = None,
        *,
        has_names: bool = False,
    ) -> "Constraints":
        wanted = Choice.of("include", include, item_type, columns)
        unwanted = Choice.of("exclude", exclude, item_type, columns)
        both = set(wanted.texts) & set(unwanted.texts)
        both |= {group.name for group in wanted.groups if group in unwanted.groups}
        if both:
            raise Error(
                f"{option('include')} and {option('exclude')} both name {quoted_list(sorted(both))}."
            )
        return cls(wanted, unwanted, has_names)

    def codes(self, run: Run, dictionary: Table) -> NamedCodes | None:
        """An itemset needs an item of each included column, so each has a list of its own."""
        if not (self.include or self.exclude):
            return None
        include = self.include
        lists = {
            "included": Choice(include.argument, include.items, (), include.columns),
            "excluded": self.exclude,
        }
        for at, group in enumerate(include.groups, 1):
            nothing = NamedItems((), include.items.item_type)
            lists[f"one_of_{at}"] = Choice(include.argument, nothing, (group,), include.columns)
        codes = codes_of(run, dictionary, lists)
        if self.has_names and not codes.all_known:
            run.note(
                f"Give {option('include')} and {option('exclude')} items' ids, not their names."
            )
        return codes


def codes_of(run: Run, dictionary: Table, lists: Mapping[str, Choice]) -> NamedCodes:
    matches = {
        name: choice.items.among(run, dictionary, "value")
        for name, choice in lists.items()
        if choice.items
    }
    unknown = [_note_unknown(run, lists[name], matches[name], dictionary) for name in matches]
    table = run.step(
        "itemsets/constraints/wanted", dictionary=dictionary, lists=lists, matches=matches
    )
    return NamedCodes(table, all_known=not any(unknown))


def _note_unknown(run: Run, choice: Choice, matches: Table, dictionary: Table) -> bool:
    """Whether there was an item to note."""
    unknown = unknown_items(run, matches, dictionary, "value")
    if not unknown:
        return False
    columns = [column for name in unknown if (column := choice.columns.spelling(name))]
    misspelt = [name for name in unknown if not choice.columns.spelling(name)]
    advice = did_you_mean([item for name in misspelt for item in unknown[name]])
    if columns:
        way = either(
            f'sqlmine.Column("{columns[0]}")', f'--{choice.argument}-column "{columns[0]}"'
        )
        advice += f" For the items of a whole column, pass {way}."
    run.note(f"The data has no item {quoted_list(unknown)}.{advice}")
    return True
