"""Tables of plain numbers give the same examples however they were saved."""

import contextlib
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessonkit import datasets
from lessonkit.text.messages import Refusal

from set_makers import seen

RNG = random.Random(0)
ROWS = [
    (round(RNG.uniform(-3, 3), 2), RNG.randrange(500, 90_000), kind)
    for kind in ("cat", "big dog")
    for _ in range(10)
]


def text(mark=",", above=("length,mass,kind",), row=lambda k, a, b, kind: [a, b, kind], below=()):
    lines = [mark.join(map(str, row(k, *cells))) for k, cells in enumerate(ROWS, 1)]
    return "\n".join([*(line.replace(",", mark) for line in above), *lines, *below])


@pytest.fixture
def table(tmp_path):
    def read(content):
        (tmp_path / "t.csv").write_bytes(content.encode())
        return datasets.table_of_numbers(tmp_path / "t.csv")

    return read


def with_commas(k, a, b, kind):
    return [str(a).replace(".", ","), f"{b:,}".replace(",", "."), kind]


FORMS = {
    "no header": text(above=()),
    "a title": text(above=["Class 9,2024", "", "length,mass,kind"]),
    "only a title": text(above=["Our pets"]),
    "numbered columns": text(above=["2023,2024,label"]),
    "bom and crlf": "\ufeff" + text().replace("\n", "\r\n"),
    "tabs": text("\t"),
    "bars": text("|"),
    "spaces": text("  ", row=lambda k, a, b, kind: [a, b, f'"{kind}"']),
    "decimal commas": text(";", row=with_commas),
    "quoted decimal commas": text(row=lambda *row: [f'"{cell}"' for cell in with_commas(*row)]),
    "thousands": text(row=lambda k, a, b, kind: [a, f'"£{b:,}"', kind]),
    "accounts": text(row=lambda k, a, b, kind: [f"({-a})" if a < 0 else a, b, kind]),
    "the page's minus": text().replace("-", "−"),
    "label first": text(above=(), row=lambda k, a, b, kind: [kind, a, b]),
    "label between": text(above=["a,Class,b"], row=lambda k, a, b, kind: [a, kind, b]),
    "twin labels": text().replace("cat", "Cat", 2),
    "totals": text(below=[f"{sum(r[0] for r in ROWS):.2f},{sum(r[1] for r in ROWS)}"]),
    "average and a note": text(below=["1,2,Average", "weighed in May"]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_as_people_save_it(table, form):
    found = table(FORMS[form])
    assert seen(found) == seen(table(text()))
    assert sorted((*e.inputs, found.classes[e.label]) for e in found.training + found.testing) == (
        sorted(ROWS)
    )
    assert Counter(one.label for one in found.testing) == {0: 2, 1: 2}


@pytest.mark.parametrize(
    ("name", "cell", "cause"),
    [
        ("pet id", lambda k: k * k, "only numbers the rows"),
        ("place", lambda k: 100 + k, "only numbers the rows"),
        ("name", lambda k: f"pet {k}", "holds words"),
        ("year", lambda k: 2024, "never changes"),
        ("notes", lambda k: "" if k % 7 else 1.5, "mostly empty"),
    ],
)
def test_a_column_that_is_no_input_is_left_out_and_named(table, name, cell, cause):
    first = table(text(above=[f"{name},length,mass,kind"], row=lambda k, *row: [cell(k), *row]))
    last = table(text(above=[f"length,mass,kind,{name}"], row=lambda k, *row: [*row, cell(k)]))
    for found in (first, last):
        assert (seen(found), found.columns) == (seen(table(text())), ["length", "mass"])
        (warning,) = found.warnings
        assert repr(name) in warning
        assert cause in warning


@pytest.mark.parametrize(
    "row", [",7,cat", "1.5,?,cat", "nan,7,cat", "1e308,7,cat", "1.5,7,", "1..5,7,cat"]
)
@pytest.mark.parametrize("above", [(), ("length,mass,kind",)])
def test_a_row_with_a_gap_is_left_out_and_named(table, row, above):
    found = table(text(above=[*above, row]))
    assert seen(found) == seen(table(text()))
    assert f"1 row with a value missing: line {len(above) + 1} (" in found.warnings[0]


@pytest.mark.parametrize("first", [True, False])
def test_labels_that_are_numbers_are_found_at_either_end(table, first):
    found = table(text(above=(), row=lambda k, a, b, _: [k % 2, a, b] if first else [b, a, k % 2]))
    assert found.classes == ["0", "1"]
    assert found.columns == (["column 2", "column 3"] if first else ["column 1", "column 2"])


def rows_of(header, row, count=36):
    return "\n".join([header, *(",".join(map(str, row(k))) for k in range(count))])


def test_y_beside_x_is_a_coordinate(table):
    found = table(rows_of("group,x,y", lambda k: ["rb"[k % 2], k % 7, k // 6]))
    assert (found.classes, found.columns) == (["b", "r"], ["x", "y"])


@pytest.mark.parametrize(
    ("first", "last"), [("Sex", ["0", "1"]), ("Sex", ["no", "yes"]), ("Class", ["no", "yes"])]
)
def test_two_columns_that_could_each_be_the_label_are_asked_about(table, first, last):
    content = rows_of(f"{first},Hours,Passed", lambda k: ["FM"[k % 2], k / 7, last[k // 18]])
    with pytest.raises(Refusal, match=f"could be {first} or Passed"):
        table(content)
    assert (
        table(content.replace("Passed", "label").replace("F,", "1,").replace("M,", "2,")).classes
        == last
    )


@pytest.mark.parametrize(("cell", "kept"), [("{}", ["a"]), ("{}.0", ["plant", "a"])])
def test_whole_numbers_that_only_rise_are_ids_unless_written_as_measurements(table, cell, kept):
    content = rows_of("plant,a,label", lambda k: [cell.format(k * k), k * 5 % 7, k // 12])
    assert table(content).columns == kept


def test_copies_of_a_row_stay_on_one_side(table):
    found = table("\n".join([text(), text(above=()), text(above=())]))
    assert (len(found.training), len(found.testing)) == (48, 12)
    assert not {(*e.inputs,) for e in found.training} & {(*e.inputs,) for e in found.testing}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (text(above=(), row=lambda k, a, b, _: [k % 2, a, k % 3]), "could be column 1 or column 3"),
        (text(above=(), row=lambda k, a, b, _: [a, b]), "neither its first column nor its last"),
        (text(below=["1,5,7,cat"]), "line 22, has 4 values"),
        (
            text(above=(), row=lambda k, a, b, kind: [5, kind]),
            "no column of numbers.*never changes",
        ),
        (text(above=["a,b,label"]).replace("big dog", "cat"), "only the class cat"),
        ("length,mass,kind", "no rows of numbers"),
    ],
    ids=range(6),
)
def test_an_unusable_table_is_refused_with_its_cause(table, content, cause):
    with pytest.raises(Refusal, match=cause):
        table(content)


@given(st.text('01,;.\n\t a-"', max_size=60))
def test_no_text_gives_a_traceback(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(content.encode())
    for read in (datasets.table_of_numbers, lambda path: datasets.for_training([path])):
        with contextlib.suppress(Refusal):
            assert read(path).testing
