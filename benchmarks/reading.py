"""From a CSV file to itemsets: by its path, through DuckDB's own reader, and by Polars and rusket.

SQLMINE_DATA=... python benchmarks/reading.py
"""

import datasets
import duckdb
from contenders import Feed, fingerprint, imported_sqlmine
from harness import contender, machine, race, table_head, table_row

# The rows of the data set, the file's columns, and the least counts.
CASES = {
    "retail x12": ("retail x12", 4, (1050, 5100)),
    "the same, items in words": ("retail x12", 4, (1050,)),
    "instacart x7, names in quotes": ("instacart x7", 4, (840, 2800)),
    "retail x12 text, shuffled": ("retail x12 text", 4, (1050,)),
    "retail x12, 40 columns": ("retail x12", 40, (1050,)),
}


def csv_file(case):
    name, columns, _ = CASES[case]
    file = datasets.FOLDER / f"reading_{list(CASES).index(case)}.csv"
    if not file.exists():
        item = "'product ' || item" if "words" in case else "item"
        item = "'Organic, ' || item" if "quotes" in case else item
        others = ", ".join(f"hash(basket, {at}) % 100 as x{at}" for at in range(columns - 2))
        rows = f"select basket, {item} as item, {others} from '{datasets.path(name)}'"
        duckdb.execute("set enable_progress_bar = false")
        duckdb.execute(f"copy ({rows}) to '{file}.draft' (format csv)")
        file.with_suffix(".csv.draft").rename(file)
    return file


def by_sqlmine(path, min_count, as_query=False):
    sqlmine = imported_sqlmine()
    query = sqlmine.Query(f"from read_csv('{path}', all_varchar = true)")

    def work():
        baskets = sqlmine.Baskets.from_rows(query if as_query else path, "basket", "item")
        return sqlmine.apriori(baskets, min_count=min_count)

    return work, lambda found: fingerprint(found.relation.project("items, count").fetchall())


def bare_read(path):
    """The floor: storing the two columns as text, with no check and no mining."""
    rows = f"select basket, item from read_csv('{path}', all_varchar = true)"
    con = duckdb.connect()
    con.execute("set enable_progress_bar = false")
    return lambda: con.execute(f"create temp table stored as {rows}"), lambda _: None


def by_polars_and_rusket(path, min_count, method):
    """Told what a user would know: whether items are numbers, and that baskets may be in order."""
    from rusket import _rusket

    feed, mine = Feed(path), getattr(_rusket, f"{method}_from_csr")
    np, pl = feed.np, feed.pl
    has_words = pl.read_csv(path, n_rows=100)["item"].dtype == pl.String

    def work():
        types = {"item": pl.Categorical if has_words else pl.Int32}
        rows = pl.read_csv(path, columns=["basket", "item"], schema_overrides=types)
        codes = rows["item"].to_physical().cast(pl.Int32)
        if rows["basket"].dtype.is_integer() and rows["basket"].is_sorted():
            keys, items = rows["basket"].to_numpy(), codes.to_numpy()
            starts = np.flatnonzero(np.r_[True, keys[1:] != keys[:-1], True])
        else:
            lists = rows.with_columns(item=codes).group_by("basket").agg("item")["item"].to_arrow()
            starts, items = lists.offsets.to_numpy(), lists.values.to_numpy()
        return mine(starts.astype(np.int32), items, int(items.max()) + 1, min_count, None), rows

    def digest(result):
        found, rows = result
        different = rows["item"].unique()
        feed.names = dict(zip(different.to_physical(), different.cast(pl.String), strict=True))
        counts, starts, codes = (array.tolist() for array in found)
        return feed.decoded((codes[starts[at] : starts[at + 1]], n) for at, n in enumerate(counts))

    return work, digest


def main():
    print(machine())
    ours = ("By path", "By `Query`", "Path / `Query`", "Bare read")
    table_head(
        "From a CSV file to itemsets", "File", "Count", *ours, "Polars and rusket", "Speed-up"
    )
    for case, (_, _, counts) in CASES.items():
        for min_count in counts:
            table_row(case, f"{min_count:,}", *compared(csv_file(case), min_count))


def compared(file, min_count):
    ours = {
        "path": contender(by_sqlmine, file, min_count),
        "query": contender(by_sqlmine, file, min_count, as_query=True),
        "read": contender(bare_read, file),
    }
    peers = {
        method: contender(by_polars_and_rusket, file, min_count, method)
        for method in ("fpgrowth", "eclat", "negfin")
    }
    timings = race(ours, peers)
    if len({timing.answer for name, timing in timings.items() if timing and name != "read"}) > 1:
        raise SystemExit(f"The answers on {file} differ.")
    path, query, read = (timings[name].median for name in ours)
    peer = min(timings[method].median for method in peers if timings[method])
    ours = (f"{path:.2f} s", f"{query:.2f} s", f"{path / query:.2f}", f"{read:.2f} s")
    return *ours, f"{peer:.2f} s", f"{peer / path:.2f}"


if __name__ == "__main__":
    main()
