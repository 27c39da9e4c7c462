"""Public data sets with known answers."""

from collections import Counter
from math import log
from statistics import mean

import sqlmine

LABELLED = [
    ("house-votes-84.data", False, 0),
    ("mushrooms.csv", True, 0),
    ("soybean-small.data", False, -1),
    ("breast-cancer-wisconsin.data", False, -1),
    ("zoo.csv", True, -1),
]


def entropy(labels):
    return -sum(n / len(labels) * log(n / len(labels)) for n in Counter(labels).values())


def purity_and_nmi(pairs):
    largest = {cluster: n for (cluster, _), n in reversed(Counter(pairs).most_common())}
    apart = sum(map(entropy, zip(*pairs, strict=True)))
    return sum(largest.values()) / len(pairs), 2 * (apart - entropy(pairs)) / apart


def test_the_defaults_match_k_modes_told_the_true_k(data, con):
    scores = []
    for file, header, label_at in LABELLED:
        table = con.read_csv(data / "categorical" / file, header=header, all_varchar=True)
        label = table.columns[label_at]
        found = sqlmine.cactus(table.select(f"* exclude ({label})"), con=con)
        assert 2 <= len(found) <= 12
        labelled = found.assign(table, nearest=True, con=con)
        scores.append(purity_and_nmi(labelled.relation.select(f"cluster, {label}").fetchall()))
    purity, nmi = map(mean, zip(*scores, strict=True))
    assert purity >= 0.906
    assert nmi >= 0.666


def test_a_full_factorial_design_has_no_clusters(data):
    columns = [f"column{at}" for at in range(6)]
    found = sqlmine.cactus(data / "categorical/car.data", columns, header=False)
    assert len(found) == 0
    assert "look independent" in found.notes[-1]


def test_ids_and_numbers_beside_categories(data):
    found = sqlmine.cactus(data / "categorical/titanic.csv")
    assert found.columns == [
        "Survived",
        "Pclass",
        "Sex",
        "Age",
        "SibSp",
        "Parch",
        "Fare",
        "Embarked",
    ]
    assert '"Age", "Fare"' in found.notes[1]


def test_venues_that_share_first_authors(data):
    found = sqlmine.cactus(
        data / "categorical/dblp_authors.csv",
        ["first_author", "venue"],
        expected="uniform",
        kappa=3,
    )
    pairs = [row[2:4] for row in found.similarities_of("venue").fetchall()]
    for venue, closest in [("cvpr", "iccv"), ("icml", "nips"), ("soda", "stoc")]:
        assert set(next(pair for pair in pairs if venue in pair)) == {venue, closest}
    triples = found.projections.filter("attribute = 'venue' and size >= 3").select("members")
    assert (["aistats", "icml", "nips"],) in triples.limit(5).fetchall()
