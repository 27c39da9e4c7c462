"""Test data in, results out."""

import json
import subprocess
import sys
from pathlib import Path

import pyarrow as pa

from sqlmine import Baskets, apriori

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"


def baskets_of(lists, **options):
    """Baskets from lists of items, or from strings of one-letter items."""
    return Baskets.from_lists(
        pa.table({"items": [list(each) for each in lists]}), "items", **options
    )


def random_baskets(rng, letters="abcdefg"):
    letters = letters[: rng.randint(2, len(letters))]
    chances = [rng.choice([0.15, 0.5, 0.8, 1]) for _ in letters]
    baskets = [
        [letter for letter, chance in zip(letters, chances, strict=True) if rng.random() < chance]
        for _ in range(rng.choice([3, 12, 40, 150]))
    ]
    return [basket + basket[-1:] * rng.choice([0, 0, 0, 1, 6]) for basket in baskets] + [
        list(letters[:2])
    ]


def records(result):
    rows = result.relation
    return (rows.toArrow() if hasattr(type(rows), "toArrow") else rows.to_arrow_table()).to_pylist()


def counts(itemsets):
    found = {tuple(row["items"]): row["count"] for row in records(itemsets)}
    assert len(found) == len(itemsets)
    return found


def by_rule(rules):
    found = {(tuple(row["antecedent"]), tuple(row["consequent"])): row for row in records(rules)}
    assert len(found) == len(rules)
    return found


def words(itemsets):
    return {"".join(items): count for items, count in counts(itemsets).items()}


def arrows(rules):
    return {
        f"{''.join(given)}>{''.join(then)}": row for (given, then), row in by_rule(rules).items()
    }


def run_alone(script, database=":memory:"):
    """The rows of a script, from a process that has never imported sqlmine."""
    program = (
        "import duckdb, json, sys; con = duckdb.connect(sys.argv[1]);"
        "print(json.dumps(con.execute(sys.stdin.buffer.read().decode()).fetchall(), default=str))"
    )
    ran = subprocess.run(
        [sys.executable, "-c", program, str(database)],
        input=script.encode(),
        capture_output=True,
        check=False,
    )
    assert ran.returncode == 0, ran.stderr.decode()
    return json.loads(ran.stdout)


def as_json(result):
    return json.loads(json.dumps(result.relation.fetchall(), default=str))


def item_counts(baskets):
    """How many baskets hold each item."""
    found = counts(apriori(baskets, min_count=1, max_length=1))
    return {item: count for (item,), count in found.items()}


def padded_rows(lists):
    width = max(map(len, lists))
    return [[*items, *[None] * (width - len(items))] for items in lists]
