"""sqlmine and its peers, each from a stored Parquet file to a complete result.

A file has the columns (basket, item), or is a wide table of text. The peers get the fastest feed we
found, and are trusted that no row repeats; they return codes where sqlmine returns decoded items.
"""

import gc
import zlib


def fingerprint(itemsets):
    """Of (items, count) pairs, whatever their order."""
    texts = [f"{sorted(map(str, items))}{count}" for items, count in itemsets]
    return len(texts), sum(zlib.crc32(text.encode()) for text in texts)


def imported_sqlmine():
    import sqlglot.dialects.duckdb  # noqa: F401 - sqlglot would import it on first use

    import sqlmine

    return sqlmine


def sqlmine_baskets(path, con, **roles):
    from sqlmine import Baskets

    if "basket" in con.read_parquet(str(path)).columns:
        return Baskets.from_rows(path, "basket", "item", con=con, **roles)
    return Baskets.from_columns(path, con=con, **roles)


def sqlmine_itemsets(path, min_count, max_length=None, min_support=None, **limits):
    sqlmine = imported_sqlmine()
    # A share makes sqlmine find the number of baskets itself, as users have it do.
    threshold = {"min_support": min_support} if min_support else {"min_count": min_count}

    def work():
        baskets = sqlmine_baskets(path, sqlmine.connect(**limits))
        return sqlmine.apriori(baskets, **threshold, max_length=max_length)

    return work, lambda found: fingerprint(found.relation.select("items, count").fetchall())


def sqlmine_thresholds(path, supports, **limits):
    sqlmine = imported_sqlmine()

    def work():
        baskets = sqlmine_baskets(path, sqlmine.connect(**limits)).prepare()
        return [_fetched(sqlmine.apriori(baskets, min_support=support)) for support in supports]

    return work, lambda found: list(map(fingerprint, found))


def sqlmine_lines(path, min_count):
    sqlmine = imported_sqlmine()

    def work():
        return sqlmine.apriori(sqlmine.Baskets.from_lines(path, sep=" "), min_count=min_count)

    return work, lambda found: fingerprint(_fetched(found))


def _fetched(itemsets):
    with itemsets:
        return itemsets.relation.select("items, count").fetchall()


def sqlmine_rules(path, min_count, min_confidence, max_length, max_consequent):
    sqlmine = imported_sqlmine()

    def work():
        itemsets = sqlmine.apriori(
            sqlmine_baskets(path, sqlmine.connect()), min_count=min_count, max_length=max_length
        )
        return itemsets.rules(min_confidence=min_confidence, max_consequent=max_consequent)

    return work, len


class Feed:
    """Baskets as CSR arrays. Making a Feed does the imports, so they stay out of the timing."""

    def __init__(self, path):
        import numpy
        import pandas  # noqa: F401 - pyarrow would import it on first use
        import polars
        import pyarrow.compute
        import pyarrow.dataset
        import pyarrow.pandas_compat
        import pyarrow.parquet
        import scipy.sparse

        self.np, self.pl, self.pa, self.sparse, self.path = (
            numpy,
            polars,
            pyarrow,
            scipy.sparse,
            path,
        )
        gc.disable()

    def arrays(self):
        np, parquet = self.np, self.pa.parquet
        schema = parquet.read_schema(self.path)
        if "basket" not in schema.names:
            return self._wide(parquet.read_table(self.path, read_dictionary=schema.names))
        if self.pa.types.is_integer(schema.field("basket").type):
            table = parquet.read_table(
                self.path, columns=["basket", "item"], read_dictionary=["item"]
            )
            keys = table["basket"].to_numpy()
            if (keys[1:] >= keys[:-1]).all():
                starts = np.flatnonzero(np.r_[True, keys[1:] != keys[:-1], True]).astype(np.int32)
                return starts, self._codes(table["item"])
        codes = self._codes(
            parquet.read_table(self.path, columns=["item"], read_dictionary=["item"])["item"]
        )
        rows = self.pl.read_parquet(self.path, columns=["basket"]).with_columns(item=codes)
        lists = rows.group_by("basket").agg("item")["item"].to_arrow()
        return lists.offsets.to_numpy().astype(np.int32), lists.values.to_numpy()

    def lists(self):
        return self.pa.ListArray.from_arrays(*self.arrays()).to_pylist()

    def matrix(self):
        starts, codes = self.arrays()
        return self.sparse.csr_matrix((self.np.ones(len(codes), bool), codes, starts))

    def decoded(self, itemsets):
        return fingerprint(
            ([self.names[code] for code in codes], count) for codes, count in itemsets
        )

    def _codes(self, column):
        if self.pa.types.is_integer(column.type):
            codes = column.to_numpy()
            self.names = range(int(codes.max()) + 1)
            return codes
        column = column.unify_dictionaries().combine_chunks()
        self.names = column.dictionary.to_pylist()
        return column.indices.fill_null(-1).to_numpy()

    def _wide(self, table):
        np, names = self.np, []
        cells = np.empty((table.num_columns, table.num_rows), np.int32)
        for at, name in enumerate(table.column_names):
            codes = self._codes(table[name])
            cells[at] = np.where(codes < 0, -1, codes + len(names))
            names += [f"{name}={value}" for value in self.names]
        self.names, present = names, cells >= 0
        starts = np.r_[0, np.cumsum(present.sum(axis=0, dtype=np.int32))].astype(np.int32)
        return starts, cells.T[present.T]


