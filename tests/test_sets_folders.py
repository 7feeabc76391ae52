"""Folders of pictures: their classes, their splits and their writers."""

import itertools
import random
import re
import shutil
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import handwriting
import tidy
from lessonkit import datasets, pages, pictures
from lessonkit.datasets import splits
from lessonkit.disk import SAMPLES
from lessonkit.text.messages import Refusal

from makers import SHAPES, drawn, shape_folders
from set_makers import load, said, untaught


def test_unlabelled_test_pictures_do_not_become_a_class(run):
    shape_folders(Path("d/train"), each=5)
    shape_folders(Path("d"), each=2, names=["test"])
    result = run("digits.py train --data d --epochs 1")
    assert "3 classes" in result.out
    assert str(Path("d/test/0.png")) in result.err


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
    assert names[0] in run("examine.py mistakes --model m.json --data theirs").out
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
    training, testing, _, mean_ink = load(shape_folders(tmp_path, each=3), (), 99)
    for one in training + testing:
        assert one.inputs == handwriting.seen(pictures.read(Path(one.name)), mean_ink)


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
    for path, cause in {
        "nowhere": "nothing at nowhere",
        "empty": "no folders of pictures",
        "half.zip": "not a whole zip",
        "flat": "sort them into a folder a class",
        "single": "none to test on",
        "odd": "the test pictures have the class c",
        "flat/Test/0.png": "not a data set",
    }.items():
        assert cause in run("digits.py train --data", path).refusal()


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """Makes folders of stand-in pictures, each different, which need no decoding."""
    rng = random.Random(0)
    monkeypatch.setattr(pictures, "decode", lambda content: tidy.rows_of(content[8:], 10))
    monkeypatch.setattr(pages, "writing", lambda page: page)
    monkeypatch.chdir(tmp_path)

    def make(*names, each=2, load=True):
        for name, k in itertools.product(names, range(each)):
            Path("d", name).mkdir(parents=True, exist_ok=True)
            Path("d", name, f"{k}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + rng.randbytes(100))
        return load and datasets.for_training([Path("d")])

    return make


def under(*above):
    return [f"{folder}/{name}" for folder in above for name in ("cat", "dog")]


def tops(examples):
    return {Path(one.name).parts[1] for one in examples}


@pytest.mark.parametrize(
    ("train", "test"),
    [
        ("train_digits", "test_digits"),
        ("mnistTrain", "mnistTest"),
        ("MNISTTraining", "Tests"),
        ("Train (1)", "Test (1)"),
        ("traindigits", "testdigits"),
        ("1 training pictures", "2 testing pictures"),
        ("trainset", "validation"),
    ],
)
def test_split_folders_are_spelt_in_any_way_that_has_the_word(folders, train, test):
    found = folders(*under(train, test))
    assert (tops(found.training), tops(found.testing), found.writers) == ({train}, {test}, {})
    assert f"took {train} for training and {test} for testing" in found.summary


def test_a_pupil_called_val_may_be_inside_train(folders):
    found = folders(*under("Train/Val", "Train/Ann", "Test/Bo"))
    assert (len(found.training), len(found.testing), found.warnings) == (8, 4, [])
    assert set(found.writers.values()) == {"Val", "Ann", "Bo"}


def test_a_test_folder_may_lie_among_the_classes(folders):
    assert tops(folders("cat", "dog", *under("Test")).testing) == {"Test"}


@pytest.mark.parametrize("pupils", [("Ann", "Val"), ("Trainor", "Val"), ("Trainor", "Tess")])
def test_a_pupil_is_not_a_split_and_two_are_too_few_to_set_one_aside(folders, pupils):
    found = folders(*under(*pupils), each=10)
    assert tops(found.training) == tops(found.testing) == set(found.writers.values()) == {*pupils}


def test_whole_writers_are_set_aside_and_named(folders):
    pupils = {"Val", "Tess", "Trainor", "Ann", "Bo"}
    found = folders(*under(*pupils))
    (aside,) = tops(found.testing)
    assert (tops(found.training), len(found.testing)) == (pupils - {aside}, 4)
    assert (found.classes, found.warnings) == (["cat", "dog"], [])
    assert f"all that {aside} wrote" in found.summary[1]
    assert found.writers == {e.name: Path(e.name).parts[1] for e in found.training + found.testing}


def test_folders_that_group_classes_are_not_set_aside_as_writers(folders):
    found = folders("pets/cat", "pets/dog", "wild/fox", "wild/owl", "farm/cow", "farm/hen")
    assert {one.label for one in found.training} == {one.label for one in found.testing}
    assert len(found.classes) == 6


@given(st.lists(st.text("abcdef", min_size=1), min_size=4, max_size=30, unique=True))
def test_a_new_writer_moves_at_most_one_other(names):
    def aside(writers):
        items = [SimpleNamespace(label="7", writer=writer) for writer in writers]
        return set(splits.test_writers(items, {}))

    before, after = aside(names[1:]), aside(names)
    assert len((before ^ after) - {names[0]}) <= 1
    assert len(after) == max(1, len(names) // 5)


def joined(*paths):
    return datasets.for_training([Path("d", path) for path in paths])


def sides(found):
    """The writers who are trained on, and those who are tested on."""
    return [{found.writers[one.name] for one in part} for part in found[:2]]


@pytest.mark.parametrize("inside", ["", "/drawings", "/my-drawings"])
def test_each_joined_set_with_no_writers_is_one_writer(folders, inside):
    pupils = ["Ann", "Bo", "Cy", "Di", "Ed"]
    together = folders(*under(*(name + inside for name in pupils)))
    for typed in (pupils, [name + inside for name in pupils]):
        found = joined(*typed)
        assert sides(found) == sides(together)
        assert [len(part) for part in found[:2]] == [16, 4]


@pytest.mark.parametrize(
    "layout",
    [
        "a/Ann a/Bo a/Cy b/Ann b/Bo b/Cy b/Di",
        "a/Ann a/Bo b/ann b/BO b/Cy",
        "a/Ann a/Bo a/Cy b/Ann c/Bo e/Cy",
        "a/Ann/x a/Bo/x a/Cy/x Ann Bo Cy",
        *(f"a/Train/{a} a/Train/{b} a/Test/{c} b/P b/Q b/R" for a, b, c in ("PQR", "QRP", "RPQ")),
    ],
)
def test_no_writer_of_joined_sets_is_both_trained_and_tested_on(folders, layout):
    folders(*under(*layout.split()), load=False)
    found = joined(*dict.fromkeys(path.split("/")[0] for path in layout.split()))
    hands = re.compile(r"\b(ann|bo|cy|di|[pqr])\b")
    trained, tested = ({hands.search(one.name.lower())[0] for one in part} for part in found[:2])
    assert (len(tested), trained & tested) == (1, set())


def test_joined_sets_with_classes_of_their_own_are_all_tested(folders):
    folders(*under("a/Ann", "a/Bo", "a/Cy"), "b/owl", load=False)
    assert {one.class_name for one in joined("a", "b").testing} == {"cat", "dog", "owl"}


@pytest.mark.parametrize("large", "abc")
def test_a_set_that_holds_most_of_the_pictures_is_never_set_aside(folders, large):
    folders(*under(*"abc"), load=False)
    folders(*under(large), each=9, load=False)
    assert large in sides(joined(*"abc"))[0]


def handed_in(name, *drawings, marked, by=None):
    """One pupil's whole working folder, zipped. Everybody has the same sample pictures."""
    files = ["mine.json", "xor.png", "photo.jpg", "digits.py", "my_exercises/ex01_step.py"]
    files += ["neurons-by-hand.txt", "photos/page.png", "table.csv", "opened/a.zip"] * marked
    files += [f"{folder}/{k}.png" for folder in under(*drawings) for k in range(2)]
    Path("d").mkdir(exist_ok=True)
    with zipfile.ZipFile(f"d/{name}.zip", "w") as archive:
        for file in files:
            rng = random.Random(file if "sample" in file else f"{by or name} {file}")
            archive.writestr(file, b"\x89PNG\r\n\x1a\n" + rng.randbytes(100))
    return f"{name}.zip"


@pytest.mark.parametrize("marked", [False, True])
def test_a_groups_zips_are_split_by_writer(folders, marked):
    zips = [
        handed_in("Ann", "my-drawings", marked=marked),
        handed_in("Bo", "drawings", marked=marked),
        handed_in("Cy", "our-class/Cy", marked=marked),
        handed_in("Di", "my-drawings", "our-class/Di", marked=marked),
    ]
    for found in (joined(*zips), joined("")):
        trained, tested = sides(found)
        assert (trained ^ tested, len(tested)) == ({"Ann", "Bo", "Cy", "Di"}, 1)
        assert (found.classes, len(found.training + found.testing)) == (["cat", "dog"], 20)
        assert (len(found.summary), len(found.warnings)) == (2, not marked)


@pytest.mark.parametrize("marked", [False, True])
def test_pupils_whose_zips_have_one_name_are_different_writers(folders, marked):
    names = ["my-work", "my-work (1)", "my-work (2)"]
    for name in names:
        handed_in(name, "drawings", marked=marked)
    trained, tested = sides(found := joined(""))
    assert (trained ^ tested, len(tested)) == (set(names), 1)
    assert "named like copies: my-work (1), my-work (2)" in said(found)


@pytest.mark.parametrize("again", ["{} (1)", "{}-2", "later"])
@pytest.mark.parametrize("more", [[], ["more"]])
@pytest.mark.parametrize("pupil", ["Ann", "Bo", "Cy"])
def test_a_pupil_who_hands_in_twice_is_on_one_side(folders, pupil, again, more):
    for name in ("Ann", "Bo", "Cy"):
        handed_in(name, "drawings", marked=True)
    second = handed_in(again.format(pupil), "drawings", *more, marked=True, by=pupil)
    found = joined("")
    trained, tested = (
        {pupil if name == second else name[:-4] for name in tops(part)} for part in found[:2]
    )
    assert (trained ^ tested, len(tested)) == ({"Ann", "Bo", "Cy"}, 1)
    assert len(found.training + found.testing) == 12 + 4 * len(more)


def test_a_pupil_who_made_most_of_the_zips_is_still_one_writer(folders):
    for name in ("Bo", "Cy"):
        handed_in(name, "a", marked=True)
    for k, name in enumerate(["Ann", "Ann-1", "Ann-2"]):
        handed_in(name, *"abc"[: k + 1], marked=True, by="Ann")
    assert len(set(joined("").writers.values())) == 3


def test_sample_pictures_that_everybody_has_do_not_make_one_writer(folders):
    for name in ("Ann", "Bo", "Cy"):
        handed_in(name, "drawings", "sample", marked=True)
    trained, tested = sides(joined(""))
    assert (trained ^ tested, len(tested)) == ({"Ann", "Bo", "Cy"}, 1)


def test_a_zip_of_work_is_one_writer_in_a_group_and_keeps_its_own_writers_alone(folders):
    for name in ("Ann", "Bo", "Cy"):
        handed_in(name, "our-class/page1", "our-class/page2", "drawings/NAME", marked=True)
    shutil.unpack_archive("d/Cy.zip", "d/Cy")
    Path("d/Cy.zip").unlink()
    assert set(joined("").writers.values()) == {"Ann", "Bo", "Cy"}
    assert set(joined("Ann.zip").writers.values()) == {"page1", "page2", "NAME"}


def test_a_zip_that_is_broken_or_has_no_drawings_is_named_and_stops_nobody(folders):
    handed_in("Ann", "drawings", marked=True)
    handed_in("Bo", marked=True)
    Path("d/Cy.zip").write_bytes(b"PK")
    found = joined("")
    assert len(found.training) == 2
    assert re.search(r"Cy\.zip is not a whole zip.*\n.*no pictures.*Bo\.zip", said(found))
    with zipfile.ZipFile("d/Di.zip", "w") as archive:
        archive.writestr("cat/0.png", b"not a picture")
    assert len(datasets.for_testing([Path("d")], (), untaught(["cat", "dog"])).testing) == 4
    with pytest.raises(Refusal, match="there are no drawings"):
        joined("Bo.zip")


def test_twin_names_are_one_class(folders):
    found = folders("a/Cat", "a/dog", "b/cat", "b/cat (2)", "b/dog - Copy", "b/take (2)", "c/cat")
    assert found.classes == ["cat", "dog", "take (2)"]
    assert "cat = Cat, cat = cat (2)" in said(found)
    tested = datasets.for_testing([Path("d")], ["CAT"], untaught(["Dog", "CAT"]))
    assert [one.label for one in tested.testing] == [1] * 8


def test_a_capital_and_a_small_letter_stay_apart_with_a_word(folders):
    found = folders("upper/A", "lower/a")
    assert found.classes == ["A", "a"]
    assert "A and a" in found.warnings[0]


def test_a_stray_picture_does_not_make_its_writer_a_class(folders):
    folders(*under("Ann", "Bo"))
    found = folders("Ann", each=1)
    assert found.classes == ["cat", "dog"]
    assert str(Path("d/Ann/0.png")) in found.warnings[0]


def test_a_folder_inside_a_class_belongs_to_it_even_if_it_has_more_pictures(folders):
    folders("cat", "dog", each=9)
    found = folders("cat/more", "dog/more", each=10)
    assert (found.classes, len(found.training + found.testing)) == (["cat", "dog"], 38)


def test_a_writer_is_known_under_a_copy_mark_and_above_a_folder_that_all_have(folders):
    found = folders(*under(*(f"{name}/drawings" for name in ("Ann", "Bo", "Cy", "Cy - Copy"))))
    assert set(found.writers.values()) == {"Ann", "Bo", "Cy"}
    assert tops(found.testing) in ({"Ann"}, {"Bo"}, {"Cy", "Cy - Copy"})


@pytest.mark.parametrize(
    ("writers", "doubted"), [("012", True), ("17", True), ("123", False), ("abc", False)]
)
def test_digits_above_the_classes_are_questioned_unless_they_count_pupils(
    folders, writers, doubted
):
    found = folders(*under(*writers))
    assert found.classes == ["cat", "dog"]
    assert ("if the digits are the classes" in " ".join(found.warnings)) == doubted


def test_an_empty_class_folder_is_named_in_a_folder_and_in_a_zip(folders):
    Path("d/owl").mkdir(parents=True)
    for found in (
        folders("cat", "dog"),
        datasets.for_training([Path(shutil.make_archive("d", "zip", "d"))]),
    ):
        (warning,) = found.warnings
        assert re.fullmatch("left out 1 empty folder: [^,]*owl", warning)


def test_a_refusal_still_says_why_pictures_were_left_out(run):
    for name in ("a", "b"):
        Path("d", name).mkdir(parents=True)
        for k in range(3):
            Path("d", name, f"{k}.png").write_bytes(b"plain text")
    assert re.search(
        r"could be used.*\.png: this .*not a picture", run("digits.py train --data d").refusal()
    )
