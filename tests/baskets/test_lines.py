"""A file of lines is read; a file of another shape is named, with the way to read it."""

import csv
import random
import re
import shlex
from collections import Counter

import pytest

from sqlmine import Baskets, Error, apriori

from making import FIXTURES, item_counts, records

LISTS = [["figs", "oats"], ["oats", "figs"], ["soap", "figs", "oats"], ["soap"]] * 6


def lines(write, header=None):
    rows = [write(at, items) for at, items in enumerate(LISTS, 1)]
    return "\n".join([*([header] if header else []), *rows, ""])


def plain(at, items):
    return ",".join(items)


def padded(at, items):
    return ",".join([*items, "", ""][:3])


def pointed(at, items):
    first, *others = numbered(items).split()
    return padded(at, [first, *(f"{each}.0" for each in others)])


def flags(yes, no):
    return lambda at, items: ",".join(yes if i in items else no for i in ("figs", "oats", "soap"))


def numbered(items):
    return " ".join(str(len(item) + ord(item[0])) for item in items)


ROWS = "".join(f"{at},{item}\n" for at, items in enumerate(LISTS) for item in items)
OTHER_SHAPES = {
    "slots": (lines(padded, "first,second,third"), "looks like a header"),
    "slots and a count": (
        lines(lambda at, i: f"{len(i)},{padded(at, i)}", "Item(s),Item 1,Item 2,Item 3"),
        "--slots 'Item [*]'",
    ),
    "slots from pandas": (lines(lambda at, i: f"{at},{padded(at, i)}", ",0,1,2"), "--all-slots"),
    "numbers from pandas": (lines(pointed, "0,1,2"), "a header; read it with --all-slots"),
    "numbers from pandas without a header": (lines(pointed), "7.0; read it with --all-slots"),
    "a Series from pandas": (lines(lambda at, i: f'"{i}"', "0"), "--list 0"),
    "written lists with a header": (lines(lambda at, i: repr(i), "bought"), "--lines --skip 1"),
    "ids and quoted lists": (lines(lambda at, i: f'{at},"{plain(at, i)}"'), "--list column1"),
    "a word on top": (lines(plain, "Products"), "--lines --skip 1"),
    "ids": (
        lines(lambda at, i: f"{at},{plain(at, i)}"),
        "an id; read it with --lines --skip-fields 1",
    ),
    "ids and a header": (
        lines(lambda at, i: f"T{at},{plain(at, i)}", "TID,items"),
        "--skip 1 --skip-fields 1",
    ),
    "counts": (lines(lambda at, i: f"{len(i)},{plain(at, i)}"), "a count"),
    "dates": (lines(lambda at, i: f"2025-01-0{at % 3 + 1},{plain(at, i)}"), "--skip-fields 1"),
    "ids among numbers": (lines(lambda at, i: f"{at} {len(i)} {numbered(i)}"), "--skip-fields 2"),
    "ids among codes": (
        lines(lambda at, i: f"T{at}00," + ",".join(f"I{ord(x[0])}" for x in i)),
        "an id",
    ),
    "quoted": (
        lines(lambda at, i: f'"{plain(at, i)}"'),
        "in quotes.*--list column0 --sep , --no-header",
    ),
    "quoted with a header": (
        lines(lambda at, i: f'"{plain(at, i)}"', "Transaction"),
        "--list Transaction --sep ,",
    ),
    "spmf": (lines(lambda at, i: numbered(i), "@CONVERTED_FROM_TEXT\n\n@ITEM=1=figs"), "--skip 3"),
    "long spmf": (
        lines(lambda at, i: numbered(i), "\n".join(["@ITEM=1=a b"] * 1200)),
        "--skip 1200",
    ),
    "a title": (lines(plain, "Sales in March,\n,"), "--skip 1"),
    "a comment": (lines(plain, "# March"), "--skip 1"),
    "flags": (lines(flags("1", "0"), "figs,oats,soap"), "--all-flags"),
    "flags without a header": (lines(flags("t", "?")), "--all-flags --no-header"),
    "rows": ("order,product\n" + ROWS, "--basket order --item product"),
    "rows with decimal commas": (
        "order;product;price\n" + ROWS.replace(",", ";").replace("\n", ";1,5\n"),
        "';' between its columns; read it with --basket order --item product",
    ),
    "ids and a tab": (lines(lambda at, i: f"{at}\t{plain(at, i)}"), "--list column1"),
    "a header, ids and a tab": (
        lines(lambda at, i: f"{at}\t{plain(at, i)}", "id\titems"),
        "--list items",
    ),
    "rows without a header": (ROWS, "--basket column0 --item column1 --no-header"),
}
ASKED = ("--min-count", 1, "--max-length", 1, "--format", "csv")


