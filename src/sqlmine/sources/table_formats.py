"""Folders whose rows are not the rows of their files: a log says which of them still count."""

import glob
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from sqlmine.errors import Error
from sqlmine.wording import either


@dataclass(frozen=True)
class TableFormat:
    name: str
    marker: str
    """A glob, from the table's folder, for files that only such a table has."""
    readers: Mapping[str, str] = field(default_factory=dict)
    """By dialect, the reader that a refusal recommends, with {} for the folder."""

    def refusal(self, folder: object, dialect: str) -> str:
        reader = self.readers.get(dialect, "its_name")
        quote = "`" if "`" in reader else "'"
        query = "select * from " + reader.format(str(folder).replace(quote, quote * 2))
        way = either(f'sqlmine.Query("{query}")', f'--query "{query}"')
        read = "Read" if dialect in self.readers else "Make it a table, and then read"
        return (
            f"{folder} is {self.name}, whose files can hold rows that were deleted or never "
            f"committed. {read} it with {way}."
        )


TABLE_FORMATS = (
    TableFormat(
        "a Delta table", "_delta_log/*", {"duckdb": "delta_scan('{}')", "spark": "delta.`{}`"}
    ),
    TableFormat("an Iceberg table", "metadata/*.metadata.json*", {"duckdb": "iceberg_scan('{}')"}),
    TableFormat("a Hudi table", ".hoodie/*"),
    TableFormat("a Paimon table", "snapshot/snapshot-[0-9]*"),
    TableFormat("part of a DuckLake", "ducklake-????????-????-*.parquet"),
    TableFormat("a Lance table", "_versions/*.manifest"),
    TableFormat("a transactional Hive table", "delta_[0-9]*_[0-9]*/bucket_*"),
    TableFormat("the output of a Spark stream", "_spark_metadata/*", {"spark": "parquet.`{}`"}),
)


def refuse_tables(folders: Iterable[Path], dialect: str) -> None:
    for folder in sorted(folders):
        for table in TABLE_FORMATS:
            if next(glob.iglob(table.marker, root_dir=folder), None):  # noqa: PTH207
                raise Error(table.refusal(folder, dialect))
