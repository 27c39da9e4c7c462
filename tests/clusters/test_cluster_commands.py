"""The commands: generate, clusters, assign and stirr."""

import json


def test_generate_then_cluster_then_assign(cli, tmp_path):
    table, saved = tmp_path / "table.csv", tmp_path / "saved.parquet"
    made = ["--rows", 5000, "--attributes", 3, "--domain", 10, "--share", 0.2]
    assert cli("generate", "clusters", *made, "--region", "0-1,*,7", "-o", table)[0] == 0

    code, out, err = cli("clusters", table, "-o", saved, "--format", "json")
    assert code == 0
    assert [row["region"] for row in json.loads(out)] == [{"a1": ["0", "1"], "a3": ["7"]}]
    assert "1 cluster, covering" in err

    _, out, _ = cli("assign", table, "--clusters", saved, "--name", "part", "--format", "json")
    for row in json.loads(out):
        assert row["part"] == (1 if row["a1"] in "01" and row["a3"] == "7" else None)

    _, out, _ = cli("stirr", table, "--columns", "a1,a3", "--basins", 1, "--format", "json")
    assert max(json.loads(out), key=lambda row: row["weight"])["value"] == "7"

    code, out, err = cli("clusters", table, "--no-subspace", "--bins", "a2=2")
    assert (code, out[:10]) == (0, "0 clusters")
    assert "Try --subspace" in err


def test_baskets_go_to_standard_output(cli):
    code, out, _ = cli("generate", "baskets", "--baskets", 3)
    assert code == 0
    assert {line.split(",")[0] for line in out.splitlines()} == {"basket", "1", "2", "3"}


def test_a_bad_region_is_explained(cli):
    code, _, err = cli("generate", "clusters", "--region", "0..9")
    assert code == 2
    assert "0-9 or *" in err
