"""A result as one web page that needs nothing else.

The table, the pictures and the SQL each have a limit in bytes, which keeps the page under 10 MB.
"""

import hashlib
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from os import PathLike
from typing import Any

import jinja2

from sqlmine.arguments import whole_number
from sqlmine.engine.scratch import replacing
from sqlmine.errors import plural
from sqlmine.report.columns import main_measures
from sqlmine.report.findings import findings_of
from sqlmine.report.gallery import Gallery
from sqlmine.report.needs import require_html
from sqlmine.report.numbered import Numbered
from sqlmine.report.sentences import cut
from sqlmine.report.table import Table
from sqlmine.report.workings import Workings
from sqlmine.results.outputs import safe_document
from sqlmine.results.result import REPORT_ROWS, Result, contents_of
from sqlmine.text import printable

_PLAIN_ROWS, _PLAIN_BYTES = 200, 300_000
"""Of the table that a page without JavaScript shows."""
_MOST_NOTES, _NOTE_LETTERS, _TITLE_LETTERS = 30, 1_000, 300


def report(
    result: Result,
    path: str | PathLike[str],
    title: str | None = None,
    rows: int = REPORT_ROWS,
    *,
    settings: Mapping[str, object] | None = None,
    calls: Sequence[str] = (),
) -> None:
    """With `settings` and `calls`, the command line says in its own words what was asked."""
    require_html(path)
    rows, contents = whole_number("rows", rows), contents_of(result)
    sources = list(dict.fromkeys(file.name for file in contents.trace.files))
    if settings is None:
        settings = ({"source": sources} if sources else {}) | result.settings
    with replacing(safe_document(contents.trace, path)) as draft:
        page = _page(result, title, rows, sources, Workings.of(result, settings, calls))
        draft.write_text(page, encoding="utf-8", newline="")


def _page(
    result: Result, title: str | None, rows: int, sources: Sequence[str], workings: Workings
) -> str:
    contents = contents_of(result)
    with contents.run() as run:
        numbered = Numbered(run, result, is_stored=bool(main_measures(result)))
        findings = findings_of(numbered)
        gallery = Gallery.of(numbered, findings.distinct)
        table = Table.of(numbered, rows, findings.numbers, [*findings.distinct, *gallery.numbers])
    if not contents.sorted_by:
        table.opening = findings.distinct
    pictures = list(gallery.inline(lambda row: f"#?row={row}" if row in table.rows else None))
    templates = jinja2.Environment(
        loader=jinja2.FunctionLoader(_asset),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(plural=plural, contents=contents, table=table)
    script = _asset("table.js") + _asset("page.js")
    return templates.get_template("page.html").render(
        title=cut(printable(findings.title if title is None else title), _TITLE_LETTERS),
        sources=cut(printable(", ".join(sources)), _TITLE_LETTERS) if len(sources) < 4 else "",
        total=len(result),
        findings=findings,
        notes=[cut(note, _NOTE_LETTERS) for note in result.notes[:_MOST_NOTES]],
        more_notes=len(result.notes) - _MOST_NOTES,
        plain_rows=list(_plain_rows(table, templates.get_template("row.html"))),
        pictures=pictures,
        absent=gallery.absent,
        workings=workings,
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=_asset("page.css"),
    )


def _plain_rows(table: Table, row: jinja2.Template) -> Iterator[Any]:
    room = _PLAIN_BYTES
    for number in table.order[:_PLAIN_ROWS]:
        line = row.render(cells=zip(table.columns, table.rows[number], strict=True))
        if (room := room - len(line.encode())) < 0:
            return
        yield line


def _asset(name: str) -> str:
    return files("sqlmine.report").joinpath(name).read_text(encoding="utf-8")
