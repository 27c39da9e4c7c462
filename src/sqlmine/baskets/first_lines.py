"""What the first lines of a text file show about it."""

import re
from dataclasses import dataclass
from itertools import count

from sqlmine.baskets.contents import ENOUGH_ROWS, FIGURE
from sqlmine.baskets.split_lines import split_lines
from sqlmine.engine import Run
from sqlmine.sources.text.file import TextFile

_FIRST_LINES = 300
_CODE = r"[A-Za-z]{0,12}[-_# ]?[0-9][-0-9]*|[0-9a-fA-F-]{32,36}"
_NAME_OF_A_COLUMN = re.compile(
    r"(?i)(item|product|slot|col|column|unnamed|transaction|basket|order|invoice|receipt|customer)"
    r"(s|\(s\))?[\W_]*(id|no|name|list)?|t?id"
)


@dataclass(frozen=True)
class FirstLines:
    """The top line, and counts for those below it. A line's first field is its lead, and
    `items` and `cells` are of its other fields."""

    top_place: int
    top: list[str]
    last_remark: int
    """The place of the last line that starts with @, % or #; 0 if there is none."""
    first_plain: int
    quoted: int
    """The lines of one field that holds the separator."""
    lines: int
    is_top_apart: bool
    """The only blank lines are those under the top line."""
    narrowest: int
    widest: int
    leads: int
    figure_leads: int
    code_leads: int
    count_leads: int
    leads_count_up: bool
    leads_in_top: int
    padded: int
    """The lines that have an empty field."""
    items: int
    cells: int
    repeated_cells: int
    cells_with_digits: int
    items_like_lead: int
    """Those that start with the top line's letter."""
    are_flags: bool
    items_in_top: int
    are_pointed: bool
    """The items are whole numbers, some written as 7.0."""

    @classmethod
    def of(
        cls, run: Run, file: TextFile, sep: str, skip: int, skip_fields: int
    ) -> "FirstLines | None":
        # SPMF names each item in a line of its own, and there may be thousands.
        names_items = all(line.startswith("@") for line in file.head[skip:][:_FIRST_LINES])
        found = run.peek(
            "baskets/lines/first_lines",
            lines=split_lines(run, [file], sep, skip, placed=True),
            sep=sep,
            skip_fields=skip_fields,
            first=None if names_items else _FIRST_LINES,
            figure=FIGURE,
            code=_CODE,
        )
        return cls(*found[0]) if found and found[0][1] else None

    @property
    def has_remarks(self) -> bool:
        """Marked lines come first and then never again, as they would if items were #tags."""
        return 0 < self.last_remark < self.first_plain

    @property
    def has_title(self) -> bool:
        is_alone = sum(map(bool, self.top)) == 1 and not (self.items_in_top or self.leads_in_top)
        return is_alone and self.lines > 2 and self.is_top_apart

    @property
    def has_header(self) -> bool:
        """The top line is unlike the rest, and it sounds like names or tops a table."""
        if self._has_pandas_header:
            return True
        tops_figures = self.figure_leads == self.lines > 2 and not re.fullmatch(FIGURE, self.top[0])
        if tops_figures and (self.is_rectangle or (self._has_words and not self.items_in_top)):
            return True
        if self.items_in_top or self.leads_in_top or not self.lines:
            return False
        names = [name for name in self.top if name]
        if 2 * sum(map(_sounds_like_a_column, self.top, count())) >= len(names) > 0:
            return True
        are_all_figures = all(re.fullmatch(FIGURE, name) for name in names) and not self._has_words
        tops_digits = 4 * self.cells_with_digits > self.cells and not re.search(
            r"\d", "".join(names)
        )
        repeats = self.repeated_cells >= 0.8 * self.cells > 0 and not are_all_figures
        return self.is_rectangle and self.lines > 2 and (repeats or tops_digits)

    @property
    def is_table_of_flags(self) -> bool:
        """R's header has no name for the first field."""
        is_table = self.narrowest == self.widest and self.widest - len(self.top) in (0, 1)
        return self.are_flags and is_table

    @property
    def has_floats_by_padding(self) -> bool:
        """pandas saves the number 7 as 7.0 in the columns that have blanks."""
        return self.are_pointed and self.is_rectangle and self.padded > 0

    @property
    def is_quoted(self) -> bool:
        return self.widest <= 1 == len(self.top) and 4 * self.quoted > self.lines

    @property
    def lead(self) -> str | None:
        """What every line starts with, if that is no item. Among numbers it takes more lines to tell."""
        repeats = 2 * self.repeated_cells > self.cells
        is_long = self.lines >= ENOUGH_ROWS and repeats
        if self.count_leads == self.lines and self.leads > 1 and (self._has_words or is_long):
            return "a count of its items"
        has_own_letter = repeats and not (self.figure_leads or self.items_like_lead)
        is_serial = is_long and (self.leads_count_up or self.leads > 2 * self.items)
        if self.code_leads == self.lines > 1 and re.fullmatch(_CODE, self.top[0]):
            if self.leads == self.lines and (self._has_words or has_own_letter or is_serial):
                return "an id"
            if self.is_rectangle and self.widest == 2 and self._has_words:
                return "the key of a basket"
        return "a number or a date" if self._has_figure_leads else None

    @property
    def is_rectangle(self) -> bool:
        return self.narrowest == self.widest == len(self.top)

    @property
    def _has_pandas_header(self) -> bool:
        """0, 1, 2 could also be a basket, among others of as many numbers."""
        counts_up = self.top == [str(at) for at in range(len(self.top))]
        is_unlike = 2 * self.figure_leads < self.lines or self.has_floats_by_padding
        return counts_up and self.is_rectangle and is_unlike

    @property
    def _has_words(self) -> bool:
        return 2 * self.cells_with_digits < self.cells

    @property
    def _has_figure_leads(self) -> bool:
        return self.figure_leads == self.lines > 1 and self._has_words


def id_before_colon(lines: list[str]) -> str | None:
    """The `T1:` of lines such as `T1: tea, jam`, as textbooks write them."""
    found = [re.fullmatch(rf"\s*((?:{_CODE})\s*:)[^:]*", line) for line in lines if line.strip()]
    ids = [each[1] for each in found if each]
    return ids[0] if len(set(ids)) == len(found) > 1 else None


def _sounds_like_a_column(name: str, place: int) -> bool:
    """`Item 3` is a column's name only at about the third place."""
    word = name.rstrip("0123456789")
    is_in_place = word == name or place - 3 <= int(name[len(word) :][-9:]) <= place + 1
    return is_in_place and _NAME_OF_A_COLUMN.fullmatch(word) is not None
