"""A score never counts a picture that was trained on, however the sets were put together."""

import gzip
import random
import shutil
from collections import Counter
from pathlib import Path

import pytest

import digits
import lessonkit
import tidy
from lessonkit import datasets, models, pages
from lessonkit.datasets.splits import LEAKS, REPEATS
from lessonkit.disk import DATA, members
from lessonkit.text.messages import Refusal

from makers import SHAPES, chunk, idx, shape_folders
from set_makers import NAMES, said, seen, untaught, write_greys


def rows(count, seed=0, labels="037"):
    """Lines of a CSV file, each a different picture that is taller than it is wide."""
    rng, greys = random.Random(seed), (["0"], ["0", "0", "255"])
    return [
        ",".join([labels[k % len(labels)], *(rng.choice(greys[at % 8 < 5]) for at in range(64))])
        for k in range(count)
    ]


def saved(path, lines):
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join([",".join(["label", *NAMES]), *lines]))
    return path


def inputs(examples):
    return {one.inputs for one in examples}


def taught(examples, classes="037"):
    return untaught(classes, models.Record().adding(examples))


@pytest.fixture(scope="module")
def drawings(tmp_path_factory):
    folder = shape_folders(tmp_path_factory.mktemp("clean"), each=5)
    return folder, datasets.for_training([folder])


@pytest.mark.parametrize("copy", ["{0}/{1} - Copy.png", "backup/{0}/{1}.png", "{0}/backup/{1}.png"])
def test_a_set_with_copies_gives_what_it_would_without_them(tmp_path, drawings, copy):
    root = shutil.copytree(drawings[0], tmp_path / "d")
    for file in sorted(root.glob("*/*.png")):
        twin, content = root / copy.format(file.parent.name, file.stem), file.read_bytes()
        twin.parent.mkdir(parents=True, exist_ok=True)  # saved again: other bytes, the same picture
        twin.write_bytes(content[:-12] + chunk(b"tEXt", b"Comment\0again") + content[-12:])
    found = datasets.for_training([root])
    assert (seen(found), found.mean_ink) == (seen(drawings[1]), drawings[1].mean_ink)
    assert found.left_out == {REPEATS: 15}
    assert "left out 15 repeats" in said(found)


@pytest.mark.parametrize("searched", [0, 10_000])
@pytest.mark.parametrize("count", [9, 30, 999])
def test_no_test_picture_is_in_training_or_counted_twice(tmp_path, monkeypatch, searched, count):
    monkeypatch.setattr(datasets, "MOST_SEARCHED", searched)
    relabelled = ["7" + line[1:] for line in rows(9)]
    path = saved(tmp_path / "d.csv", rows(40) + rows(20) + relabelled)
    found = datasets.for_training([path], count=count)
    assert not inputs(found.training) & inputs(found.testing)
    assert len({one[:2] for one in found.testing}) == len(found.testing) > 0


def test_test_pictures_copied_from_training_are_left_out_with_a_count(tmp_path):
    saved(tmp_path / "train.csv", rows(30))
    saved(tmp_path / "test.csv", rows(4) + rows(6, seed=1))
    found = datasets.for_training([tmp_path])
    assert (len(found.training), len(found.testing), found.left_out[LEAKS]) == (30, 6, 4)
    assert "left out 4 test pictures also in training" in said(found)
    saved(tmp_path / "test.csv", rows(30))
    assert seen(datasets.for_training([tmp_path])) == seen(
        datasets.for_training([tmp_path / "train.csv"])
    )


def test_testing_a_saved_model_repeats_the_score_that_its_training_printed(run, drawings):
    trained = run("digits.py train --epochs 2 --hidden 4 --save m.json --data", drawings[0])
    tested = run("digits.py test --model m.json --data", drawings[0])
    assert tested.lines[-1] == trained.lines[-1]
    assert "12 pictures that the model trained on" in tested.out
    assert "fair test if" not in tested.out

    for one in drawings[1].training:
        Path("old", Path(one.name).parent.name).mkdir(parents=True, exist_ok=True)
        shutil.copy(one.name, Path("old", *Path(one.name).parts[-2:]))
    for command in ("digits.py test", "examine.py mistakes"):
        assert "trained on all 12" in run(f"{command} --model m.json --data old").refusal()
    assert run("digits.py show 11 --model m.json --data old").status == 0


def test_a_model_saved_from_python_knows_its_thickened_pictures(tmp_path, drawings):
    training, testing = lessonkit.load_digits(data=drawings[0])
    net = digits.untrained(digits.Recipe(hidden=1), 3)
    lessonkit.save(net, tmp_path / "m.json", training, list(SHAPES))
    model = lessonkit.load(tmp_path / "m.json")
    assert model.mean_ink == drawings[1].mean_ink
    assert inputs(datasets.for_testing([drawings[0]], (), model).testing) == inputs(testing)


