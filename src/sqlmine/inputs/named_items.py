"""Items that a user names in an argument, to be found among items of any type."""

from dataclasses import dataclass

from sqlmine.arguments import one_or_many
from sqlmine.errors import Error
from sqlmine.inputs.meeting import Meeting


@dataclass(frozen=True)
class NamedItems:
    texts: tuple[str, ...]
    meet: Meeting

    @classmethod
    def of(cls, name: str, values: object, item_type: str) -> "NamedItems":
        named = one_or_many(values)
        if any(value is None for value in named):
            raise Error(f"{name} names None, which is never an item.")
        texts = (
            str(value).removesuffix(".0") if isinstance(value, float) else str(value)
            for value in named
        )
        return cls(tuple(dict.fromkeys(texts)), Meeting.of(name, "VARCHAR", item_type))

    def __bool__(self) -> bool:
        return bool(self.texts)