def rusket_itemsets(path, min_count, max_length=None, method="fpgrowth"):
    # The function under its public ones: it takes an exact count, and builds no DataFrame.
    from rusket import _rusket

    feed, mine = Feed(path), getattr(_rusket, f"{method}_from_csr")
    return (
        lambda: mine(*feed.arrays(), len(feed.names), min_count, max_length),
        lambda found: _rusket_digest(feed, found),
    )


def rusket_thresholds(path, min_counts, method):
    from rusket import _rusket

    feed, mine = Feed(path), getattr(_rusket, f"{method}_from_csr")

    def work():
        arrays = feed.arrays()
        return [mine(*arrays, len(feed.names), least, None) for least in min_counts]

    return work, lambda found: [_rusket_digest(feed, each) for each in found]


def _rusket_digest(feed, found):
    counts, starts, codes = (array.tolist() for array in found)
    return feed.decoded(
        (codes[starts[at] : starts[at + 1]], count) for at, count in enumerate(counts)
    )


def pyfim_lines(path, min_count):
    import fim

    gc.disable()

    def work():
        with path.open() as lines:
            baskets = [fields for line in lines if (fields := line.split())]
        return fim.apriori(baskets, supp=-min_count), baskets

    return work, lambda result: fingerprint(_with_universal_items(*result))


def _with_universal_items(found, baskets):
    """pyfim leaves out the items that are in every basket."""
    everywhere = set(baskets[0]).intersection(*baskets)
    return {*found, *(((item,), len(baskets)) for item in everywhere)}


def pyfim_itemsets(path, min_count, max_length=None, method="fpgrowth"):
    import fim

    feed, mine, longest = (
        Feed(path),
        getattr(fim, method),
        {"zmax": max_length} if max_length else {},
    )

    def work():
        baskets = feed.lists()
        return mine(baskets, supp=-min_count, **longest), baskets

    return work, lambda result: feed.decoded(_with_universal_items(*result))


def pyfim_rules(path, min_count, min_confidence, max_length):
    import fim

    feed = Feed(path)
    options = {
        "target": "r",
        "supp": -min_count,
        "conf": min_confidence * 100,
        "zmin": 2,
        "mode": "o",
    }
    return lambda: fim.fpgrowth(
        feed.lists(), zmax=max_length or 999, report="abscl", **options
    ), len


def mlxtend_itemsets(path, min_count, max_length=None):
    import pandas
    from mlxtend.frequent_patterns import fpgrowth

    feed = Feed(path)

    def work():
        matrix = feed.matrix()
        baskets, kept = matrix.shape[0], feed.np.flatnonzero(matrix.getnnz(axis=0) >= min_count)
        frame = pandas.DataFrame(matrix[:, kept].toarray(), columns=kept)
        return fpgrowth(
            frame, (min_count - 0.5) / baskets, use_colnames=True, max_len=max_length
        ), baskets

    def digest(result):
        found, baskets = result
        return feed.decoded(
            zip(found.itemsets, (round(share * baskets) for share in found.support), strict=True)
        )

    return work, digest


def mlxtend_rules(path, min_count, min_confidence, max_length):
    from mlxtend.frequent_patterns import association_rules

    itemsets, _ = mlxtend_itemsets(path, min_count, max_length)

    def work():
        found, baskets = itemsets()
        return association_rules(found, baskets, min_threshold=min_confidence - 1e-9)

    return work, len


def efficient_apriori_itemsets(path, min_count, max_length=None):
    from efficient_apriori import itemsets_from_transactions

    feed = Feed(path)

    def work():
        baskets = feed.lists()
        return itemsets_from_transactions(
            baskets, (min_count - 0.5) / len(baskets), max_length or 999
        )[0]

    return work, lambda levels: feed.decoded(
        pair for level in levels.values() for pair in level.items()
    )


def fastapriori_pairs(path, min_count, baskets, max_length=2):
    import fastapriori
    import pandas

    Feed(path)
    support = (min_count - 0.5) / baskets

    def work():
        rows = pandas.read_parquet(path)
        return fastapriori.find_associations(
            rows, "basket", "item", k=max_length, min_support=support, sorted_by=None
        ), rows

    def digest(result):
        found, rows = result  # it lists each pair both ways, and no single items
        pairs = {
            (frozenset(pair), count)
            for *pair, count in found[["item_A", "item_B", "instances"]].to_numpy().tolist()
        }
        singles = [
            ([item], count)
            for item, count in rows["item"].value_counts().items()
            if count >= min_count
        ]
        return fingerprint([*pairs, *singles])

    return work, digest


def rusket_by_segment(path, min_support, method):
    from rusket import _rusket

    feed, mine = Feed(path), getattr(_rusket, f"{method}_from_csr")

    def work():
        np, found = feed.np, []
        for rows in feed.pl.read_parquet(path, columns=["basket", "item", "store"]).partition_by(
            "store"
        ):
            keys, items = rows["basket"].to_numpy(), rows["item"].to_numpy()
            starts = np.flatnonzero(np.r_[True, keys[1:] != keys[:-1], True]).astype(np.int32)
            least = -(-(len(starts) - 1) * min_support.numerator // min_support.denominator)
            found.append(mine(starts, items, int(items.max()) + 1, least, None))
        return found

    return work, lambda found: (
        sum(len(each[0]) for each in found),
        sum(int(each[0].sum()) for each in found),
    )


def sqlmine_by_segment(path, min_support, **limits):
    sqlmine = imported_sqlmine()

    def work():
        return sqlmine.apriori(
            sqlmine_baskets(path, sqlmine.connect(**limits), by="store"), min_support=min_support
        )

    return work, lambda found: found.relation.aggregate("count(*), sum(count)").fetchall()[0]
