"""--data: files as people really have them give the same examples as clean ones, or one line."""

import random
import shutil
import unicodedata
import zipfile
from collections import Counter
from pathlib import Path

import pytest

import tidy
from lessonkit import datasets, models, pages
from lessonkit.disk import SAMPLES
from lessonkit.text.messages import Refusal

from makers import SHAPES, drawn, idx, shape_folders

RNG = random.Random(0)
LABELS = [label for label in (0, 3, 7) for _ in range(10)]  # sorted, as many files are
GRIDS = [
    [RNG.choice([0, 255]) if 0 < x < 7 and 0 < y < 7 else 0 for y in range(8) for x in range(8)]
    for _ in LABELS
]
CLEAN = [
    (str(label), tidy.tidy(tidy.rows_of(bytes(grid), 8))) for label, grid in zip(LABELS, GRIDS)
]
NAMES = [f"pixel{k}" for k in range(64)]


def contents(path, classes="037"):
    found = datasets.for_testing(
        [Path(path)], (), models.Model(None, classes, 0.13, {}, models.Record())
    )
    return [(classes[one.label], one.inputs) for one in found.testing]


def load(path, patterns, count):
    return datasets.for_training([path], patterns, count)[:4]


def sheet(mark=",", end="\n", above=(), row=lambda label, grid: [label, *grid]):
    rows = [*above, *(row(label, grid) for label, grid in zip(LABELS, GRIDS))]
    return "".join(mark.join(map(str, cells)) + end for cells in rows)


def write_idx(folder, images="t10k-images-idx3-ubyte", zipped=False, grids=GRIDS):
    labels = images.replace("images", "labels").replace("idx3", "idx1")
    for name, sizes, numbers in (
        (images, [len(grids), 8, 8], [v for grid in grids for v in grid]),
        (labels, [len(LABELS)], LABELS),
    ):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(idx(sizes, numbers, zipped))
    return folder / images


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
    "columns moved": sheet(
        above=[[*NAMES[9:][::-1], "label", "note", *NAMES[:9]]],
        row=lambda label, grid: [*grid[9:][::-1], label, "seen", *grid[:9]],
    ),
    "grey paper": sheet(row=lambda label, grid: [label, *(30 if v else 180 for v in grid)]),
    "0.01 to 1": sheet(row=lambda label, grid: [label, *(1.0001 if v else 0.01 for v in grid)]),
    "x and y": sheet(above=[["label", *(f"x{k % 8}_y{k // 8}" for k in range(64))]]),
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
    ("text", "said"),
    [
        (sheet(row=lambda label, grid: grid), "8 by 8 pixels and no label"),
        (sheet(row=lambda label, grid: [label, *grid[:50]]), "a label and a square"),
        (sheet() + "7,0,0\n", "line 31, has 3 values but other lines have 65"),
        (sheet().replace(",255", ",2S5", 1), "line 1, has '2S5' for a pixel"),
        (sheet().replace(",255", ",-1", 1), "line 1, has '-1' for a pixel"),
        (sheet().replace(",255", ",nan", 1), "line 1, has 'nan' for a pixel"),
        (sheet().replace("\n3,", "\n,", 1), "line 11, has no label"),
        (sheet(row=lambda label, grid: [label, *grid[1:], label + 1]), "first column or the last"),
        ("", "no rows of numbers"),
        ("<html>Not found</html>", "no rows of numbers"),
        (sheet(above=[["caf\xe9"]]), "not UTF-8"),
    ],
    ids=range(11),
)
def test_an_unusable_csv_is_refused_with_its_cause(run, text, said):
    Path("d.csv").write_bytes(text.encode("latin-1"))
    assert said in run("digits.py train --data d.csv").refusal()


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
    assert (everything[:9], same_test) == (training, testing)
    assert len({one.name for one in everything + testing}) == 30


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    "name",
    [
        "t10k-images-idx3-ubyte",
        "t10k-images.idx3-ubyte",
        "train-images-idx3-ubyte.gz",
        "t10k-images-idx3-ubyte/t10k-images.idx3-ubyte",
        "FashionMNIST/raw/t10k-images-idx3-ubyte",
    ],
)
def test_idx_as_people_download_it(tmp_path, name, zipped):
    write_idx(tmp_path, name, zipped)
    assert contents(tmp_path) == CLEAN


