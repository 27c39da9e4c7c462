"""Text that holds several items: divided by a separator, or written as a list.

DuckDB's cast to a list is not used. It makes `u00e9` of JSON's `\\u00e9`, one item of
`[baker's, miller's]` and an item of `None`, and Spark has no such cast.
"""

import re
from dataclasses import dataclass

from sqlmine.engine import Relation, Run
from sqlmine.sources.text.file import TextOptions
from sqlmine.sources.text.header import SEPARATORS, likelier_separator
from sqlmine.wording import option

_CALL = r"(?:(?:frozenset|set|c)\()"
_PANDAS_ARRAY = r"<\w+Array>\s*\["
_EMPTY_IN_R = r"(?:character|integer)\(0"
_ESCAPE = r"""\\(?:[\\'"/bfnrt]|x[0-9a-f]{2}|u[0-9a-fA-F]{4})"""
_QUOTED = "|".join(rf"{quote}[^{quote}\\]*(?:{_ESCAPE}[^{quote}\\]*)*{quote}" for quote in "'\"")

LOOKS_LIKE_A_LIST = (
    rf"(?s)\s*(?:{_CALL}?(?:\[.*\]|\{{.*\}})\)?"  # in brackets
    rf"""|(?:{_CALL}?[\[{{(]|{_CALL})\s*(?:u?['"]|np\.).*"""  # or it starts as one of texts does
    rf"|{_PANDAS_ARRAY}.*|{_EMPTY_IN_R}\)"
    r"|\[[^\]]*|\{[^}]*"  # or its bracket is never closed
    rf"|(?:\(|{_CALL})(?:[^()]*,[^()]*)?\))\s*"  # or it is a tuple without quotes
)


@dataclass(frozen=True)
class _Patterns:
    """They mean the same to both engines."""

    element: str
    """One element, in one of three groups, and what divides it from the next."""
    looks: str = LOOKS_LIKE_A_LIST
    inside: str = (
        rf"(?s)^\s*(?:{_CALL}?[\[{{]|{_CALL}|\(|{_PANDAS_ARRAY}|{_EMPTY_IN_R})(.*?)"
        r"(?:[\]}]\)?|\)|\]\s+Length: \d+, dtype: \S+)\s*$"
    )
    spaced_numbers: str = r"\s*\[\s*-?[0-9][0-9.]*(?:\s+-?[0-9][0-9.]*)+\s*\]\s*"
    """As NumPy prints them, without commas."""

    @classmethod
    def of(cls, sep: str | None) -> "_Patterns":
        end = "," if sep in (None, ",") else f"(?:,|{re.escape(sep or '')})"
        bare = r"""(?:[^\s'"\[\]{}(,.]|\.\w|\([^'",]*\))[^"\[\]{},]*?"""
        # NumPy writes np.str_('tea'), and puts only spaces between the elements of an array.
        closed = rf"""np\.\w+\(({_QUOTED}|[^()'"]*)\)|u?({_QUOTED})"""
        return cls(rf"\s*(?:(?:{closed})(?:\s*{end}|\s)|({bare})\s*{end}|,)")


def is_written_list(text: str) -> bool:
    return re.fullmatch(LOOKS_LIKE_A_LIST, text) is not None


def are_written_lists(texts: list[str]) -> bool:
    """Whether most of the first few are."""
    first = [text for text in texts[:50] if text.strip()]
    return 2 * sum(map(is_written_list, first)) > len(first)


def first_texts(run: Run, rows: Relation, column: str) -> list[str]:
    return [text for (text,) in run.peek("baskets/shapes/first_cells", rows=rows, column=column)]


def text_items(run: Run, rows: Relation, label: str, sep: str | None, options: TextOptions) -> str:
    """An expression for the list of items in the text `items`."""
    written = None if options.as_is and sep else _patterns_needed(run, rows, label, sep)
    return run.sql.fragment(
        "baskets/shapes/text_items", sep=sep, written=written, missing=options.missing
    )


def _patterns_needed(run: Run, rows: Relation, label: str, sep: str | None) -> _Patterns | None:
    """None if `sep` divides every text."""
    written = _Patterns.of(sep)
    if not sep or run.fetch("baskets/shapes/has_lists", rows=rows, written=written) != [(False,)]:
        run.check("baskets/shapes/not_a_list", rows=rows, label=label, sep=sep, written=written)
        return written
    if other := likelier_separator(first_texts(run, rows, "items"), sep, SEPARATORS):
        run.note(f"{label} looks divided by {other!r}, not {sep!r}; check {option('sep')}.")
    return None
