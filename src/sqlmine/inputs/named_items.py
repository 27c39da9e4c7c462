"""Items that a user names in an argument, to be found among items of any type."""

from dataclasses import dataclass

from sqlmine.arguments import one_or_many
from sqlmine.errors import Error
from sqlmine.inputs.opened import is_integer, is_number


@dataclass(frozen=True)
class NamedItems:
    texts: tuple[str, ...]
    cast_to: str | None
    """Items are compared as text, unless their type spells one value in several ways."""

    @classmethod
    def of(cls, name: str, values: object, item_type: str) -> "NamedItems":
        named = one_or_many(values)
        if None in named:
            raise Error(f"{name} names None, which is never an item.")
        spelt_freely = (is_number(item_type) and not is_integer(item_type)) or (
            item_type in ("BOOLEAN", "UUID", "DATE") or item_type.startswith("TIME")
        )
        return cls(tuple(dict.fromkeys(map(str, named))), item_type if spelt_freely else None)

    def __bool__(self) -> bool:
        return bool(self.texts)
