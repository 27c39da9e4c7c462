"""Folders whose rows are not the rows of their files: a log says which of them still count."""

import glob
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sqlmine.errors import Error


@dataclass(frozen=True)
class TableFormat:
    name: str
    marker: str
    """A glob, from the table's folder, for files that only such a table has."""
    duckdb: str | None = None
    """What follows FROM to read it, with {} for the folder."""
    spark: str | None = None

    def refusal(self, folder: object, dialect: str) -> str:
        reader = self.spark if dialect == "spark" else self.duckdb
        quote = "`" if dialect == "spark" else "'"
        place = str(folder).replace(quote, quote * 2)
        query = f"select * from {(reader or 'its_name').format(place)}"
        first = "" if reader else "Make it a table of your connection, and then read"
        return (
            f"{folder} is {self.name}, whose files can hold rows that were deleted or never "
            f'committed. {first or "Read"} it with sqlmine.Query("{query}"), or --query.'
        )


TABLE_FORMATS = (
    TableFormat("a Delta table", "_delta_log/*", "delta_scan('{}')", "delta.`{}`"),
    TableFormat("an Iceberg table", "metadata/*.metadata.json*", "iceberg_scan('{}')"),
    TableFormat("a Hudi table", ".hoodie/*"),
    TableFormat("a Paimon table", "snapshot/snapshot-[0-9]*"),
    TableFormat("part of a DuckLake", "ducklake-????????-????-*.parquet"),
    TableFormat("a Lance table", "_versions/*.manifest"),
    TableFormat("a transactional Hive table", "delta_[0-9]*_[0-9]*/bucket_*"),
    TableFormat("the output of a Spark stream", "_spark_metadata/*", spark="parquet.`{}`"),
)


def refuse_tables(folders: Iterable[Path], dialect: str) -> None:
    for folder in sorted(folders):
        for table in TABLE_FORMATS:
            if next(glob.iglob(table.marker, root_dir=folder), None):  # noqa: PTH207
                raise Error(table.refusal(folder, dialect))
