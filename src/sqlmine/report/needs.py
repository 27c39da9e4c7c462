"""What can be refused before any work: a missing extra, or a wrong file name."""

from importlib.util import find_spec
from os import PathLike
from pathlib import Path

from sqlmine.errors import Error


def require_matplotlib() -> None:
    if find_spec("matplotlib") is None:
        raise Error("Pictures need matplotlib; install it with: pip install 'sqlmine[plot]'.")


def require_html(path: str | PathLike[str]) -> None:
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise Error(f"A report is a web page; end the name {path} in .html.")
