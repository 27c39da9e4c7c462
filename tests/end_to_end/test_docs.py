"""Every example in the manual runs, and the manual names everything public."""

import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

import sqlmine
from sqlmine.cli import cli

from making import FIXTURES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)
# These install the project and start this very suite; the test of an installed copy and CI run them.
SET_UP = re.compile(
    r"python3? -m venv \S+ && |(\.venv/bin/)?pip install .*? && |.*-m pytest.*|\.venv/bin/"
)


def examples(page):
    return re.findall(r"^```(python|sh)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page)], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch, request):
    if page.name == "spark.md":
        request.getfixturevalue("spark")
    shutil.copytree(FIXTURES, tmp_path / "fixtures")
    (tmp_path / "docs").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    names = {}
    for language, code in examples(page):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            ran = subprocess.run(
                ["bash", "-ec", SET_UP.sub("", code)], capture_output=True, text=True, check=False
            )
            assert ran.returncode == 0, code + ran.stderr


def public_names(thing):
    """The names of a module's or class's members, and of their keywords."""
    for name in getattr(thing, "__all__", None) or dir(thing):
        member = getattr(thing, name)
        if name.startswith("_") or not getattr(
            getattr(member, "fget", member), "__module__", "sqlmine"
        ).startswith("sqlmine"):
            continue
        yield name
        if inspect.isfunction(member) or inspect.ismethod(member):
            parameters = inspect.signature(member).parameters.values()
            yield from (
                each.name
                for each in parameters
                if each.kind is not each.VAR_KEYWORD and each.name != "self"
            )
        elif inspect.ismodule(thing) and (inspect.isclass(member) or hasattr(member, "__all__")):
            yield from (
                public_names(member) if Exception not in getattr(member, "__mro__", ()) else ()
            )


def test_every_public_name_is_documented():
    assert {
        name for name in public_names(sqlmine) if not re.search(rf"\b{name}\b", MANUAL)
    } == set()


def commands(group, path="sqlmine"):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")
        else:
            yield pytest.param(f"{path} {name}", command, id=name)


@pytest.mark.parametrize(("name", "command"), list(commands(cli)))
def test_every_command_and_option_is_documented(name, command):
    assert name in MANUAL
    assert name in command.help, "the help has no example"
    options = [each for each in command.params if isinstance(each, click.Option)]
    assert [each.name for each in options if not each.help] == []
    spellings = [(*each.opts, *each.secondary_opts) for each in options]
    assert [
        each for each in spellings if not any(re.search(rf"{one}(?![\w-])", MANUAL) for one in each)
    ] == []
