"""The help of a command with many options."""

import re

import click
import pytest

from sqlmine.cli import cli as commands


def sections(text):
    found = re.findall(r"(?m)^(\w.*):\n((?: .*\n)+)", text.split("\n", 1)[1])
    return {heading: re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", body) for heading, body in found}


@pytest.mark.parametrize("name", sorted(set(commands.commands) - {"generate"}))
def test_every_option_is_listed_once_under_a_short_heading(cli, name):
    listed = sections(cli(name, "--help")[1])
    options = [each for each in commands.commands[name].params if isinstance(each, click.Option)]
    assert sum(map(len, listed.values())) == len(options)
    assert max(map(len, listed.values())) <= 14


def test_the_options_of_a_first_run_come_first(cli):
    shapes, thresholds, *_ = sections(cli("rules", "--help")[1]).values()
    assert shapes[:2] == ["--basket", "--item"]
    assert {"--min-support", "--min-confidence"} <= set(thresholds)
