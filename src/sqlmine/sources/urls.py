"""Files that cannot be listed from here."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from sqlmine.engine import Run
from sqlmine.engine.scratch import scratch_path
from sqlmine.errors import Error
from sqlmine.sources.file_names import kind_of

_PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class Url:
    """A URL, or a path on a cluster that is not there."""

    path: str
    query: str
    """From the "?" on. It may hold a signature, so it is kept out of messages."""
    is_remote = True

    @classmethod
    def of(cls, name: str) -> "Url":
        # Outside the web, a "?" that no "=" follows is a wildcard.
        start = re.search(r"[?#]" if _is_web(name) else r"\?\w+=", name)
        at = start.start() if start else len(name)
        return cls(name[:at], name[at:])

    @property
    def kind(self) -> str:
        return kind_of(self.path) or "parquet"

    @property
    def is_web(self) -> bool:
        return _is_web(self.path)

    @property
    def folder(self) -> str:
        """The folder that was named, or the last one before a wildcard or a file's name."""
        if self.wanted == "**":
            return self.path.removesuffix("**").rstrip("/")
        return re.split(r"[*?\[{]", self.path)[0].rpartition("/")[0]

    @property
    def wanted(self) -> str | None:
        """What was asked for, as a glob from `folder`; None for one file."""
        if self.is_web:
            return None
        if found := re.search(r"[^/]*[*?\[{].*", self.path):
            return found[0]
        return None if kind_of(self.path) else "**"

    @property
    def pattern(self) -> str:
        return f"{self.folder}/**/*.parquet" if self.wanted == "**" else self.path

    @property
    def globs(self) -> list[str]:
        """What an engine is told to read."""
        return [self.pattern + self.query]

    def download(self, run: Run) -> Path:
        """A text file is checked line by line, so it is fetched once."""
        # Imported late, since these would slow every start.
        from http.client import HTTPException
        from urllib.request import urlopen

        folder = scratch_path()
        folder.mkdir()
        run.on_exit(shutil.rmtree, folder)
        copy = folder / Path(self.path).name
        try:
            with (
                urlopen(self.path + self.query, timeout=_PATIENCE_SECONDS) as response,
                copy.open("wb") as file,
            ):
                shutil.copyfileobj(response, file)
                if response.length:
                    raise Error(f"The download of {self.path} was cut short; try again.")
        except (OSError, HTTPException, ValueError) as failure:
            raise Error(f"Cannot download {self.path}: {failure}.") from None
        return copy


def local_name(name: str) -> str:
    """The path of a `file:` URL on this machine; any other name as it is."""
    if re.match("(?i)file:(///|//localhost/|/[^/])", name):
        from urllib.request import url2pathname

        return url2pathname(urlsplit(name, allow_fragments=False).path)
    return name


def _is_web(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))
