"""The separator and the header of a delimited file, read from its first lines."""

import csv
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from threading import Lock

from sqlmine.errors import Error
from sqlmine.sources.file_names import is_workbook
from sqlmine.sources.names import folded
from sqlmine.sources.text.file import LONGEST_ROW, TextFile, TextOptions
from sqlmine.wording import option

SEPARATORS = ",;\t|"
# The csv module has one limit on a cell's size for the whole process.
_CELL_LIMIT = Lock()


@dataclass(frozen=True)
class CsvFormat:
    """How one file is divided into columns."""

    separator: str
    skip: int
    """Lines above the header, or above the first row where there is no header."""
    names: list[str]
    """One for each field; empty for a field under no header."""
    sample: list[list[str]]
    """The first rows of data."""
    quotes_text: bool
    """All text is in quotes, as R writes it, so a bare NA is no text."""

    @classmethod
    def of(cls, file: TextFile, options: TextOptions) -> "CsvFormat":
        skip = options.skip
        while skip < len(file.head) and _is_filler(file.head[skip]):
            skip += 1
        lines = file.head[skip:]
        if not lines:
            raise Error(f"{file.path.name} is empty.")
        separator = _separator(file, lines, options.list_column)
        first, *rest = _rows(file, lines, separator) or [[]]
        if not options.as_is:
            _refuse_title(file, [first, *rest], skip)
        quotes_text = options.missing != () and _quotes_all_text(lines)
        if not options.header:
            names = [f"column{at}" for at in range(len(first))]
            return cls(separator, skip, names, [first, *rest], quotes_text)
        if not options.as_is:
            _refuse_data_as_header(file, first, rest)
        repeats = Counter(folded(name) for name in first if name)
        if repeated := [name for name in first if repeats[folded(name)] > 1]:
            raise Error(
                f'{file.path.name} has two columns named "{repeated[0]}"; rename one, or pass '
                f"{option('header', False)} if the first line is data."
            )
        if len(rest) > 1 and all(len(row) == len(first) + 1 and row[-1] for row in rest):
            raise Error(
                f"The rows of {file.path.name} have more fields than the header. If each starts "
                f"with its name, as R writes it, put {separator!r} at the start of the header; "
                "if a value contains the separator, quote it."
            )
        return cls(separator, skip, first, rest, quotes_text)

    @property
    def is_ragged(self) -> bool:
        """Whether the first rows differ in length. The very last may be a footer."""
        named = max(at for at, name in enumerate(self.names, 1) if name)
        return any(len(row) < named or any(row[len(self.names) :]) for row in self.sample[:-1])


def likelier_separator(texts: list[str], sep: str, others: str) -> str | None:
    """Another separator that most of these lists of items hold, while few hold `sep`."""
    texts = [text.strip() for text in texts if text.strip()]
    divided = sum(sep in text for text in texts)
    for other in others.replace(sep, ""):
        holding = sum(other in text for text in texts)
        # Item names hold spaces, so a space is suspect only where sep never occurs.
        rarely = divided == 0 if other == " " else divided * 4 < holding
        if rarely and holding * 2 >= len(texts) > 0:
            return other
    return None


def _separator(file: TextFile, lines: list[str], list_column: str | None) -> str:
    if is_workbook(file.path):
        return ","
    if list_column and folded(lines[0].strip().strip('"')) == folded(list_column):
        return min(SEPARATORS, key="".join(lines).count)
    return max(SEPARATORS, key=lambda each: _regularity(_rows(file, lines, each)))


def _quotes_all_text(lines: list[str]) -> bool:
    pieces = "".join(lines).split('"')
    words = re.findall(r"\b[^\W\d]\w*", " ".join(pieces[::2]))
    return len(pieces) > 1 and {"NA", "NaN", "Inf", "TRUE", "FALSE"}.issuperset(words)


def _is_filler(line: str) -> bool:
    """Blank, bare separators, or the `sep=;` line that Excel understands."""
    return re.fullmatch(rf'[\s"{SEPARATORS}]*|sep=.\s*', line) is not None


def _rows(file: TextFile, lines: list[str], separator: str) -> list[list[str]]:
    with _CELL_LIMIT:
        usual = csv.field_size_limit(max(LONGEST_ROW, csv.field_size_limit()))
        try:
            rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        except csv.Error:
            raise Error(
                f"{file.path.name} has a cell of over {LONGEST_ROW // 10**6} MB or a quote that "
                "is never closed, or is not CSV."
            ) from None
        finally:
            csv.field_size_limit(usual)
    tidied = ([unicodedata.normalize("NFC", cell).strip() for cell in row] for row in rows)
    return [row for row in tidied if any(row)]


def _regularity(rows: list[list[str]]) -> tuple[bool, int, int]:
    """The right separator cuts the header and most rows into the same number of fields."""
    width, agreeing = Counter(map(len, rows)).most_common(1)[0] if rows else (1, 0)
    if width == 1:
        return (False, 0, 0)
    return (len(rows[0]) == width, agreeing, width)


def _refuse_title(file: TextFile, rows: list[list[str]], skip: int) -> None:
    filled = [sum(map(bool, row)) for row in rows]
    usual = Counter(filled[1:]).most_common(1)[0][0] if len(rows) > 1 else 0
    if filled[0] == 1 and usual > 1 and rows[0][0]:
        raise Error(
            f'Line {skip + 1} of {file.path.name} ("{rows[0][0][:60]}") looks like a title: '
            f"the rows below have more fields; set {option('skip')} to the number of lines above "
            f"the header, or pass {option('as_is', True)} if it is the header."
        )


def _refuse_data_as_header(file: TextFile, header: list[str], rows: list[list[str]]) -> None:
    seen = {(at, cell) for row in rows if row != header for at, cell in enumerate(row)}
    recurring = sum(1 for at, name in enumerate(header) if name and (at, name) in seen)
    if recurring * 2 >= len(header):
        raise Error(
            f"The first line of {file.path.name} looks like data, not a header; pass "
            f"{option('header', False)} (the columns are then column0, column1 and so on), or "
            f"{option('as_is', True)} if it is the header."
        )
