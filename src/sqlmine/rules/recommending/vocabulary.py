"""Finding the values that a caller names among known ones, as a rule without a statement."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sqlmine.baskets.named_items import NamedItems, flat_items
from sqlmine.engine import Engine, Relation, Run
from sqlmine.sources.same_values import Values, match
from sqlmine.sources.types import is_integer, is_label

_REMEMBERED = 1024
_INTEGER = re.compile(r"0|-?[1-9][0-9]*")
_TIME = re.compile(r"[0-9]{4}[-/][0-9]{1,2}[-/][0-9]")


class Vocabulary:
    """The texts of one column. `same_values` decides wherever a spelling may differ."""

    def __init__(
        self,
        engine: Engine,
        texts: Iterable[str],
        source: tuple[Relation, str, str],
        apart: Sequence[str] | None = (),
    ) -> None:
        """`source` is the rows, the column and the type that `texts` are from."""
        self._texts = frozenset(texts)
        self._skeletons = frozenset(map(_skeleton, self._texts))
        self._type = source[2]
        by_scope = None if apart is None else {"": apart} if apart else {}

        @lru_cache(_REMEMBERED)
        def respelt(text: str) -> str | None:
            with Run(engine) as run:
                known = replace(Values.of(run, *source), apart=by_scope)
                seen = Values(run.sql.fragment("sources/values/of_names", texts=[text]))
                matches = match(run, "The values", seen, known)
                found = run.peek("rules/recommending/known_text", matches=matches)
            return found[0][0] if found else None

        self._respelt = respelt

    def texts_of(self, name: str, values: list[Any]) -> tuple[str, ...]:
        return NamedItems.of(name, flat_items(name, values), self._type).texts

    def find(self, text: str) -> str | None:
        if text in self._texts:
            return text
        return self._respelt(text) if self._may_be_respelt(text) else None

    def _may_be_respelt(self, text: str) -> bool:
        if is_integer(self._type):
            return not _INTEGER.fullmatch(text)
        if is_label(self._type):
            return _skeleton(text) in self._skeletons or bool(_TIME.search(text))
        return True


def _skeleton(text: str) -> str:
    """Equal, at least, for any two texts other than times that have one plain spelling."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return re.sub(r"\W", "", re.sub(r"\.[0-9]*", "", letters))