def single_counts(output):
    return [row["count"] for row in csv.DictReader(output.splitlines()) if row["length"] == "1"]


@pytest.mark.parametrize(("text", "advice"), OTHER_SHAPES.values(), ids=OTHER_SHAPES)
def test_another_shape_is_named_with_a_way_that_reads_it(cli, file_of, text, advice):
    file, sep = file_of(text), "," if "," in text else " "
    code, _, error = cli("itemsets", file, "--lines", "--sep", sep, *ASKED)
    assert code == 1
    assert re.search(advice, error)
    way = shlex.split(re.search(r"read it with (.*)\. If", error)[1])
    assert single_counts(cli("itemsets", file, *way, *ASKED)[1]) == ["18", "18", "12"]
    assert cli("itemsets", file, "--lines", "--sep", sep, "--as-is", *ASKED)[0] == 0


@pytest.mark.parametrize(
    "text",
    [
        *(text for text, _ in OTHER_SHAPES.values()),
        lines(plain),
        lines(lambda at, i: ";".join(i)),
        lines(lambda at, i: repr(i)),
        lines(lambda at, i: f'{at},"{i}"', "order,bought"),
    ],
    ids=[*OTHER_SHAPES, "lines", "semicolons", "written lists", "lists in cells"],
)
def test_a_command_without_a_shape_is_given_one_that_works(cli, file_of, text):
    code, _, error = cli("itemsets", file_of(text), "--format", "csv")
    program, *words = shlex.split(error.split("Try: ")[1])
    assert (code, program) == (2, "sqlmine")
    assert single_counts(cli(*words)[1]) == ["18", "18", "12"]


@pytest.mark.parametrize("command", ["rules", "affinities", "profile"])
def test_the_columns_are_shown_and_the_command_is_whole(cli, command):
    _, _, error = cli(command, FIXTURES / "orders.csv")
    assert 'The columns are "order_id"' in error
    assert "--basket order_id --item product" in error
    assert cli(*shlex.split(error.split("Try: ")[1])[1:])[0] == 0


@pytest.mark.parametrize("shape", ["slots and a count", "spmf", "quoted", "ids"])
def test_advice_in_python_can_be_run(file_of, engine, shape):
    text = OTHER_SHAPES[shape][0]
    source = file_of(text)
    with pytest.raises(Error) as caught:
        item_counts(Baskets.from_lines(source, "," if "," in text else " ", con=engine))
    call = re.search(r"read it with (.*)\)\. If", str(caught.value))[1] + ", con=engine)"
    advised = eval(call, {"Baskets": Baskets, "source": source, "engine": engine})
    assert sorted(item_counts(advised).values()) == [12, 18, 18]


def test_a_dry_run_names_the_shape_too(file_of):
    baskets = Baskets.from_lines(file_of(OTHER_SHAPES["flags"][0]))
    with pytest.raises(Error, match="from_flags"):
        apriori(baskets, min_count=1, max_length=1, dry_run=True)


@pytest.mark.parametrize("seed", range(40))
def test_true_baskets_are_not_refused(file_of, seed):
    rng = random.Random(seed)
    name = rng.choice(["{}", "item {}", "I{}", "#tag{}", "@user{}", "size={}"]).format
    pool, width = rng.choice([8, 40, 5000]), rng.choice([None, None, 3])
    lists = [
        [name(item) for item in sorted(rng.sample(range(pool), width or rng.randint(1, 6)))]
        for _ in range(rng.choice([30, 400]))
    ]
    file = file_of("".join(",".join(items) + "\n" for items in lists))
    assert item_counts(Baskets.from_lines(file)) == Counter(i for items in lists for i in items)


