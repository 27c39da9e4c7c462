"""The least time that SQL needs for the work on which sqlmine misses or only matches its peers.

python benchmarks/floors.py

Each is a few bare statements for the first part of the work. They trust that integer keys are sorted
and that no row repeats, check nothing, and stop before any itemset of three items.
"""

import datasets
import duckdb
from harness import contender, machine, race, table_head, table_row

KEYS_A_RANGE = 2**19 - 4  # so that DuckDB groups them in an array that stays in the cache


def items(rows, least, by=""):
    return f"""create table items as
        select *, (row_number() over (partition by {by} 1 order by rows desc))::usmallint as code
        from (select {by} item, count(*) as rows from {rows} group by all having rows >= {least})"""


def grouped(rows):
    ((last,),) = duckdb.sql(f"select max(basket) from {rows}").fetchall()
    return [
        f"""{"insert into baskets" if first else "create table baskets as"}
        select list(code) as codes from {rows} join items using (item)
        where basket between {first} and {first + KEYS_A_RANGE - 1} group by basket"""
        for first in range(0, last + 1, KEYS_A_RANGE)
    ]


def pairs(least, by=""):
    """The remainders tell DuckDB that an array of counters will do."""
    return f"""create table pairs as
        select {by} a % (getvariable('codes') + 1)::usmallint, b % getvariable('codes')::usmallint
        from (select *, unnest(codes) as b
            from (select *, unnest(codes) as a from baskets where len(codes) > 1))
        where a > b group by all having count(*) >= {least}"""


CODES = "set variable codes = (select max(code) from items)"


def sparse(rows, least):
    return [items(rows, least), CODES, *grouped(rows), pairs(least)]


def thresholds(rows, least):
    """Triples take one more pass over the items of the baskets, at each threshold."""
    again = "select code, count(*) from (select unnest(codes) as code from baskets) group by code"
    return [*sparse(rows, least), *[again] * 6]


def segments(rows, least):
    baskets = f"""create table baskets as select store, list(code) filter (code > 0) as codes
        from {rows} left join items using (store, item) group by basket, store"""
    return [items(rows, least, "store,"), CODES, baskets, pairs(least, "store,")]


def text(rows, least):
    """A support needs the number of all baskets, so the rows of rare items are grouped too."""
    baskets = f"""create table baskets as select list(code) filter (code > 0) as codes
        from {rows} left join items using (item) group by basket"""
    return [items(rows, least), baskets]


def dense(rows, least):
    merged = "create table merged as select mask, count(*) from baskets group by mask"
    baskets = f"""create view baskets as select basket, bit_or(bit) as mask
        from {rows} join (select item, 1::ubigint << code::ubigint as bit from items) using (item)
        group by basket"""
    return [items(rows, least), baskets, merged]


def dense_values(rows, least):
    values = f"""create table sums as select mask, code, sum(value)
        from {rows} join items using (item) join baskets using (basket) group by mask, code"""
    return [*dense(rows, least)[:-1], values]


def wide(rows, _):
    columns = [f'"{name}"' for name in duckdb.sql(f"from {rows}").columns]
    counts = [f"select {name}, count(*) from {rows} group by all" for name in columns]
    merged = f"select count(*) from {rows} group by hash({', '.join(columns)})"
    return [" union all ".join(counts), f"create table merged as {merged}"]


def lines(file, least):
    rows = f"""create table lines as
        select row_number() over () as basket, unnest(string_split(trim(line), ' ')) as item
        from read_csv({file}, columns = {{line: 'varchar'}}, header = false, auto_detect = false)"""
    baskets = """create table baskets as
        select list(code) as codes from lines join items using (item) group by basket"""
    return [rows, items("lines", least), CODES, baskets, pairs(least)]


WORK = {
    sparse: "count items, group, count pairs",
    thresholds: "the same, and six passes over the baskets",
    segments: "count items, group, count pairs, by store",
    text: "count items, group",
    dense: "count items, group, merge",
    dense_values: "count items, group, sum each item's value in equal baskets",
    wide: "count values, merge rows",
    lines: "read the text, count items, group, count pairs",
}
CASES = [
    ("online-retail x65", 25_000, sparse),
    ("BMS x260", 31_000, sparse),
    ("retail x40", 17_000, sparse),
    ("retail x40", 3_500, thresholds),
    ("retail x40 stores", 117, segments),
    ("retail x40 text", 17_000, text),
    ("chess x280", 540_000, dense),
    ("mushroom x200", 400_000, dense),
    ("mushroom x200 sales", 400_000, dense_values),
    ("adult x42", 200_000, wide),
    ("chess", 2_557, lines),
    ("retail", 89, lines),
]


def bare(name, least, kind):
    path = datasets.fimi_file(name) if kind is lines else datasets.path(name)
    statements = kind(f"'{path}'", least)
    settings = {
        "perfect_ht_threshold": 16 if kind is lines else 24,
        "preserve_insertion_order": False,
        "enable_progress_bar": False,
    }

    def work():
        con = duckdb.connect()
        for setting, value in settings.items():
            con.execute(f"set {setting} = {value}")
        return [con.execute(statement).fetchall() for statement in statements]

    return work, len


if __name__ == "__main__":
    print(machine())
    table_head("Floors", "Input", "Count", "Bare SQL", "Seconds")
    for name, least, kind in CASES:
        (timing,) = race({name: contender(bare, name, least, kind)}, {}).values()
        table_row(name, f"{least:,}", WORK[kind], f"{timing.median:.2g}")
