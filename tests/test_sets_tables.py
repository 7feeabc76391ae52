"""Tables of plain numbers give the same examples however they were saved."""

import contextlib
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessonkit import datasets
from lessonkit.datasets.items import Remarks
from lessonkit.datasets.points import of_table
from lessonkit.text.messages import Refusal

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
    """Reads some text as a table. `table.said` then holds the warnings."""

    def read(content, label=None, ignore=()):
        (tmp_path / "t.csv").write_bytes(content.encode())
        with Remarks() as remarks:
            read.said = remarks.warnings
            return of_table(tmp_path / "t.csv", label, ignore, remarks)

    return read


def seen(points):
    """What a run would be given, whatever the columns were called."""
    return points.classes, *([e[:2] for e in part] for part in (points.training, points.testing))


def rows_of(header, row, count=36):
    return "\n".join([header, *(",".join(map(str, row(k))) for k in range(count))])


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
    "a minus behind": text(row=lambda k, a, b, kind: [f"{-a}-" if a < 0 else a, b, kind]),
    "the page's minus": text().replace("-", "−"),
    "label first": text(above=(), row=lambda k, a, b, kind: [kind, a, b]),
    "label between": text(above=["a,Class,b"], row=lambda k, a, b, kind: [a, kind, b]),
    "twin labels": text().replace("cat", "Cat", 2),
    "labels with a full stop": text().replace("cat", "cat.", 2),
    "a title of three parts": text(above=["Pets, Class 9, May", "length,mass,kind"]),
    "a line of units": text(above=["length,mass,kind", "cm,g,"]),
    "units": text(row=lambda k, a, b, kind: [f"{a} cm" if k % 3 else a, f"{b}{'gG'[k % 2]}", kind]),
    "units and no header": text(above=(), row=lambda k, a, b, kind: [f"{a} m²", f"{b} Kgs", kind]),
    "rupees": text("\t", row=lambda k, a, b, kind: [a, f"Rs. {b:,}", kind]),
    "doubled tabs": text("\t", row=lambda k, a, b, kind: [a, *[""] * (k % 3), b, kind]),
    "an empty column": text("\t", ["a,,b,kind"], lambda k, a, b, kind: [a, "", b, kind]),
    "R's header": text(" ", ["a,b,kind"], lambda k, a, b, kind: [f'"{9 * k}"', a, b, f'"{kind}"']),
    "no name for the label": text(above=["length,mass"]),
    "totals": text(below=[f"{sum(r[0] for r in ROWS):.2f},{sum(r[1] for r in ROWS)}"]),
    "average and a note": text(below=["1,2,Average", "weighed in May"]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_as_people_save_it(table, form):
    found = table(FORMS[form])
    assert seen(found) == seen(table(text()))
    assert sorted((*e.inputs, e.class_name) for e in found.training + found.testing) == sorted(ROWS)
    assert Counter(one.label for one in found.testing) == {0: 2, 1: 2}


@pytest.mark.parametrize("mark", "\t;")
def test_lakhs_show_that_the_other_commas_part_thousands(table, mark):
    found = table(f"pay{mark}label\n1,25,000{mark}a\n70,000{mark}b\n1,00,00,000{mark}a")
    assert [one.inputs for one in found.training] == [[125_000], [70_000], [10_000_000]]


@pytest.mark.parametrize(
    ("name", "cell", "cause"),
    [
        *((name, lambda k: k * k, "an id") for name in ("pet id", "StudentID", "S.N.", "Roll No")),
        ("name", lambda k: f"pet {k}", "names or codes"),
        ("ticket", lambda k: 700 + k if k % 4 else f"PC {k}", "names or codes"),
        ("size", lambda k: f"{k} cm" if k % 2 else f"{k} m", "mixes units (cm, m)"),
        ("year", lambda k: 2024, "never changes"),
        ("notes", lambda k: "" if k % 7 else 1.5, "mostly empty"),
    ],
)
def test_a_column_that_is_no_input_is_named_and_costs_no_rows(table, name, cell, cause):
    clean = seen(table(text()))
    for content in (
        text(above=[f"{name},length,mass,kind"], row=lambda k, *row: [cell(k), *row]),
        text(above=[f"length,mass,kind,{name}"], row=lambda k, *row: [*row, cell(k)]),
    ):
        found = table(content)
        assert (seen(found), found.columns) == (clean, ["length", "mass"])
        (warning,) = table.said
        assert repr(name) in warning
        assert cause in warning


@pytest.mark.parametrize("above", [(), [",length,mass,kind"]])
def test_a_first_column_with_no_name_is_an_id(table, above):
    content = text(above=above, row=lambda k, *row: [k * 7919 % 1000, *row])
    assert seen(table(content)) == seen(table(text()))


@pytest.mark.parametrize("name", ["age", "number", "acid", "marks"])
def test_a_named_measurement_is_kept_even_if_it_counts_up(table, name):
    found = table(rows_of(f"{name},a,label", lambda k: [k + 1, k * 5 % 7, k // 12]))
    assert found.columns == [name, "a"]
    assert f"--ignore {name}" in table.said[0]


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        (",7,cat", "is missing"),
        ("1.5,?,cat", "is missing"),
        ("?,n/a,cat", "is missing"),
        (",,cat", "is missing"),
        ("1.5,7,", "is missing"),
        ("1.5,7,NA", "is missing"),
        ("1e308,7,cat", "is '1e308'"),
        ("1..5,7,cat", "is '1..5'"),
        ("250,7000,cat", "is '250'"),
        ("-250,7000,cat", "is '-250'"),
    ],
)
@pytest.mark.parametrize("above", [(), ("length,mass,kind",)])
def test_a_row_with_a_missing_or_absurd_cell_is_left_out_and_named(table, row, fault, above):
    assert seen(table(text())) == seen(table(text(above=[*above, row])))
    assert f"{fault} (line {len(above) + 1})" in table.said[0]


@pytest.mark.parametrize("slip", ["17000", "1.7", "1.7 m", "absent"])
def test_a_height_that_cannot_be_right_is_left_out(table, slip):
    table(rows_of("height,label", lambda k: [slip if k == 9 else f"{150 + k} cm", k % 2]))
    assert f"height is {slip!r} (line 11)" in table.said[0]


@pytest.mark.parametrize("value", [lambda k: 1.5**k, lambda k: k + 9000 * (k % 6 == 0)])
def test_a_long_tail_or_a_group_of_large_values_is_not_absurd(table, value):
    table(rows_of("pay,label", lambda k: [value(k), k % 2]))
    assert table.said == []


def test_words_become_an_input_each_and_truths_become_numbers(table):
    words, truths = ["red", "Blue", "none", "RED", "red"], ["TRUE", "false"]
    found = table(rows_of("colour,wet,label", lambda k: [words[k % 5], truths[k % 2], k % 2], 5))
    assert found.columns == ["colour is Blue", "colour is none", "colour is red", "wet"]
    rows = [[0, 0, 1, 1], [1, 0, 0, 0], [0, 1, 0, 1], [0, 0, 1, 0], [0, 0, 1, 1]]
    assert [one.inputs for one in found.training] == rows


@pytest.mark.parametrize("header", ["cap,smell,eat", ""])
def test_a_table_of_only_words_keeps_every_row(table, header):
    content = rows_of(header, lambda k: [["flat", "size 9"][k % 2], "abc"[k % 3], "+-"[k % 2]], 60)
    found = table(content, label="3")
    assert (len(found.training), len(found.testing), len(found.columns)) == (48, 12, 5)


@pytest.mark.parametrize(
    ("header", "row", "label"),
    [
        ("", lambda k: [k % 2, k / 7, k / 3], "column 1"),
        ("", lambda k: [k / 7, k / 3, k % 2], "column 3"),
        ("group,x,y", lambda k: ["rb"[k % 2], k / 7, k / 6], "group"),
        ("births,mass,outcome", lambda k: [k % 12, k / 7, k % 2], "outcome"),
        ("warmth,floor,class", lambda k: [k / 7, k % 3, k % 2], "class"),
        ("sex,Target,port", lambda k: ["FM"[k % 2], k % 3, "CQS"[k % 3]], "Target"),
    ],
)
def test_a_label_that_stands_out_needs_no_flag(table, header, row, label):
    assert table(rows_of(header, row)).table.label == label


@pytest.mark.parametrize(
    ("header", "row", "choices"),
    [
        ("Sex,Hours,Passed", lambda k: ["FM"[k % 2], k / 7, k // 18], ["Sex", "Passed"]),
        ("class,hours,passed", lambda k: [9 + k % 2, k / 7, k // 18], ["class", "passed"]),
        ("age,lived,fare,port", lambda k: [k / 3, k % 2, k / 7, "CQS"[k % 3]], ["lived", "port"]),
        ("mass,grade,girl", lambda k: [k / 7, k % 5, k % 2], ["grade", "girl"]),
        ("sex,mass,rings", lambda k: ["FM"[k % 2], k / 7, k % 17], ["sex", "rings"]),
        ("sex,mass,Index", lambda k: ["FM"[k % 2], k / 7, k % 6], ["sex", "Index"]),
        ("area,rooms,price", lambda k: [k / 7, k % 4, k * 9000], ["rooms"]),
        ("", lambda k: [k % 2, k / 7, k % 3], ["1", "3"]),
    ],
)
def test_any_doubt_about_the_label_is_a_question_whose_answers_work(table, header, row, choices):
    with pytest.raises(Refusal, match=", ".join(f"--label {name}" for name in choices) + "$"):
        table(rows_of(header, row))
    for name in choices:
        assert table(rows_of(header, row), name.upper()).table.label.endswith(name)


def test_ignoring_a_rival_settles_the_label(table):
    content = rows_of("sex,a,a,passed", lambda k: ["FM"[k % 2], k / 7, k / 3, k // 18])
    assert table(content, ignore=["SEX", "2"]).columns == ["a (column 3)"]


@pytest.mark.parametrize("label", [None, "oak"])
def test_a_label_with_a_column_for_each_class_is_refused_with_that_cause(table, label):
    content = rows_of("a,ash,elm,oak", lambda k: [k / 7, *(int(k % 3 == n) for n in range(3))])
    with pytest.raises(Refusal, match=r"a column for each class \(ash, elm, oak\)"):
        table(content, label)
    assert table(content, "oak", ["ash", "elm"]).columns == ["a"]


def test_copies_of_a_row_stay_on_one_side(table):
    found = table("\n".join([text(), text(above=()), text(above=())]))
    assert (len(found.training), len(found.testing)) == (48, 12)
    assert not {(*e.inputs,) for e in found.training} & {(*e.inputs,) for e in found.testing}


def test_only_the_training_rows_set_the_scale(table):
    found = table(text())
    assert found.scale[1][0] == pytest.approx(sum(e.inputs[1] for e in found.training) / 16)


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        (text(above=(), row=lambda k, a, b, _: [a, b]), (), "no column of .* holds a few classes"),
        (text(below=["1,5,7,cat"]), (), "line 22, has 4 values"),
        (text(row=lambda k, a, b, kind: [5, 5, kind]), (), "no column to learn.*never changes"),
        (text(above=["a,b,label"]).replace("big dog", "cat"), (), "only the class cat"),
        ("length,mass,kind", (), "no rows of numbers"),
        (text(), ["knid"], "no column 'knid'.*1 to 3.*length, mass, kind"),
        (text(), ["0"], "no column '0'"),
        (text(), ["length"], "different values, and a label must"),
        (text(), ["kind", ["3"]], "both name"),
        (text(), ["kind", ["1", "2"]], "at least one more column"),
    ],
    ids=range(10),
)
def test_an_unusable_table_is_refused_with_its_cause(table, content, flags, cause):
    with pytest.raises(Refusal, match=cause):
        table(content, *flags)


@given(st.text('01,;.\n\t a-"', max_size=60))
def test_no_text_gives_a_traceback(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(content.encode())
    for read in (lambda: of_table(path, "1", (), Remarks()), lambda: datasets.for_training([path])):
        with contextlib.suppress(Refusal):
            assert read().training


@pytest.mark.parametrize(
    ("name", "rows", "inputs"),
    [
        ("booking-code.csv", 200, 2),
        ("count.csv", 100, 2),
        ("doubled-tabs.txt", 80, 2),
        ("firstgap.csv", 40, 3),
        ("index-camel.csv", 150, 2),
        ("index-unnamed.csv", 150, 2),
        ("lakh.csv", 60, 2),
        ("marks.csv", 40, 2),
        ("na-label.csv", 85, 2),
        ("nohead.csv", 40, 2),
        ("only-words.csv", 80, 4),
        ("outlier.csv", 199, 2),
        ("r-row-names.txt", 80, 3),
        ("sample-number.csv", 80, 2),
        ("units.csv", 60, 2),
        ("word-input.csv", 200, 4),
    ],
)
def test_the_shared_faulty_tables(real_data, name, rows, inputs):
    found = of_table(real_data / "faults/tables" / name, None, (), Remarks())
    sizes = len(found.training + found.testing), len(found.columns), len(found.classes)
    assert sizes == (rows, inputs, 2)
