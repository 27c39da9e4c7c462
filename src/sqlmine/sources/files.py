"""Finding the files behind a path, a glob or a folder. Each is read, refused, or surely no data."""

import glob
import re
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from sqlmine.errors import Error, suggestion
from sqlmine.sources.file_names import (
    HIDDEN,
    HIDDEN_FROM_GLOBS,
    NOT_DATA,
    compression_of,
    is_workbook,
    kind_of,
    kind_of_file,
    why_unreadable,
)
from sqlmine.sources.folders import cannot_read, expand, fits_glob, name_below, sift, walk
from sqlmine.sources.table_formats import refuse_tables


@dataclass(frozen=True)
class Files:
    kind: str
    root: Path
    """The folder that was named, or the last one before a wildcard or a file's name."""
    paths: list[Path]
    wanted: str | None = None
    """What was asked for, as a glob from `root`; None for one file."""
    patterns: list[str] = field(default_factory=list)
    """Globs from `root` for just these files and later ones like them, if there are such globs."""
    skipped: str = HIDDEN
    """A regular expression for the paths from `root` that are not data."""
    left_out: list[str] = field(default_factory=list)
    """The paths from `root` that were skipped although they end as data files do."""
    is_remote = False

    @property
    def folder(self) -> str:
        return self.root.as_posix().rstrip("/")

    @property
    def is_folder(self) -> bool:
        return self.wanted == "**"

    @property
    def globs(self) -> list[str]:
        """What an engine is told to read."""
        return [
            self.whole_glob(pattern) for pattern in self.patterns or map(glob.escape, self.names)
        ]

    def whole_glob(self, pattern: str) -> str:
        return f"{glob.escape(self.folder)}/{pattern}"

    def only(self, path: Path) -> "Files":
        return Files(self.kind, path.parent, [path])

    @property
    def names(self) -> list[str]:
        return [name_below(path, self.root) for path in self.paths]

    def would_take_in(self, file: Path) -> bool:
        """Whether a later run would read a file of this name too, or stumble over it."""
        if self.wanted is None:
            return False
        file = file.parent.resolve() / file.name
        names = [
            name_below(folder / file.relative_to(real), self.root)
            for folder in self._searched(self.wanted)
            if file.is_relative_to(real := folder.resolve())
        ]
        wanted = self.wanted.split("/")
        return any(
            fits_glob(name.split("/"), wanted) and not re.search(self.skipped, name)
            for name in names
        )

    def _searched(self, wanted: str) -> list[Path]:
        """The folders that are searched, any of which may be a link to another place."""
        if self.is_folder:
            return walk(self.root)[1]
        parts = wanted.split("/")
        steps = ["/".join(parts[:depth]) + "/" for depth in range(1, len(parts) + 1)]
        return [
            self.root,
            *(Path(found) for step in steps for found in expand(self.whole_glob(step))),
        ]


def find_files(name: str, dialect: str) -> Files | None:
    path = Path(name).expanduser().absolute()
    if ups := [above for above in (path, *path.parents) if above.name == ".."]:
        path = ups[0].resolve() / path.relative_to(ups[0])  # as an engine will spell it
    if path.is_dir():
        return _in_folder(path, dialect)
    if path.exists():
        return Files(_one_kind(name, [path]), path.parent, [path])
    return _matching(name, path, dialect)


def no_such_file(name: str) -> Error:
    path = Path(name).expanduser()
    if not path.parent.is_dir() or glob.escape(name) != name:
        return Error(f'No file matches "{name}"; check the path.')
    neighbours = [other.name for other in path.parent.iterdir() if kind_of(other.name)]
    return Error(f'No file "{name}". {suggestion(path.name, neighbours, "data files there")}')


def _in_folder(root: Path, dialect: str) -> Files:
    found, _, loops = walk(root)
    rule = f"{HIDDEN}|{NOT_DATA}"
    paths, skipped, has_links = sift(root, found, loops, rule)
    refuse_tables(_folders(root, paths, has_links), dialect)
    if not any(map(kind_of_file, paths)):
        example = f", only others such as {paths[0].name}" if paths else ""
        raise Error(f"The folder {root} holds no Parquet, CSV or JSON files{example}.")
    for path in paths:
        if not kind_of_file(path):
            cause = why_unreadable(str(path)) or f"{path} may hold data, but has no known ending."
            raise Error(f"{cause} To leave it out, name the other files with a glob.")
    endings = tuple(
        sorted({"".join(path.suffixes[-1 - bool(compression_of(path)) :]) for path in paths})
    )
    alike = [path for path in found if path.name.endswith(endings)]
    is_exact = alike == paths and not has_links
    patterns = [f"**/*{ending}" for ending in endings] if is_exact else []
    return Files(
        _one_kind(str(root), paths),
        root,
        paths,
        "**",
        patterns,
        skipped,
        _left_out(root, found, rule),
    )


def _matching(name: str, pattern: Path, dialect: str) -> Files | None:
    root = Path(*takewhile(lambda part: glob.escape(part) == part, pattern.parts))
    if root == pattern:
        return None
    wanted = name_below(pattern, root)
    matches = expand(str(pattern))
    found = sorted(path for path in set(map(Path, matches)) if not path.is_dir())
    # A glob that spells out a hidden name, or a name such as `*.md`, means it.
    unless_spelt = {HIDDEN_FROM_GLOBS: HIDDEN, NOT_DATA: NOT_DATA}
    rule = (
        "|".join(each for each, name in unless_spelt.items() if not re.search(name, wanted)) or "^$"
    )
    paths, skipped, has_links = sift(root, found, [], rule)
    if not paths:
        return None
    refuse_tables(_folders(root, paths, has_links), dialect)
    is_exact = len(matches) == len(paths) and not has_links
    return Files(
        _one_kind(name, paths),
        root,
        paths,
        wanted,
        [wanted] * is_exact,
        skipped,
        _left_out(root, found, rule),
    )


def _left_out(root: Path, found: list[Path], rule: str) -> list[str]:
    names = (name_below(path, root) for path in found)
    return [name for name in names if kind_of(name) and re.search(rule, name)]


def _folders(root: Path, paths: list[Path], has_links: bool) -> set[Path]:
    """The folders that could be a table with these files. Text in a table's folder is an export."""
    homes = {path.parent for path in paths}
    below = {above for home in homes for above in home.parents}.difference(root.parents)
    rows = [path for path in paths if kind_of(path.name) != "text"]
    real = [path.resolve() for path in (rows if has_links else rows[:1])]
    return {root, *homes, *below, *(above for path in real for above in path.parents)}


def _one_kind(name: str, paths: list[Path]) -> str:
    for path in paths:
        if kind_of_file(path) != "parquet" and (cause := why_unreadable(path.name)):
            raise Error(cause)
        if not path.exists():
            cannot_read(path, "it is a link to nothing")
        if not path.is_file():
            cannot_read(path, "a pipe or device can be read only once; save it as a file first")
    kinds = sorted({"workbook" if is_workbook(p) else kind_of_file(p) or "text" for p in paths})
    if len(kinds) > 1:
        raise Error(f"{name} mixes {' and '.join(kinds)} files; pick one kind with a glob.")
    return "text" if kinds == ["workbook"] else kinds[0]
