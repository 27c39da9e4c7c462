import pytest


@pytest.fixture(params=["duckdb", pytest.param("spark", marks=pytest.mark.slow)])
def engine(request):
    """A connection to each engine in turn."""
    return request.getfixturevalue("con" if request.param == "duckdb" else "spark")


@pytest.fixture
def file_of(tmp_path):
    def write(text, name="shop.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write