@pytest.mark.parametrize(("side", "top", "paper"), [(28, 255, 0), (20, 200, 0), (20, 255, 255)])
def test_a_picture_is_known_as_a_row_and_as_a_file(tmp_path, some_digits, side, top, paper):
    lines = []
    for k, one in enumerate(some_digits[:20]):
        rows = tidy.rows_of(one.inputs)
        spots = [(y * 14 // side, x * 14 // side) for y in range(side) for x in range(side)]
        greys = bytes(rows[y][x] * top // 255 for y, x in spots)
        lines.append(",".join(map(str, [k % 2, *greys])))
        write_greys(tmp_path / f"files/{k % 2}/{k}.png", bytes(abs(paper - g) for g in greys), side)
    (tmp_path / "rows.csv").write_text("\n".join(lines))
    both = [tmp_path / "rows.csv", tmp_path / "files"]
    for trained, tested in (both, both[::-1]):
        model = taught(datasets.for_training([trained]).training, "01")
        assert len(datasets.for_testing([tested], (), model).testing) == 4
    joined = datasets.for_training(both)
    assert (len(joined.training), len(joined.testing), joined.left_out[REPEATS]) == (16, 4, 20)


def test_a_file_is_still_known_after_the_ink_finder_has_changed(drawings, monkeypatch):
    find = pages.writing
    monkeypatch.setattr(pages, "writing", lambda page: find(page)[2:])
    model = taught(drawings[1].training, SHAPES)
    assert len(datasets.for_testing([drawings[0]], (), model).testing) == 3


def test_a_record_of_format_2_knows_a_file_by_its_pixels_alone(drawings):
    bare = [one._replace(inputs=bytes(one.inputs)) for one in drawings[1].training]
    model = taught(bare, SHAPES)._replace(mean_ink=drawings[1].mean_ink)
    assert len(datasets.for_testing([drawings[0]], (), model).testing) == 3


def test_a_bundled_digit_is_known_in_a_file_of_its_own(tmp_path, some_digits):
    for k, one in enumerate(some_digits[:4]):
        write_greys(tmp_path / f"{one.label}/{k}.png", one.inputs, 14)
    model = taught(some_digits[:3], "0123")
    assert [one.label for one in datasets.for_testing([tmp_path], (), model).testing] == [3]


def test_the_bundled_digits_are_all_different_as_the_loader_assumes():
    files = sorted(DATA.glob("t*-images-*"))
    whole = b"".join(gzip.decompress(file.read_bytes())[16:] for file in files)
    assert len(set(tidy.rows_of(whole, 196))) == 70_000


def test_only_the_files_that_a_run_needs_are_opened(tmp_path, monkeypatch, some_digits):
    model, opened, open_member = taught(some_digits, "0123456789"), [], members.Member.open
    monkeypatch.setattr(members.Member, "open", lambda m: opened.append(m.name) or open_member(m))
    monkeypatch.delattr(models, "bundled_places")
    assert len(datasets.for_testing([], (), model).testing) == 10_000
    assert [name[:4] for name in opened] == ["t10k"] * 2
    opened.clear()
    for split in ("train", "test"):
        (tmp_path / f"{split}-images-idx3-ubyte").write_bytes(idx([2, 1, 2], [9, 9, 0, 9]))
        (tmp_path / f"{split}-labels-idx1-ubyte").write_bytes(idx([2], [0, 1]))
    assert len(datasets.for_training([tmp_path], tests=0).training) == 2
    assert [name[:5] for name in opened] == ["train"] * 2


def test_a_model_with_no_record_keeps_the_caveat(tmp_path):
    old = untaught(record=models.Record(partial=True))
    found = datasets.for_testing([saved(tmp_path / "d.csv", rows(9))], (), old)
    assert len(found.testing) == 9
    assert "a fair test if none was trained on" in found.summary[0]


def test_a_start_model_gives_its_classes_and_takes_its_pictures_out_of_the_same_split(tmp_path):
    path = saved(tmp_path / "d.csv", rows(30, labels="37"))
    fresh = datasets.for_training([path])
    start = taught(fresh.testing[:2], "7503")
    found = datasets.for_training([path], start=start)
    assert (found.classes, found.mean_ink) == (start.classes, start.mean_ink)
    assert found.training == [one._replace(label=[3, 0][one.label]) for one in fresh.training]
    assert [one.name for one in found.testing] == [one.name for one in fresh.testing[2:]]
    assert {one.label for one in datasets.for_training([path], ["3"], start=start).training} == {3}
    with pytest.raises(Refusal, match="have the class 7, but the model knows only 0, 3"):
        datasets.for_training([path], start=untaught("03"))
    with pytest.raises(Refusal, match="every test picture has been trained on"):
        datasets.for_training([path], start=taught(fresh.testing))


def test_joined_sets_are_all_used_and_one_named_twice_counts_once(tmp_path):
    one = saved(tmp_path / "a.csv", rows(30))
    other = saved(tmp_path / "b.csv", rows(40, seed=1, labels="78"))
    found = datasets.for_training([one, other, one])
    assert (found.classes, len(found.training), len(found.testing)) == ([*"0378"], 56, 14)
    assert found.warnings == []
    assert len(datasets.for_testing([one, other], (), untaught("0378")).testing) == 70


def test_a_small_set_drowns_neither_in_training_nor_in_the_score(tmp_path):
    found = datasets.for_training([DATA, saved(tmp_path / "own.csv", rows(75))], count=500)
    own = [sum("own.csv" in one.name for one in part) for part in found[:2]]
    assert (own, len(found.testing)) == ([60, 15], 30)
    assert Counter(one.label for one in found.training) == dict.fromkeys(range(10), 50)
    assert "440 of 60,000 pictures" in said(found)
    assert "15 from the bundled MNIST digits (of 10,000" in said(found)


def test_the_shared_faulty_archives(real_data):
    def found(name):
        return datasets.for_training([real_data / "faults/sets" / name])

    assert [len(part) for part in found("copies.zip")[:2]] == [24, 6]
    assert [len(part) for part in found("split-names.zip")[:2]] == [20, 10]
    assert found("twin-classes.zip").classes == ["Ring", "Stick"]
    for name, cure in (("old-windows-names.zip", "unzip it"), ("marks.csv", "playground")):
        with pytest.raises(Refusal, match=cure):
            found(name)
