"""CSV files of pictures give the same examples as clean ones, or one line that says why not."""

import random
from collections import Counter
from pathlib import Path

import pytest

import lessonkit
from lessonkit import datasets
from lessonkit.datasets.items import Remarks
from lessonkit.datasets.points import of_table
from lessonkit.text.messages import Refusal

from set_makers import CLEAN, GRIDS, LABELS, NAMES, contents, load, said, seen, sheet

SHEETS = {
    "plain": sheet(),
    "header": sheet(above=[["label", *NAMES]]),
    "title": sheet(above=[["My digits"] + [""] * 64, [], ["Label", *NAMES]]),
    "bom and crlf": "\ufeff" + sheet(end="\r\n"),
    "old mac": sheet(end="\r"),
    "empty rows": sheet(end="\n\n" + "," * 64 + "\n"),
    "semicolons": sheet(";"),
    "tabs": sheet("\t"),
    "spaces": sheet(", "),
    "trailing comma": sheet(end=",\n"),
    "quoted": sheet(row=lambda label, grid: [f'"{v}"' for v in (label, *grid)]),
    "label last": sheet(row=lambda label, grid: [*grid, label]),
    "named last": sheet(above=[[*NAMES, "class"]], row=lambda label, grid: [*grid, label]),
    "0 to 1": sheet(row=lambda label, grid: [label, *(v / 255 for v in grid)]),
    "0 to 16": sheet(row=lambda label, grid: [label, *(v // 255 * 16 for v in grid)]),
    "decimal commas": sheet(";", row=lambda label, grid: [label, *(f"{v // 255},0" for v in grid)]),
    "numpy": sheet(row=lambda label, grid: [f"{v:.18e}" for v in (label, *grid)]),
    "pandas": sheet(above=[["", *range(65)]], row=lambda label, grid: [99, label, *grid]),
    "pandas, with labels joined on": sheet(above=[[0, *range(64)]]),
    "columns moved": sheet(
        above=[[*NAMES[9:][::-1], "label", "note", *NAMES[:9]]],
        row=lambda label, grid: [*grid[9:][::-1], label, "seen", *grid[:9]],
    ),
    "grey paper": sheet(row=lambda label, grid: [label, *(30 if v else 180 for v in grid)]),
    "0.01 to 1": sheet(row=lambda label, grid: [label, *(1.0001 if v else 0.01 for v in grid)]),
    "x and y": sheet(above=[["label", *(f"x{k % 8}_y{k // 8}" for k in range(64))]]),
    **{
        f"0 to {top}": sheet(
            row=lambda label, grid, top=top: [label, *(v // 255 * top for v in grid)]
        )
        for top in (3, 20, 100, 1000)
    },
    "lined up": sheet("   "),
    "two files in one": sheet(above=[["label", *NAMES]]).replace(
        "\n7,", f"\n{','.join(['label', *NAMES])}\n7,", 1
    ),
    "named totals": sheet() + ",".join(["Total"] + ["9"] * 64),
    "bare totals": sheet() + ",".join(map(str, [sum(LABELS), *map(sum, zip(*GRIDS))])),
    "a note below": sheet() + "drawn by class 9\n",
    "white paper": sheet(row=lambda label, grid: [label, *(255 - v for v in grid)]),
}


@pytest.mark.parametrize("form", SHEETS)
def test_csv_as_people_save_it(tmp_path, form):
    (tmp_path / "d.csv").write_bytes(SHEETS[form].encode())
    assert contents(tmp_path / "d.csv") == CLEAN


@pytest.mark.parametrize("first", [True, False])
def test_csv_labels_may_be_words_in_any_script(tmp_path, first):
    words = {0: "cat", 3: "\u0915", 7: "big fish"}
    text = sheet(row=lambda label, grid: [words[label], *grid] if first else [*grid, words[label]])
    (tmp_path / "d.csv").write_text(text, encoding="utf-8")
    found = contents(tmp_path / "d.csv", list(words.values()))
    assert found == [(words[int(label)], grid) for label, grid in CLEAN]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (sheet(row=lambda label, grid: grid), "8 by 8 pixels and no label"),
        (sheet(row=lambda label, grid: [label, *grid[:50]]), "a label and a square"),
        (sheet() + "7,0,0\n", "line 31, has 3 values, not 65"),
        (sheet().replace(",255", ",2S5", 1), "line 1, has '2S5' for a pixel"),
        (sheet().replace(",255", ",-1", 1), "line 1, has '-1' for a pixel"),
        (sheet().replace(",255", ",nan", 1), "line 1, has 'nan' for a pixel"),
        (sheet().replace("\n3,", "\n,", 1), "line 11, has no label"),
        (sheet().replace("\n3,", "\nNaN,", 1), "line 11, has no label"),
        (sheet(row=lambda label, grid: [label, *grid[1:], label + 1]), "first column or the last"),
        ("", "no rows of numbers"),
        ("<html>Not found</html>", "no rows of numbers"),
        (sheet(above=[["caf\xe9"]]), "not UTF-8"),
    ],
    ids=range(12),
)
def test_an_unusable_csv_is_refused_with_its_cause(run, text, cause):
    Path("d.csv").write_bytes(text.encode("latin-1"))
    assert cause in run("digits.py train --data d.csv").refusal()


def test_a_pair_of_csv_files_is_its_own_split(tmp_path, capsys):
    (tmp_path / "mnist_train.csv").write_text(sheet())
    (tmp_path / "mnist_test.csv").write_text(sheet(row=lambda label, grid: [label, *grid[::-1]]))
    found = datasets.for_training([tmp_path], (), 100)
    assert "30 pictures for training, its own 30 for testing" in found.summary
    assert capsys.readouterr() == ("", "")


def test_subsets_and_splits_of_a_sorted_file_are_even_seeded_and_apart(tmp_path):
    (tmp_path / "d.csv").write_text(sheet())
    training, testing, names, _ = load(tmp_path / "d.csv", (), 9)
    assert names == ["0", "3", "7"]
    assert Counter(one.label for one in training) == {0: 3, 1: 3, 2: 3}
    assert Counter(one.label for one in testing) == {0: 2, 1: 2, 2: 2}
    summary = datasets.for_training([tmp_path / "d.csv"], (), 9).summary
    assert "9 of 24 pictures (--examples all takes the rest)" in summary[1]
    everything, same_test, _, _ = load(tmp_path / "d.csv", (), 99)
    for part, same in ((everything[:9], training), (same_test, testing)):
        assert [one.name for one in part] == [one.name for one in same]
    assert len({one.name for one in everything + testing}) == 30


def test_a_mistyped_cell_is_named_and_spoils_nothing(tmp_path):
    text = sheet(row=lambda label, grid: [label, *(v // 255 for v in grid)])
    (tmp_path / "d.csv").write_text(text.replace("\n3,0,0,0", "\n3,0,0,55", 1))
    assert contents(tmp_path / "d.csv") == CLEAN
    assert "55 on line 11" in said(datasets.for_training([tmp_path / "d.csv"]))


def test_a_class_may_be_called_average(tmp_path):
    words = {0: "good", 3: "poor", 7: "average"}
    (tmp_path / "d.csv").write_text(sheet(row=lambda label, grid: [words[label], *grid]))
    assert len(contents(tmp_path / "d.csv", list(words.values()))) == 30


@pytest.mark.parametrize("columns", [3, 4, 7, 9, 16, 64])
@pytest.mark.parametrize("header", [True, False])
def test_measurements_are_sent_to_the_playground(tmp_path, columns, header):
    rng = random.Random(0)
    rows = [[*(rng.randint(-5, 100) for _ in range(columns)), "ab"[k % 2]] for k in range(40)]
    rows[:0] = [[*(f"q{k}" for k in range(columns)), "result"]] * header
    (tmp_path / "d.csv").write_text("\n".join(",".join(map(str, row)) for row in rows))
    with pytest.raises(Refusal, match=r"playground.* train --data .*d\.csv"):
        datasets.for_training([tmp_path / "d.csv"])
    assert len(of_table(tmp_path / "d.csv", None, (), Remarks()).columns) == columns


def test_pictures_of_four_by_four_are_still_pictures(tmp_path):
    small = sheet(row=lambda label, grid: [label, 0, *grid[9:15], *grid[17:23], *grid[25:27], 0])
    (tmp_path / "d.csv").write_text(small)
    assert datasets.for_training([tmp_path / "d.csv"]).classes == ["0", "3", "7"]


def test_labels_from_one_to_ten_get_a_hint(run):
    rows = [[k % 10 + 1, *grid] for k, grid in enumerate(GRIDS)]
    Path("d.csv").write_text("\n".join(",".join(map(str, row)) for row in rows))
    assert "run from 1 to 10" in run("digits.py test --data d.csv").refusal()
    assert "run from 1 to 10" in said(
        datasets.for_testing([Path("d.csv")], ["?"], lessonkit.load())
    )
    assert "run from 1 to 10" in said(datasets.for_training([Path("d.csv")]))


def test_emnists_mapping_names_the_classes_of_its_csv_files(tmp_path):
    flipped = sheet(row=lambda label, grid: [label, *(v for x in range(8) for v in grid[x::8])])
    (tmp_path / "emnist-balanced-test.csv").write_text(flipped)
    (tmp_path / "emnist-balanced-mapping.txt").write_text("0 65\n3 66\n7 97\n")
    for path in (tmp_path, tmp_path / "emnist-balanced-test.csv"):
        assert contents(path, "ABa")[::29] == [("A", CLEAN[0][1]), ("a", CLEAN[-1][1])]


def test_the_shared_faulty_files(real_data):
    clean, typo, twenty = (
        datasets.for_training([real_data / "faults/sets" / name])
        for name in ("clean.csv", "one-typo.csv", "zero-to-twenty.csv")
    )
    assert seen(typo) == seen(clean)
    assert twenty.mean_ink == pytest.approx(clean.mean_ink, rel=0.05)
