"""The benchmark's inputs, made once as Parquet files from the public data in SQLMINE_DATA."""

import os
import tempfile
from pathlib import Path

import sqlmine

FOLDER = Path(
    os.environ.get("SQLMINE_BENCHMARK_FILES", Path(tempfile.gettempdir()) / "sqlmine-benchmark")
)

_FIMI = {
    "chess": "chess",
    "mushroom": "mushroom",
    "retail": "retail",
    "T10I4D100K": "T10I4D100K",
    "BMS": "BMS-WebView-1",
}
_TABLES = {"adult": "categorical/adult_arules.csv", "mushrooms": "categorical/mushrooms.csv"}


def public(name):
    if "SQLMINE_DATA" not in os.environ:
        raise SystemExit("Set SQLMINE_DATA to the folder of public data sets.")
    return Path(os.environ["SQLMINE_DATA"]) / name


def fimi_file(name):
    return public(f"fimi/{_FIMI[name]}.dat")


def path(name):
    """`retail`; `retail x40`, its baskets 40 times with rows dropped at random; `retail x40 text`,
    that with UUID text for keys and words for items, shuffled;
    `chess mix900000`, up to so many different baskets, each a blend of two real ones."""
    file = FOLDER / f"{name.replace(' ', '_')}.parquet"
    if not file.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(".draft.parquet")
        with sqlmine.connect(memory_limit="8GB") as con:
            con.execute(f"copy ({_select(name, con)}) to '{draft}'")
        draft.rename(file)
    return file


def _select(name, con):
    *start, last = name.split()
    source = f"'{path(' '.join(start))}'" if start else None
    if not start:
        return _as_published(name)
    if last == "text":
        return f"""select md5(basket::varchar)::uuid::varchar as basket, 'product ' || item as item
            from {source} order by hash(basket, item)"""
    if last == "stores":
        return f"""select *, (hash(basket) % 300)::int as store, (1 + basket % 5)::int as weight,
            (1 + item % 20)::int as value from {source}"""
    if last == "sales":
        return f"""select *, (1 + basket % 5)::int as weight,
            ((1 + hash(basket, item) % 3) * (49 + hash(item) % 950) / 100)::decimal(9, 2) as value
            from {source}"""
    if last.startswith("mix"):
        return _blended(source, int(last.removeprefix("mix")))
    copies = int(last.removeprefix("x"))
    if start[0] in _TABLES:
        return _noisy_table(source, copies, con)
    # Dense baskets lose a twentieth of their rows, sparse ones a tenth.
    loss = 20 if start[0] in ("chess", "mushroom") else 10
    return f"""select (copy * (select max(basket) + 1 from {source}) + basket)::int as basket, item
        from {source}, range({copies}) as copies(copy)
        where hash(hash(basket, copy), item * 7919 + copy) % {loss} <> 0
        {"order by 1" if copies <= 400 else ""}"""  # sorting a billion rows would take too long


def _as_published(name):
    def lines(file, separator):
        return f"""select basket::int as basket,
                trim(unnest(string_split(trim(line), '{separator}'))) as item
            from (select row_number() over () - 1 as basket, line
                from read_csv('{file}', columns = {{line: 'varchar'}},
                    delim = '|', header = false))"""

    def numbered(basket, item, file):
        return f"""select distinct dense_rank() over (order by {basket})::int - 1 as basket,
            ({item})::int as item from {file} order by 1"""

    if name in _FIMI:
        rows = lines(fimi_file(name), " ")
        return f"select distinct basket, item::int as item from ({rows}) order by all"
    if name == "groceries":
        return lines(public("baskets/groceries.csv"), ",")
    if name == "instacart":
        return numbered(
            "order_id",
            "product_id",
            f"'{public('baskets/instacart/order_products__train.parquet')}'",
        )
    if name == "online-retail":
        file = f"read_csv('{public('baskets/online_retail.csv.gz')}', all_varchar = true)"
        return numbered("InvoiceNo", "dense_rank() over (order by StockCode)", file)
    return f"from read_csv('{public(_TABLES[name])}', all_varchar = true)"


def _blended(source, baskets):
    """A coin for each item says which of two real baskets decides on it. Repeats are dropped."""
    return f"""with real as (select basket, list(item) as items from {source} group by basket),
        parents as (
            select id, hash(id, 'a') % baskets as first, hash(hash(id), 'b') % baskets as second
            from range({baskets}) as ids(id), (select count(*) as baskets from real)),
        blends as (
            select id, list_sort(
                list_filter(a.items, lambda item: hash(id * 100003 + item) % 2 = 0)
                || list_filter(b.items, lambda item: hash(id * 100003 + item) % 2 = 1)) as items
            from parents join real as a on a.basket = first join real as b on b.basket = second)
        select basket, unnest(items) as item
        from (select min(id)::int as basket, items from blends group by items) order by all"""


def _noisy_table(source, copies, con):
    """One cell in twenty takes a value of its column at random."""
    columns = [f'"{name}"' for name in con.sql(f"from {source}").columns]
    domains = ", ".join(
        f"list_sort(list_distinct(list({name}))) as domain_{at}" for at, name in enumerate(columns)
    )
    cells = ", ".join(
        f"""case when hash(hash(line, copy), {at}) % 20 = 0
            then domain_{at}[1 + (hash(hash(copy, {at}), line) % len(domain_{at}))::int]
            else {name} end as {name}"""
        for at, name in enumerate(columns)
    )
    return f"""select {cells} from (select row_number() over () as line, * from {source}),
        range({copies}) as copies(copy), (select {domains} from {source}) order by copy, line"""
