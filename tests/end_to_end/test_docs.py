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
SHOW_EVERY_OUTPUT = ("README.md", "tutorial.md", "recipes.md")
# These install the project and start this very suite; the test of an installed copy and CI run them.
SET_UP = re.compile(
    r"python3? -m venv \S+ && |(\.venv/bin/)?pip install .*? && (\\\n)?|.*-m pytest.*|\.venv/bin/"
)


def examples(page):
    """Each one's language and code, and its output if a block of text follows at once."""
    block = r"((?:(?!^```).)*)^```\n"
    return re.findall(rf"(?ms)^```(python|sh)\n{block}(?:\n```text\n{block})?", page.read_text())


def assert_shows(shown, printed):
    """A line of three dots stands for any lines."""
    lines = [re.escape(line.rstrip()) for line in shown.strip("\n").splitlines()]
    pattern = "".join(r"(.*\n)*?" if line == re.escape("...") else rf"{line} *\n" for line in lines)
    assert re.fullmatch(pattern, printed.strip("\n") + "\n"), printed


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page)], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch, request, capsys):
    if page.name == "spark.md":
        request.getfixturevalue("spark")
    shutil.copytree(FIXTURES, tmp_path / "fixtures")
    (tmp_path / "docs").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    names = {}
    for language, code, shown in examples(page):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
            printed = capsys.readouterr().out
        else:
            ran = subprocess.run(
                ["bash", "-ec", SET_UP.sub("", code)], capture_output=True, text=True, check=False
            )
            assert ran.returncode == 0, code + ran.stderr
            printed = ran.stdout
        if shown or (printed and page.name in SHOW_EVERY_OUTPUT):
            assert_shows(shown, printed)


def test_a_changed_output_is_noticed():
    assert_shows("a\n...\nd\n", "a\nb\nc\nd\n")
    with pytest.raises(AssertionError):
        assert_shows("a\n...\nd\n", "a\nb\ne\n")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?ms)^```.*?^```", "", page.read_text()))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    links = [
        (page.name, page.parent / file if file else page, anchor)
        for page in PAGES
        for file, anchor in re.findall(r"\]\(([^:)#]*)#?([^:)]*)\)", page.read_text())
    ]
    assert len(links) > 50
    assert [
        (name, target.name, anchor)
        for name, target, anchor in links
        if not target.exists() or (anchor and anchor not in anchors(target))
    ] == []


def public_members(thing):
    """Each member of a module or a class, and those of the classes and modules in it."""
    for name in getattr(thing, "__all__", None) or dir(thing):
        member = getattr(thing, name)
        home = getattr(getattr(member, "fget", member), "__module__", "sqlmine")
        if not name.startswith("_") and member is not None and home.startswith("sqlmine"):
            yield name, member
            is_holder = inspect.isclass(member) or hasattr(member, "__all__")
            if (
                inspect.ismodule(thing)
                and is_holder
                and Exception not in getattr(member, "__mro__", ())
            ):
                yield from public_members(member)


def code_spans(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text())
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose)]


def is_documented(name, keyword=None):
    """A name stands in code by itself or as a call, and its keyword on a page that has the name."""
    for spans in map(code_spans, PAGES):
        if not any(re.search(rf"(^|\.){name}($|[(.])|^\w+\(.*\b{name}\b", span) for span in spans):
            continue
        as_keyword = rf"^{keyword}($|=)|\b{name}\((.*[ ,])?{keyword}[,=)]"
        if keyword is None or any(re.search(as_keyword, span) for span in spans):
            return True
    return False


def keywords(member):
    if not (inspect.isfunction(member) or inspect.ismethod(member)):
        return []
    parameters = inspect.signature(member).parameters.values()
    return [
        each.name
        for each in parameters
        if each.kind is not each.VAR_KEYWORD and each.name != "self"
    ]


def test_every_public_name_and_keyword_is_documented():
    assert [
        (name, keyword)
        for name, member in public_members(sqlmine)
        for keyword in (None, *keywords(member))
        if not is_documented(name, keyword)
    ] == []


def test_a_common_word_is_not_taken_for_documented():
    assert not is_documented("first")
    assert not is_documented("apriori", "basins")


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