@pytest.mark.parametrize(("paper", "pen"), [(255, 0), (0, 1)])
def test_idx_on_white_paper_or_in_ones_and_zeros(tmp_path, paper, pen):
    write_idx(tmp_path, grids=[[pen if v else paper for v in grid] for grid in GRIDS])
    assert contents(tmp_path) == CLEAN


def test_unlabelled_test_pictures_do_not_become_a_class(run):
    shape_folders(Path("d/train"), each=5)
    shape_folders(Path("d"), each=2, names=["test"])
    result = run("digits.py train --data d --epochs 1")
    assert "3 classes" in result.out
    assert str(Path("d/test/0.png")) in result.err


def test_idx_inside_a_zip(tmp_path):
    write_idx(tmp_path / "in", zipped=True)
    assert contents(shutil.make_archive(tmp_path / "archive", "zip", tmp_path / "in")) == CLEAN


def test_emnist_is_turned_upright_and_named_by_its_mapping(tmp_path):
    flipped = [[v for x in range(8) for v in grid[x::8]] for grid in GRIDS]
    letters = write_idx(tmp_path, "emnist-letters-test-images-idx3-ubyte", grids=flipped)
    assert contents(tmp_path) == CLEAN
    write_idx(tmp_path, "emnist-digits-test-images-idx3-ubyte")
    with pytest.raises(Refusal, match="2 IDX sets"):
        contents(tmp_path)
    (tmp_path / "emnist-letters-mapping.txt").write_text("0 65 97\n3 66 98\n7 67 99\n")
    assert contents(letters, "ABC")[-1] == ("C", CLEAN[-1][1])


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda whole: b"<!DOCTYPE html><title>404</title>", "web page"),
        (lambda whole: b"", "is empty"),
        (lambda whole: whole[:900], "cut short"),
        (lambda whole: whole + b"\0", "more than its header says"),
        (lambda whole: idx([30, 8, 8], whole[16:], zipped=True)[:99], "cut short"),
        (lambda whole: idx([30], LABELS), "not an IDX file of pictures"),
        (lambda whole: idx([29, 8, 8], whole[80:]), "29 pictures but there are 30 labels"),
        (lambda whole: idx([2**31, 28, 28], []), "too large"),
    ],
)
def test_a_broken_idx_file_is_refused_with_its_cause(run, spoil, said):
    images = write_idx(Path("d"))
    images.write_bytes(spoil(images.read_bytes()))
    assert said in run("digits.py train --data d").refusal()


def test_idx_pictures_need_their_labels(run):
    write_idx(Path("d")).unlink()
    assert "no file of images" in run("digits.py train --data d").refusal()


def test_thirty_drawings_teach_three_shapes_that_a_new_person_then_draws(run):
    names = ["\u0918\u0930", "big fish", "=1+1"]
    shape_folders(Path("ours"), names=names)
    shape_folders(Path("theirs"), seed=1, names=names)
    trained = run("digits.py train --data ours --hidden 8 --save m.json")
    assert "24 pictures for training, 6 set aside for testing" in trained.out
    assert trained.lines[-1] == "test accuracy 100.00% (6 of 6)"
    assert run("digits.py test --model m.json --data theirs").lines[-1].endswith("(30 of 30)")
    read = run("handwriting.py read --model m.json", Path("theirs", names[0], "0.png"))
    assert f"0.png: {names[0]} (" in read.lines[0]
    assert "big fish" in run("examine.py mistakes --model m.json --data theirs").out
    assert "the model knows only 0, 1" in run("digits.py test --data theirs").refusal()


def test_a_sets_thin_pens_are_brought_up_to_its_own_mean_ink(tmp_path):
    for name, pen in (("fat", 30), ("thin", 1)):
        (tmp_path / name).mkdir()
        for k in range(2):
            page = drawn(SHAPES["box"], pen=pen, shake=random.Random(k))
            (tmp_path / name / f"{k}.png").write_bytes(page.png())
    (fat, thin), _, _, mean_ink = load(tmp_path, (), 99)
    fat_ink, thin_ink = (sum(one.inputs) / 255 / 196 for one in (fat, thin))
    assert 0.17 < mean_ink == pytest.approx(fat_ink / 2, abs=0.04)
    assert thin_ink == pytest.approx(mean_ink, abs=0.02)


def test_a_picture_file_takes_one_path_for_training_and_for_reading(tmp_path):
    import handwriting
    from lessonkit import pictures

    training, testing, _, mean_ink = load(shape_folders(tmp_path, each=3), (), 99)
    for one in training + testing:
        assert one.inputs == handwriting.seen(pictures.read(Path(one.name)), mean_ink)


