"""Tables to cluster, and the definition of a cluster, searched by brute force."""

import random
from collections import Counter
from fractions import Fraction
from itertools import chain, combinations, product
from math import comb, prod

import duckdb

K = [("red", "S", "web")] * 10 + [("blue", "L", "shop")] * 10
K_COLUMNS = ["colour", "size", "channel"]
RED = {"colour": ["red"], "size": ["S"], "channel": ["web"]}
BLUE = {"colour": ["blue"], "size": ["L"], "channel": ["shop"]}


def connection_with(rows, columns=None, name="t"):
    """A connection with the rows as a table of text columns."""
    columns = columns or [f"c{at}" for at in range(len(rows[0]))]
    con = duckdb.connect()
    quoted = ", ".join('"{}" varchar'.format(column.replace('"', '""')) for column in columns)
    con.execute(f"create table {name} ({quoted})")
    cells = (", ".join(map(_literal, row)) for row in rows)
    con.execute(f"insert into {name} values " + ", ".join(f"({row})" for row in cells))
    return con


def _literal(value):
    return "null" if value is None else "'{}'".format(str(value).replace("'", "''"))


def regions(clusters):
    return [region for (region,) in clusters.relation.select("region").fetchall()]


def frozen(region):
    return frozenset((name, str(value)) for name, values in region.items() for value in values)


def is_part_of_any(region, others):
    return any(all(other.get(name) == side for name, side in region.items()) for other in others)


def counted(clusters):
    return {frozen(r): n for r, n in clusters.relation.select("region, count").fetchall()}


def random_table(seed):
    """Rows from a few overlapping regions, with noise and NULLs."""
    rng = random.Random(seed)
    sizes = [rng.randint(2, 5) for _ in range(rng.randint(2, 4))]
    sources = [
        [rng.sample(range(size), rng.randint(1, size - 1)) for size in sizes]
        for _ in range(rng.randint(2, 5))
    ] + [[range(size) for size in sizes]]
    return [
        tuple(None if rng.random() < 0.03 else f"v{rng.choice(side)}" for side in source)
        for source in rng.choices(sources, k=rng.randint(30, 400))
    ]


class Definition:
    def __init__(self, rows, alpha, *, uniform, significance=1):
        self.rows = [{(f"c{at}", v) for at, v in enumerate(row) if v is not None} for row in rows]
        self.alpha, self.uniform = Fraction(str(alpha)), uniform
        self.frequency = Counter(chain.from_iterable(self.rows))
        self.domains = {
            name: sorted(value for value in self.frequency if value[0] == name)
            for name in sorted({name for name, _ in self.frequency})
        }
        pairs = [(a, b) for a, b in combinations(self.frequency, 2) if a[0] != b[0]]
        dense = [pair for pair in pairs if self.is_dense([[pair[0]], [pair[1]]])]
        if significance < 1:
            level = Fraction(str(significance)) / len(pairs)
            any_real = any(self.chance(*pair) <= level / 10 for pair in dense)
            sure = [pair for pair in dense if any_real and self.chance(*pair) <= level]
            dense = self._with_vouched(sure, dense)
        self.connected = {*dense, *((b, a) for a, b in dense)}

    def _with_vouched(self, pairs, dense):
        while True:
            links = {*pairs, *((b, a) for a, b in pairs)}
            more = [
                (a, b)
                for a, b in dense
                if (a, b) not in links
                and sum((a, c) in links and (b, c) in links for c in self.frequency) >= 8
            ]
            if not more:
                return pairs
            pairs = [*pairs, *more]

    def count(self, sides):
        return sum(all(not row.isdisjoint(side) for side in sides) for row in self.rows)

    def share(self, side):
        if self.uniform:
            return Fraction(len(side), len(self.domains[side[0][0]]))
        return Fraction(sum(self.frequency[value] for value in side), len(self.rows))

    def is_dense(self, sides):
        return self.count(sides) > self.alpha * len(self.rows) * prod(map(self.share, sides))

    def chance(self, a, b):
        n, left, right = len(self.rows), self.frequency[a], self.frequency[b]
        tail = range(self.count([[a], [b]]), min(left, right) + 1)
        return Fraction(
            sum(comb(left, k) * comb(n - left, right - k) for k in tail), comb(n, right)
        )

    def admits(self, values, value):
        return all(other[0] == value[0] or (other, value) in self.connected for other in values)

    def clusters(self, *, subspace, dense_only=True):
        found = {}
        for sides in self._connected_regions(list(self.domains.values())):
            values = set(chain.from_iterable(sides))
            if len(sides) < (2 if subspace else len(self.domains)):
                continue
            maximal = not any(self.admits(values, v) for v in self.frequency if v not in values)
            if maximal and (self.is_dense(sides) or not dense_only):
                found[frozenset(values)] = self.count(sides)
        return found

    def _connected_regions(self, domains):
        if not domains:
            yield []
            return
        subsets = [s for n in range(1, len(domains[0]) + 1) for s in combinations(domains[0], n)]
        for sides in self._connected_regions(domains[1:]):
            yield sides
            for side in subsets:
                if all(p in self.connected for p in product(side, chain.from_iterable(sides))):
                    yield [side, *sides]