@pytest.mark.parametrize("sep", [",", " ", " | "])
def test_tidy_and_untidy_lines_agree(file_of, engine, sep):
    rows = [
        ["sep=", ""][: 2 * (sep == ",")],
        ["a", "é"],
        ["\xa0a", "", "é\xa0", ""],
        ["", ""],
        ['""'],
        [f'"c{sep}d"', '"a"'],
        ["a"],
    ]
    file = file_of("".join(sep.join(row) + "\n" for row in rows))
    found = apriori(Baskets.from_lines(file, sep, con=engine), min_support=0.25, max_length=1)
    assert [(row["items"], row["support"]) for row in records(found)] == [
        (["a"], 1),
        (["é"], 0.5),
        ([f"c{sep}d"], 0.25),
    ]


def test_where_sees_the_items_of_a_line(file_of):
    baskets = Baskets.from_lines(file_of(lines(padded)), where="len(items) = 3")
    assert item_counts(baskets) == {"figs": 6, "oats": 6, "soap": 6}


def test_items_that_differ_only_in_case_get_a_note(file_of):
    (note,) = apriori(Baskets.from_lines(file_of("figs,oats\nFigs\n")), min_count=1).notes
    assert '"Figs" and "figs"' in note


@pytest.mark.parametrize("other", ["green\xa0tea", "Green tea.", "\uff47reen tea"])
def test_items_that_look_alike_get_a_note(file_of, engine, other):
    baskets = Baskets.from_lines(file_of(f"green tea,1.5\n{other},15\n"), con=engine)
    (note,) = apriori(baskets, min_count=1).notes
    assert re.search(r"look alike.*\(2 in all\)", note)


@pytest.mark.parametrize("sep", ";\t|")
def test_the_separator_is_found_unless_one_is_named(file_of, sep):
    file = file_of(lines(lambda at, i: sep.join(i)))
    assert item_counts(Baskets.from_lines(file)) == {"figs": 18, "oats": 18, "soap": 12}
    with pytest.raises(Error, match="look divided by"):
        item_counts(Baskets.from_lines(file, ","))


def test_flags_with_the_row_names_of_r_are_no_lines(file_of):
    text = lines(lambda at, i: f'"{at}",{flags("TRUE", "FALSE")(at, i)}', '"figs","oats","soap"')
    with pytest.raises(Error, match="from_flags"):
        item_counts(Baskets.from_lines(file_of(text)))
    with pytest.raises(Error, match="put ',' at the start of the header"):
        item_counts(Baskets.from_flags(file_of(text)))
    assert item_counts(Baskets.from_flags(file_of("," + text)))["figs"] == 18


@pytest.mark.parametrize(
    ("text", "way"),
    [
        ("Item1,Item2,Item3\n7,8,0\n7,0,0\n9,8,7\n8,0,0\n", "--all-slots --min"),
        ("col1,col2,col3\ntea,jam,\ntea,,\nrye,jam,tea\n", "--all-slots --min"),
        ("tea,jam,rye\n1,0,\n2,1,\n,1,3\n0,0,1\n", "--all-flags --min"),
    ],
)
def test_padded_slots_are_told_from_quantities(cli, file_of, text, way):
    assert way in cli("itemsets", file_of(text))[2].split("Try: ")[1]


def test_mostly_lone_numbers_do_not_hide_the_separator(file_of):
    with pytest.raises(Error, match="look divided by ' '"):
        item_counts(Baskets.from_lines(file_of("1\n2\n3\n1\n1 2\n")))


def test_an_id_before_a_colon_is_named(tmp_path):
    path = tmp_path / "textbook.txt"
    path.write_text("T1: tea, jam\nT2: tea\nT3: jam, rye\n")
    with pytest.raises(Error, match=r'such as "T1:".*skip_fields=1'):
        apriori(Baskets.from_lines(path), min_count=2)
    path.write_text(path.read_text().replace(":", ","))
    found = apriori(Baskets.from_lines(path, skip_fields=1), min_count=2)
    assert found.relation.select("items, count").fetchall() == [(["jam"], 2), (["tea"], 2)]
