"""IDX files as people download them."""

import shutil
from pathlib import Path

import pytest

from lessonkit.text.messages import Refusal

from makers import idx
from set_makers import CLEAN, GRIDS, LABELS, contents, write_idx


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
    ("spoil", "cause"),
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
def test_a_broken_idx_file_is_refused_with_its_cause(run, spoil, cause):
    images = write_idx(Path("d"))
    images.write_bytes(spoil(images.read_bytes()))
    assert cause in run("digits.py train --data d").refusal()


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


def test_idx_inside_a_zip(tmp_path):
    write_idx(tmp_path / "in", zipped=True)
    assert contents(shutil.make_archive(tmp_path / "archive", "zip", tmp_path / "in")) == CLEAN


def test_idx_pictures_need_their_labels(run):
    write_idx(Path("d")).unlink()
    assert "no file of images" in run("digits.py train --data d").refusal()
