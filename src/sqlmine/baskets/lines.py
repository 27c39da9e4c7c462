"""A text file with one basket a line."""

import re
from dataclasses import dataclass

from sqlmine.baskets.entries import Entries, Roles
from sqlmine.baskets.shapes import one_basket_a_row
from sqlmine.engine import Run
from sqlmine.errors import Error
from sqlmine.sources.opened import Opened, Scan
from sqlmine.sources.source import Source
from sqlmine.sources.text.checks import note_case_variants
from sqlmine.sources.text.file import TextFile
from sqlmine.sources.text.header import SEPARATORS, likelier_separator
from sqlmine.wording import either, option

_OTHER_SEPARATORS = SEPARATORS + " "


@dataclass(frozen=True)
class Lines:
    sep: str

    def entries(self, run: Run, source: Source, roles: Roles) -> Entries:
        files, options = source.text_files(run), source.text
        if not options.as_is:
            for file in files:
                self._refuse_wrong_separator(file)
        lines = run.sql.fragment(
            "text_lines",
            files=[file.reading() for file in files],
            skip=options.skip,
            sep=self.sep,
            escaped_sep=re.escape(self.sep),
        )
        opened = Opened(run, str(source.target), Scan(lines), {"items": "VARCHAR[]"}, source.where)
        rows = opened.select({"items": "items"})
        if not (options.as_is or run.engine.executes):  # the script may meet another file
            others = _OTHER_SEPARATORS.replace(self.sep, "")
            run.check("baskets/wrong_separator", rows=rows, sep=self.sep, others=others)
        entries = one_basket_a_row(run, opened, roles, rows, "items", "VARCHAR")
        if not options.as_is:
            note_case_variants(run, entries.rows, {"items": "item"})
        return entries

    def _refuse_wrong_separator(self, file: TextFile) -> None:
        if other := likelier_separator(file.head, self.sep, _OTHER_SEPARATORS):
            raise Error(
                f"The lines of {file.path.name} look divided by {other!r}, not {self.sep!r}; "
                f"pass {either('sep=', '--sep ')}{other!r}, or {option('as_is', True)} "
                f"if {self.sep!r} is right."
            )
