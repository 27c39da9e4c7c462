"""The recommender's hit rate beside EASE, item-to-item cosine and best-sellers, and its latency.

    python benchmarks/recommend.py [hits] [latency] [instacart] [online-retail] [groceries] [retail]

`hits` hides one item of each test basket and counts how often it is among ten offers. Every method
gets the same carts. EASE's λ is chosen on validation baskets, and it is then fitted again with
them. Names of data sets limit `hits` to those. It needs SQLMINE_DATA, NumPy and SciPy.
"""

import gc
import logging
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import duckdb
import numpy as np
import pyarrow as pa
from datasets import path, public
from harness import machine, megabytes_of, table_head, table_row
from scipy import linalg, sparse

from sqlmine import Baskets, apriori

TOP = 10
MIN_COUNT = 5
DENSE_ITEMS = 6000
"""EASE and cosine score every item for every cart, so they get only the commonest."""
LAMBDAS = (30, 100, 300, 1000)
FIT, VALIDATION, TEST = range(3)
CALLS = 10_000

_BY_NUMBER = f"case basket % 5 when 0 then {TEST} when 1 then {VALIDATION} else {FIT} end"


def rows_of(name):
    """A SELECT of (basket, item, part)."""
    if name == "instacart":
        file = public("baskets/instacart/order_products__train.parquet")
        return f"select order_id as basket, product_id as item, {_BY_NUMBER} as part from '{file}'"
    if name == "online-retail":
        return f"""select InvoiceNo as basket, StockCode as item, case
                when min(InvoiceDate) over (partition by InvoiceNo) >= '2011-10-15' then {TEST}
                when min(InvoiceDate) over (partition by InvoiceNo) >= '2011-09-01' then {VALIDATION}
                else {FIT} end as part
            from read_csv('{public("baskets/online_retail.csv.gz")}', all_varchar = true)
            where Quantity::int > 0"""
    return f"select basket, item, {_BY_NUMBER} as part from '{path(name)}'"


def split(name):
    """A matrix of baskets by items, and each basket's part."""
    rows = duckdb.sql(f"""select distinct dense_rank() over (order by basket) - 1 as basket,
        dense_rank() over (order by item) - 1 as item, part from ({rows_of(name)})""").fetchnumpy()
    matrix = sparse.csr_matrix((np.ones(len(rows["item"]), "f4"), (rows["basket"], rows["item"])))
    parts = np.zeros(matrix.shape[0], int)
    parts[rows["basket"]] = rows["part"]
    return matrix, parts


def hide(baskets):
    """The baskets of two or more items, less one item each, and those items."""
    carts = baskets[np.diff(baskets.indptr) > 1]
    carts.sort_indices()
    places = carts.indptr[:-1] + np.random.default_rng(0).integers(np.diff(carts.indptr))
    hidden = carts.indices[places]
    carts.data[places] = 0
    carts.eliminate_zeros()
    return carts, hidden


def hits_of(weights, items, carts, hidden):
    """`weights` score `items`, the commonest first, from those in a cart. Ties go to the commoner."""
    weights, hits = np.ascontiguousarray(weights), []
    for start in range(0, len(hidden), 1000):
        some, wanted = carts[start : start + 1000][:, items], hidden[start : start + 1000]
        scores = some @ weights - 1e-12 * np.arange(len(items), dtype="f4")
        scores[some.nonzero()] = -np.inf
        offers = items[np.argpartition(-scores, TOP, axis=1)[:, :TOP]]
        hits.extend((offers == wanted[:, None]).any(axis=1))
    return np.array(hits)


def commonest(mined, most):
    counts = np.asarray(mined.sum(axis=0)).ravel()
    return np.argsort(-counts, kind="stable")[: (counts >= MIN_COUNT).sum()][:most]


def best_sellers(mined, carts, hidden):
    items = commonest(mined, 1000)
    return hits_of(np.zeros((len(items), len(items)), "f4"), items, carts, hidden)


def cosine(mined, carts, hidden):
    items = commonest(mined, DENSE_ITEMS)
    counts = mined[:, items].T @ mined[:, items]
    scale = sparse.diags(counts.diagonal() ** -0.5)
    return hits_of((scale @ counts @ scale).toarray(), items, carts, hidden)


def ease(mined, carts, hidden, penalty):
    """H. Steck, Embarrassingly Shallow Autoencoders for Sparse Data, 2019."""
    items = commonest(mined, DENSE_ITEMS)
    gram = (mined[:, items].T @ mined[:, items]).toarray()
    inverse = linalg.inv(gram + penalty * np.eye(len(items), dtype="f4"))
    weights = -inverse / np.diag(inverse)
    np.fill_diagonal(weights, 0)
    return hits_of(weights, items, carts, hidden)


def as_baskets(matrix):
    """An empty cart would have no row, so each has an item that no rule knows."""
    lists = [[*items, -1 - at] for at, items in enumerate(matrix.tolil().rows)]
    return Baskets.from_lists(
        pa.table({"k": range(len(lists)), "items": lists}), "items", basket="k"
    )


