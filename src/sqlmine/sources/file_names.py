"""What a file's name says about it. The patterns mean the same to Python and to both engines."""

from pathlib import Path

_KINDS = {
    "parquet": (".parquet", ".pq", ".parq"),
    "json": (".json", ".jsonl", ".ndjson"),
    "text": (".csv", ".tsv", ".txt", ".dat", ".data"),
}
_OTHER_FORMATS = {
    (".xlsx", ".xls", ".ods"): "is a spreadsheet; save it as CSV first",
    (".duckdb", ".db", ".ddb"): "is a database; open it as con= and name one of its tables",
    (".zst", ".zstd", ".bz2", ".xz", ".lz4", ".snappy", ".zip", ".7z", ".tar", ".tgz"): (
        "is packed in another way than gzip; unpack it, or read it with a sqlmine.Query"
    ),
}

HIDDEN = r"(^|/)[._][^/=]*(/|$)"
"""By the custom of Hive and Spark, names that start with "." or "_" are not data."""
HIDDEN_FROM_GLOBS = r"(^|/)(\.[^/=]*(/|$)|_[^/=]*/|_[^/.]*$)"
"""The same, but for a file such as `_extra.csv`, which `*.csv` asks for."""

_PAPERS = (
    "read_?me|licen[cs]e|copying|notice|authors|citation|changelog|changes|version|manifest|"
    "makefile|dockerfile|success|done|(md5|sha[0-9]*|check)sums?"
)
_NEVER_ROWS = (
    "md|rst|pdf|docx?|rtf|html?|png|jpe?g|gif|svg|names|cff|bib|crc|md5|sha[0-9]*|sig|asc|dvc|"
    "py|pyc|ipynb|r|sh|bat|sql|ya?ml|toml|ini|cfg|lock|log|success|done"
)
NOT_DATA = rf"(?i:(^|/)(({_PAPERS})(\.txt)?|licen[cs]e-[^/.]*|thumbs\.db)$|\.({_NEVER_ROWS})$)"
"""What lies beside data and surely is none. Any other file is read or refused."""


def kind_of(name: str) -> str | None:
    plain = name.lower().removesuffix(".gz")
    return next((kind for kind, endings in _KINDS.items() if plain.endswith(endings)), None)


def why_unreadable(name: str) -> str | None:
    return next(
        (f"{name} {why}." for ends, why in _OTHER_FORMATS.items() if name.lower().endswith(ends)),
        None,
    )


def is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def looks_like_path(name: str) -> bool:
    return "/" in name or "\\" in name or kind_of(name) is not None