@pytest.mark.parametrize(
    ("train", "test"), [("Train", "Test"), ("TRAINING", "val"), ("training_set", "my-testSet")]
)
def test_a_zip_with_clutter_is_the_same_as_its_folder(tmp_path, capsys, train, test):
    root, names = tmp_path / "set", ["3", "train", unicodedata.normalize("NFD", "caf\xe9")]
    shape_folders(root / train, each=3, names=names)
    shape_folders(root / test, each=2, seed=1, names=names)
    for junk in (".DS_Store", f"{train}/3/._0.png", f"{train}/3/Thumbs.db", "__MACOSX/3/0.png"):
        (root / junk).parent.mkdir(parents=True, exist_ok=True)
        (root / junk).write_bytes(b"junk")
    archive = Path(shutil.make_archive(tmp_path / "set", "zip", tmp_path, "set"))
    folder, zipped = (load(path, (), 99) for path in (root, archive))
    assert (len(folder[0]), len(folder[1]), folder[2]) == (9, 6, ["3", "caf\xe9", "train"])
    assert [one[:2] for one in folder[0] + folder[1]] == [one[:2] for one in zipped[0] + zipped[1]]
    assert capsys.readouterr().err == ""


def test_a_zip_from_a_mac_keeps_its_names(tmp_path):
    with zipfile.ZipFile(tmp_path / "d.zip", "w") as archive:
        archive.writestr("xyz/0.png", drawn([[(0, 0), (99, 99)]]).png())
    content = (tmp_path / "d.zip").read_bytes()  # UTF-8, without the flag that says so
    (tmp_path / "d.zip").write_bytes(content.replace(b"xyz/", "\u0915/".encode()))
    assert [label for label, _ in contents(tmp_path / "d.zip", ["\u0915"])] == ["\u0915"]


def test_the_label_is_the_folders_name_and_not_its_position(run):
    for name in ("7", "4"):
        Path("d", name).mkdir(parents=True)
        sample = {"7": "seven", "4": "chalk"}[name]
        shutil.copy(SAMPLES / f"{sample}.png", Path("d", name))
    assert run("digits.py test --data d").lines[-1].endswith("(2 of 2)")


def test_whatever_is_left_out_is_named(run):
    shape_folders(Path("d"), each=5)
    Path("d/box/0.png").write_bytes(b"not a picture")
    Path("d/roof/1.png").write_bytes(drawn([]).png())
    Path("d/roof/notes.txt").touch()
    shape_folders(Path("d"), each=1, names=["lonely"])
    result = run("digits.py train --data d --epochs 1")
    assert result.status == 0
    for name in (Path("d/box/0.png"), Path("d/roof/1.png"), "notes.txt", "not tested: lonely"):
        assert str(name) in result.err


def test_classes_are_picked_by_list_or_pattern_and_only_used_pictures_are_decoded(run, monkeypatch):
    shape_folders(Path("d"), each=5, names=["digit_1", "digit_2", "ka[1]"])
    found, find = [], pages.writing
    monkeypatch.setattr(pages, "writing", lambda page: found.append(1) or find(page))
    train = "digits.py train --data d --epochs 1 --examples 4 --classes"
    assert "2 classes: digit_1, digit_2" in run(f"{train} digit_*").out
    assert len(found) == 4 + 2
    assert "2 classes: digit_2, ka[1]" in run(f"{train} ka[1], digit_2").out
    assert "nothing is called 'cat'" in run(f"{train} cat,digit_1").refusal()
    assert "needs two" in run(f"{train} digit_1").refusal()


def test_unusable_folders_are_refused(run):
    Path("empty").mkdir()
    Path("half.zip").write_bytes(b"PK\3\4")
    shape_folders(Path("flat"), each=2, names=["Train", "Test"])
    shape_folders(Path("single"), each=1)
    shape_folders(Path("odd/Train"), each=2, names=["a", "b"])
    shape_folders(Path("odd/Test"), each=2, names=["a", "c"])
    for path, said in {
        "nowhere": "nothing at nowhere",
        "empty": "no folders of pictures",
        "half.zip": "not a whole zip",
        "flat": "sort them into a folder a class",
        "single": "none to test on",
        "odd": "the test pictures have c",
        "flat/Test/0.png": "not a data set",
    }.items():
        assert said in run("digits.py train --data", path).refusal()