def ours(rules, carts, hidden, score):
    with rules.recommend(as_baskets(carts), top=TOP, score=score, fallback=True) as offers:
        rows = offers.relation.select("k, item").fetchnumpy()
    return np.isin(np.arange(len(hidden)), rows["k"][rows["item"] == hidden[rows["k"]]])


def hit_rates(names):
    methods = ("best-sellers", "cosine", "EASE", "λ", "`confidence`", "`sum`", "`sum` less EASE")
    table_head(f"Hit rate at {TOP}", "Data", "Test baskets", "Rules", *methods)
    for name in names:
        matrix, parts = split(name)
        validation = hide(matrix[parts == VALIDATION])
        penalty = max(LAMBDAS, key=lambda each: ease(matrix[parts == FIT], *validation, each).sum())
        mined, test = matrix[parts != TEST], hide(matrix[parts == TEST])
        with apriori(as_baskets(mined), min_count=MIN_COUNT, max_length=2) as itemsets:
            rules = itemsets.rules(min_confidence=0)
        by_ease, by_sum = ease(mined, *test, penalty), ours(rules, *test, "sum")
        lead = by_sum.astype(int) - by_ease
        table_row(
            name,
            f"{len(lead):,}",
            f"{len(rules):,}",
            *(
                f"{hits.mean():.4f}"
                for hits in (best_sellers(mined, *test), cosine(mined, *test), by_ease)
            ),
            penalty,
            *(f"{hits.mean():.4f}" for hits in (ours(rules, *test, "confidence"), by_sum)),
            f"{lead.mean():+.4f} ± {1.96 * lead.std() / len(lead) ** 0.5:.4f}",
        )


# By hand, on tables made for the purpose: rules of one item a side as plain sorted columns.
_HAND_TABLE = """create table pairs as
    select antecedent[1] as given, consequent[1] as item, confidence from rules order by given"""
_BY_HAND = {
    "by hand, on the saved table": """select consequent[1] as item, max(confidence) as score,
            arg_max(antecedent, confidence) from rules
        where antecedent[1] in ({0}) and item not in ({0}) group by item order by score desc limit 5""",
    "by hand, on sorted columns": """select item, max(confidence) as score, arg_max(given, confidence)
        from pairs where given in ({0}) and item not in ({0}) group by item order by score desc limit 5""",
    "by hand, a sum on sorted columns": """select item, sum(confidence) as score, list(given)
        from pairs where given in ({0}) and item not in ({0}) group by item order by score desc limit 5""",
}


def latency():
    orders = public("baskets/instacart/order_products__train.parquet")
    with apriori(
        Baskets.from_rows(orders, "order_id", "product_id"), min_count=6, max_length=2
    ) as found:
        rules = found.rules(min_confidence=0)
    con = duckdb.connect()
    con.register("frame", rules.relation.to_arrow_table())
    con.execute("create table rules as from frame").execute(_HAND_TABLE)
    lists = (
        f"select list(product_id) from '{orders}' group by order_id order by order_id limit 2000"
    )
    carts = [cart for (cart,) in con.sql(lists).fetchall()]

    def by_hand(select):
        return lambda cart: con.execute(select.format(", ".join(map(str, cart)))).fetchall()

    def served(**options):
        return lambda cart: rules.recommend(cart, **options).records()

    calls = {name: by_hand(select) for name, select in _BY_HAND.items()} | {
        "`recommend(cart).records()`": served(),
        "`recommend(cart).relation.fetchall()`": lambda cart: rules.recommend(
            cart
        ).relation.fetchall(),
        '`score="sum"`': served(score="sum"),
        '`score="sum", fallback=True`': served(score="sum", fallback=True),
    }
    first = {name: timed(call, carts[0])[0] for name, call in calls.items()}
    times = {name: [] for name in calls}
    for cart in carts[:100]:  # in turns, so that a noisy moment hits all alike
        for name, call in calls.items():
            times[name].append(timed(call, cart))
    table_head(
        f"One cart against {len(rules):,} rules", "Call", "Median ms", "CPU ms", "First call ms"
    )
    for name, pairs in times.items():
        medians = (f"{statistics.median(each):.1f}" for each in zip(*pairs, strict=True))
        table_row(name, *medians, f"{first[name]:,.0f}")
    memory(served(), carts)


def timed(call, cart):
    clock, cpu = time.perf_counter(), time.process_time()
    call(cart)
    return 1000 * (time.perf_counter() - clock), 1000 * (time.process_time() - cpu)


def memory(call, carts):
    table_head("Memory, with four threads", "Calls", "MB", "Calls a second")
    endless, batch = cycle(carts), CALLS // 5
    with ThreadPoolExecutor(4) as pool:
        for done in range(batch, CALLS + 1, batch):
            start = time.perf_counter()
            for _ in pool.map(lambda cart: len(call(cart)), islice(endless, batch)):
                pass
            rate = batch / (time.perf_counter() - start)
            gc.collect()
            table_row(f"{done:,}", f"{megabytes_of('VmRSS'):,.0f}", f"{rate:,.0f}")


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    data = ("instacart", "online-retail", "groceries", "retail")
    words = sys.argv[1:] or ["hits", "latency"]
    print(machine())
    if "hits" in words:
        hit_rates([name for name in data if name in words] or data)
    if "latency" in words:
        latency()
