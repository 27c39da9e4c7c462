import os
from pathlib import Path

import duckdb
import pytest

from sqlmine.cli import main


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("SQLMINE_DATA"):
        pytest.skip("set SQLMINE_DATA to the folder of public data sets")
    return Path(os.environ["SQLMINE_DATA"]).resolve()


@pytest.fixture
def con():
    with duckdb.connect() as connection:
        yield connection


@pytest.fixture
def cli(capsys):
    """Run the command line; gives its exit code, standard output and standard error."""

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return (code, *capsys.readouterr())

    return run
