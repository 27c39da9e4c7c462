"""Finding the files behind a path, a glob or a folder."""

import glob
from dataclasses import dataclass
from pathlib import Path

from sqlmine.errors import Error, suggestion

_KINDS = {
    "parquet": (".parquet", ".pq", ".parq"),
    "json": (".json", ".jsonl", ".ndjson"),
    "text": (".csv", ".tsv", ".txt", ".dat", ".data"),
}


@dataclass(frozen=True)
class Files:
    kind: str
    paths: list[Path]
    """Empty for a URL, which only the engine can list."""
    patterns: list[str]
    """The same files as globs, so that a script run later also finds later files."""
    location: str
    """The file, glob or folder as one string, for an engine that lists folders itself."""


def looks_like_path(name: str) -> bool:
    return "/" in name or "\\" in name or _kind(name) is not None


def find_files(name: str, *, listed: bool = True) -> Files | None:
    """Unless they can be `listed` from here, the files are taken to exist."""
    if not listed or ("://" in name and _kind(name) != "text"):
        pattern = name if _kind(name) else f"{name.rstrip('/')}/**/*.parquet"
        return Files(_kind(name) or "parquet", [], [pattern], name)
    path = Path(name).expanduser().absolute()
    if path.is_dir():
        return _in_folder(path)
    if path.is_file():
        return _of_one_kind(name, [path], [glob.escape(str(path))])
    paths = sorted(Path(found) for found in glob.glob(str(path), recursive=True))  # noqa: PTH207
    paths = [found for found in paths if found.is_file()]
    return _of_one_kind(name, paths, [str(path)]) if paths else None


def no_such_file(name: str) -> Error:
    path = Path(name).expanduser()
    if not path.parent.is_dir() or glob.escape(name) != name:
        return Error(f'No file matches "{name}"; check the path.')
    neighbours = [other.name for other in path.parent.iterdir() if _kind(other.name)]
    return Error(f'No file "{name}". {suggestion(path.name, neighbours, "data files there")}')


def is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _in_folder(folder: Path) -> Files:
    found = [path for path in sorted(folder.rglob("*")) if path.is_file() and _kind(path.name)]
    # By the custom of Hive and Spark, names that start with "." or "_" are not data.
    paths = [
        path
        for path in found
        if not any(part[0] in "._" and "=" not in part for part in path.relative_to(folder).parts)
    ]
    if not paths:
        raise Error(f"The folder {folder} holds no Parquet, CSV or JSON files.")
    if len(paths) < len(found):
        patterns = [glob.escape(str(path)) for path in paths]
    else:
        endings = {"".join(path.suffixes[-1 - is_gzip(path) :]) for path in paths}
        patterns = [f"{glob.escape(str(folder))}/**/*{ending}" for ending in sorted(endings)]
    return _of_one_kind(str(folder), paths, patterns)


def _of_one_kind(name: str, paths: list[Path], patterns: list[str]) -> Files:
    if spreadsheets := [path for path in paths if path.suffix.lower() in (".xlsx", ".xls", ".ods")]:
        raise Error(f"{spreadsheets[0].name} is a spreadsheet; save it as CSV first.")
    if databases := [path for path in paths if path.suffix.lower() in (".duckdb", ".db", ".ddb")]:
        raise Error(
            f"{databases[0].name} is a database; open it as con= and name one of its tables."
        )
    kinds = sorted({_kind(path.name) or "text" for path in paths})
    if len(kinds) > 1:
        raise Error(f"{name} mixes {' and '.join(kinds)} files; pick one kind with a glob.")
    return Files(kinds[0], paths, patterns, str(Path(name).expanduser().absolute()))


def _kind(name: str) -> str | None:
    plain = name.lower().removesuffix(".gz")
    return next((kind for kind, endings in _KINDS.items() if plain.endswith(endings)), None)
