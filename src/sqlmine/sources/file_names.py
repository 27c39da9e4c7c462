"""What a file's name says about it. The patterns mean the same to Python and to both engines."""

import os
from contextlib import suppress
from pathlib import Path

from sqlmine.wording import either

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_KINDS = {
    "parquet": (".parquet", ".pq", ".parq"),
    "json": (".json", ".jsonl", ".ndjson"),
    "text": (".csv", ".tsv", ".txt", ".dat", ".data", *_WORKBOOKS),
}
_COMPRESSIONS = {".gz": "gzip", ".zst": "zstd"}
_DATABASES = (".duckdb", ".db", ".ddb")
_ARCHIVES = (".zstd", ".bz2", ".xz", ".lz4", ".snappy", ".zip", ".7z", ".tar", ".tgz")

HIDDEN = r"(^|/)([._]|~\$)[^/=]*(/|$)"
"""By the custom of Hive and Spark, names that start with "." or "_" are not data. Nor is the "~$"
file that Excel keeps beside an open workbook."""
HIDDEN_FROM_GLOBS = r"(^|/)((\.|~\$)[^/=]*(/|$)|_(temporary|delta_log|spark_metadata)/|_[^/.]*$)"
"""A glob such as `*/*.csv` asks for `_old/_extra.csv` too, but not for an engine's own folders."""

_PAPERS = "read_?me|licen[cs]e|copying|changelog|(md5|sha[0-9]*|check)sums?"
_PAPERS_WITHOUT_ENDING = (
    "notice|authors|citation|changes|version|manifest|makefile|dockerfile|success|done|"
    "licen[cs]e-[^/.]*"
)
_NEVER_ROWS = (
    "md|rst|pdf|docx?|rtf|html?|png|jpe?g|gif|svg|names|cff|bib|crc|md5|sha[0-9]*|sig|asc|dvc|"
    "py|pyc|ipynb|r|sh|bat|sql|ya?ml|toml|ini|cfg|lock|success|done"
)
NOT_DATA = (
    rf"(?i:(^|/)(({_PAPERS})(\.txt)?|{_PAPERS_WITHOUT_ENDING}|thumbs\.db)$|\.({_NEVER_ROWS})$)"
)
"""What lies beside data and surely is none. Any other file is read or refused."""


def kind_of(name: str) -> str | None:
    plain = name.lower().removesuffix(".gz").removesuffix(".zst")
    return next((kind for kind, endings in _KINDS.items() if plain.endswith(endings)), None)


def why_unreadable(name: str) -> str | None:
    as_database, query = (
        either("open it as con=", "give it as --db"),
        either("a sqlmine.Query", "--query"),
    )
    causes = {
        _DATABASES: f"is a database; {as_database} and name one of its tables",
        _ARCHIVES: f"is packed in another way than .gz or .zst; unpack it, or read it with {query}",
    }
    ending = Path(name).suffix.lower()
    return next((f"{name} {why}." for endings, why in causes.items() if ending in endings), None)


def kind_of_file(path: Path) -> str | None:
    """A Parquet file says what it is at both ends, whatever its name."""
    kind = kind_of(path.name)
    if kind != "parquet" and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            start = file.read(4)
            file.seek(-4, os.SEEK_END)
            if start == file.read() == b"PAR1":
                return "parquet"
    return kind


def compression_of(path: Path) -> str | None:
    return _COMPRESSIONS.get(path.suffix.lower())


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in _WORKBOOKS


def looks_like_path(name: str) -> bool:
    return "/" in name or "\\" in name or kind_of(name) is not None
