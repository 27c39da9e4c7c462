"""Walking through folders and globs, and through the links in them."""

import glob
import os
import re
from fnmatch import fnmatch
from pathlib import Path
from typing import NoReturn

from sqlmine.errors import Error
from sqlmine.sources.file_names import HIDDEN, kind_of


def expand(pattern: str) -> list[str]:
    return glob.glob(pattern, recursive=True, include_hidden=True)  # noqa: PTH207


def fits_glob(parts: list[str], pattern: list[str]) -> bool:
    if pattern[:1] == ["**"]:
        return any(fits_glob(parts[at:], pattern[1:]) for at in range(len(parts) + 1))
    if parts and pattern:
        return fnmatch(parts[0], pattern[0]) and fits_glob(parts[1:], pattern[1:])
    return parts == pattern


def walk(root: Path) -> tuple[list[Path], list[Path], list[Path]]:
    """The files and the folders below a folder, through links too, and the links that lead back up."""

    def refuse(failure: OSError) -> None:
        folder = Path(failure.filename)
        if folder == root or not re.search(HIDDEN, name_below(folder, root)):
            cannot_read(folder, failure.strerror)

    found, visited, loops = [], [], []
    for name, folders, files in os.walk(root, onerror=refuse, followlinks=True):
        folder = Path(name)
        above = (parent.resolve() for parent in folder.parents if parent.is_relative_to(root))
        if folder.is_symlink() and any(each.is_relative_to(folder.resolve()) for each in above):
            loops.append(folder)
            folders.clear()
        else:
            visited.append(folder)
            found += [folder / file for file in files]
    return sorted(found), visited, loops


def sift(
    root: Path, found: list[Path], loops: list[Path], rule: str
) -> tuple[list[Path], str, bool]:
    """The files that may be data, each once however many links lead to it; `Files.skipped`; and
    whether there are links, which an engine's `**` may not follow."""
    real_root = root.resolve()
    real = {path: path.resolve() for path in found if not re.search(rule, name_below(path, root))}
    linked = {path for path in real if real[path] != real_root / name_below(path, root)}
    kept: dict[Path, Path] = {}
    passed_over = list(loops)
    for path in sorted(real, key=linked.__contains__):
        is_marker = not kind_of(path.name) and path.is_file() and not path.stat().st_size
        if is_marker or kept.setdefault(real[path], path) != path:
            passed_over.append(path)
    others = "".join(f"|^{re.escape(name_below(path, root))}(/|$)" for path in passed_over)
    return sorted(kept.values()), rule + others, bool(linked or loops)


def cannot_read(path: object, cause: str | None) -> NoReturn:
    raise Error(f"Cannot read {path}: {cause}.")


def name_below(path: Path, root: Path) -> str:
    return "/".join(path.parts[len(root.parts) :])
