"""Public data sets with known answers."""

from collections import Counter
from math import log
from statistics import mean

import pytest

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
    assert nmi >= 0.66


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
    assert ({"Survived": ["1"], "Sex": ["female"]}, 233) in found.relation.select(
        "region, count"
    ).fetchall()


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


@pytest.mark.slow
def test_segments_match_latent_classes_without_being_told_k(data, con, tmp_path):
    def nmi(path, header=True, label_at=-1):
        table = con.read_csv(path, header=header, all_varchar=True)
        label = table.columns[label_at]
        table.select(f"* exclude ({label})").write_csv(str(tmp_path / "rows.csv"))
        labelled = sqlmine.segment(tmp_path / "rows.csv").assign(tmp_path / "rows.csv")
        columns = (labelled.relation.select("segment"), table.select(label))
        return purity_and_nmi(list(zip(*(each.fetchall() for each in columns), strict=True)))[1]

    assert mean(nmi(data / "categorical" / file, *rest) for file, *rest in LABELLED) >= 0.69
    assert mean(map(nmi, sorted((data / "labelled").glob("*.csv")))) >= 0.25
