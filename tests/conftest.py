import importlib.util
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import duckdb
import pytest

from sqlmine.cli import main


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("SQLMINE_DATA"):
        pytest.skip("set SQLMINE_DATA to the folder of public data sets")
    return Path(os.environ["SQLMINE_DATA"]).resolve()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "spark" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    """A local session, set up for many small statements."""
    has_java = shutil.which("java") or os.environ.get("JAVA_HOME")
    if not (importlib.util.find_spec("pyspark") and has_java):
        reason = "the Spark tests need " + ("the spark extra" if has_java else "Java 17")
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    from pyspark.sql import SparkSession

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    with socket.create_server(("127.0.0.1", 0)) as probe:
        free_port = probe.getsockname()[1]
    settings = {
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": str(free_port),
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.memory": "2g",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=400m",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
        "spark.sql.shuffle.partitions": "2",
        # Otherwise it would merge the small partitions that these tests are about.
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.codegen.wholeStage": "false",
    }
    session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    session.sparkContext.setLogLevel("ERROR")
    yield session
    session.stop()


@pytest.fixture(scope="session")
def postgres():
    """A connection to a server of its own, which listens only on a socket in a private folder."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not (programs and importlib.util.find_spec("psycopg")):
        reason = "the PostgreSQL tests need Debian's package postgresql, and psycopg"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    import psycopg

    user = "nobody" if os.geteuid() == 0 else None  # the server refuses to run as root
    with tempfile.TemporaryDirectory() as home:  # pytest's own folders are closed to that user

        def run(program, *arguments):
            command = [programs.with_name(program), "-D", "data", *arguments]
            subprocess.run(command, cwd=home, user=user, check=True, stdout=subprocess.DEVNULL)

        if user:
            shutil.chown(home, user)
        run("initdb", "--auth=trust", "--username=test", "--encoding=UTF8", "--no-locale", "-N")
        run("pg_ctl", "start", "-l", "log", "-o", f"-k {home} -p 5432 -c listen_addresses= -F")
        try:
            address = {"host": home, "hostaddr": "", "port": 5432, "dbname": "postgres"}
            with psycopg.connect(**address, user="test", autocommit=True) as connection:
                connection.execute("set statement_timeout = '2min'")
                yield connection
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


@pytest.fixture(autouse=True)
def wide_terminal(monkeypatch):
    """Printed tables must not depend on the window that the tests run in."""
    monkeypatch.setenv("COLUMNS", "10000")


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
