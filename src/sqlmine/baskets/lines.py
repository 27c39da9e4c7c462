"""A text file with one basket a line."""

from dataclasses import dataclass

from sqlmine.baskets.entries import Entries, Roles
from sqlmine.baskets.misread_lines import misreading
from sqlmine.baskets.shapes import note_split_items, one_basket_a_row
from sqlmine.baskets.split_lines import OTHER_SEPARATORS, UNDIVIDED, other_separator, split_lines
from sqlmine.baskets.written_lists import are_written_lists, text_items
from sqlmine.engine import Relation, Run
from sqlmine.errors import Error
from sqlmine.sources.opened import Opened, Scan
from sqlmine.sources.source import Source
from sqlmine.sources.text.file import TextFile, TextOptions
from sqlmine.wording import either, option


@dataclass(frozen=True)
class Lines:
    sep: str | None
    skip_fields: int = 0

    def entries(self, run: Run, source: Source, roles: Roles) -> Entries:
        files = source.text_files(run)
        sep = self.sep or _likely_separator(files[0], source.text)
        return _DividedLines(sep, self.skip_fields).entries(run, source, roles, files)


def _likely_separator(file: TextFile, options: TextOptions) -> str:
    """Never a space, which may as well be within one item."""
    head = file.head[options.skip :]
    other = None if options.as_is or are_written_lists(head) else other_separator(head, ",")
    return "," if other is None or other == " " else other


@dataclass(frozen=True)
class _DividedLines:
    sep: str
    skip_fields: int

    def entries(self, run: Run, source: Source, roles: Roles, files: list[TextFile]) -> Entries:
        options = source.text
        if not options.as_is and are_written_lists(files[0].head[options.skip :]):
            self._refuse_misreading(run, source, files[0])
            return self._of_written_lists(run, source, roles, files)
        lines = split_lines(run, files, self.sep, options.skip)
        if not options.as_is:
            self._refuse_other_shapes(run, source, files, lines)
        if source.where or options.missing or self.skip_fields:
            lists = run.subquery("baskets/lines/lists", lines=lines, shape=self)
            opened = _opened(run, source, lists, "VARCHAR[]")
            rows = opened.select({"items": "items"})
            entries = one_basket_a_row(run, opened, roles, rows, "items", "VARCHAR")
        else:  # text is quicker to store, and to split in each scan, than lists are
            stored = run.step("baskets/lines/numbered_lines", lines=lines)
            sql = run.sql.fragment("baskets/lines/line_entries", lines=stored)
            opened = _opened(run, source, stored, "VARCHAR")
            entries = roles.entries(opened, sql, "VARCHAR", one_row_each=True)
            if not run.peek("baskets/lines/any_word", lines=stored):
                return entries
        note_split_items(run, entries, "items", options)
        return entries

    def _of_written_lists(
        self, run: Run, source: Source, roles: Roles, files: list[TextFile]
    ) -> Entries:
        lines = split_lines(run, files, UNDIVIDED, source.text.skip)
        texts = run.subquery("baskets/lines/texts", lines=lines)
        opened = _opened(run, source, texts, "VARCHAR")
        rows = opened.select({"items": "items"})
        items = text_items(run, rows, f"A line of {opened.label}", self.sep, source.text)
        entries = one_basket_a_row(run, opened, roles, rows, items, "VARCHAR")
        note_split_items(run, entries, "items", source.text)
        return entries

    def _refuse_other_shapes(
        self, run: Run, source: Source, files: list[TextFile], lines: Relation
    ) -> None:
        for file in files:
            if other := other_separator(file.head[source.text.skip :], self.sep):
                raise Error(
                    f"The lines of {file.path.name} look divided by {other!r}, not {self.sep!r}; "
                    f"pass {either('sep=', '--sep ')}{other!r}, or {option('as_is', True)} "
                    f"if {self.sep!r} is right."
                )
        self._refuse_misreading(run, source, files[0])
        if not run.engine.executes:  # the script may meet another file
            others = OTHER_SEPARATORS.replace(self.sep, "")
            run.check("baskets/lines/wrong_separator", lines=lines, sep=self.sep, others=others)

    def _refuse_misreading(self, run: Run, source: Source, file: TextFile) -> None:
        if found := misreading(run, source, file, self.sep, self.skip_fields):
            raise Error(
                f"{found.cause}; read it with {found.way}. If every field of every line is an "
                f"item, pass {option('as_is', True)}."
            )


def _opened(run: Run, source: Source, rows: Relation, held: str) -> Opened:
    scan = Scan(f"{rows} as lines")
    opened = Opened(run, str(source.target), scan, {"items": held}, source.where)
    opened.missing = source.text.missing
    return opened
