"""A set whose makers stretched its pictures square, and the narrow drawings that people make."""

import math
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lessonkit
import tidy
from lessonkit import datasets, pages, pictures
from lessonkit.disk import DATA

from set_makers import said, untaught, write_greys

SIDE = 32


def sized(one, width, height=28):
    """A bundled digit's ink at some size, on a black square."""
    box = tidy.crop(tidy.rows_of(bytes(ink if ink > 99 else 0 for ink in one.inputs)))
    rows = [box[y * len(box) // height] for y in range(height)]
    rows = [bytes(row[x * len(row) // width] for x in range(width)) for row in rows]
    return b"".join(row.center(SIDE, b"\0") for row in rows).center(SIDE * SIDE, b"\0")


@pytest.fixture(scope="module")
def sets(tmp_path_factory, some_digits):
    """Square digits in a CSV file and in a folder, and other writers' narrow ones in a folder."""
    root = tmp_path_factory.mktemp("sets")
    some = [one for one in some_digits if one.label in (0, 3, 7)]
    lines = [",".join(map(str, [one.label, *sized(one, 28)])) for one in some[:90]]
    (root / "square.csv").write_text("\n".join(lines))
    for name, part, width in (("square", some[:30], 28), ("narrow", some[90:], 14)):
        for k, one in enumerate(part):
            write_greys(root / f"{name}/{one.label}/{k}.png", sized(one, width), SIDE)
    return root


@pytest.mark.parametrize("count", [3, 99])
@pytest.mark.parametrize("name", ["square.csv", "square", "narrow"])
def test_only_a_square_set_is_stretched_however_few_examples_are_taken(sets, name, count):
    found = datasets.for_training([sets / name], count=count, tests=1)
    assert found.stretched == ("to a square" in said(found)) == (name != "narrow")


def test_a_model_stretches_what_it_is_tested_on_reads_and_goes_on_with(run, sets):
    run("digits.py train --hidden 0 --epochs 3 --save m.json --data", sets / "square.csv")
    model, narrow = lessonkit.load("m.json"), sets / "narrow"
    assert model.stretched
    tested = run("digits.py test --model m.json --data", narrow).lines[-1]
    assert int(re.search(r"(\d+) of 30", tested)[1]) >= 27

    onward = datasets.for_training([narrow], start=model)
    for one in onward.training + datasets.for_testing([narrow], (), model).testing[:3]:
        assert one.inputs == model.inputs(pages.writing(pictures.read(Path(one.name))))
        assert len(tidy.crop(tidy.rows_of(one.inputs))[0]) >= 9
    run("digits.py train --model m.json --epochs 1 --save n.json --data", narrow)
    assert lessonkit.load("n.json").stretched


def test_going_on_keeps_the_models_own_way(sets):
    assert not datasets.for_training([sets / "square.csv"], start=untaught()).stretched


def test_sets_that_are_joined_to_a_square_one_are_stretched_too(tmp_path, sets):
    found = datasets.for_training([DATA, sets / "narrow", sets / "square.csv"], "037", 30, tests=3)
    assert {one.name.split()[0] for one in found.training} > {"train", "square.csv"}
    assert all(len(tidy.crop(tidy.rows_of(one.inputs))[0]) >= 9 for one in found.training)
    net = lessonkit.load().net
    lessonkit.save(net, tmp_path / "m.json", found.training, list("0123456789"))
    plain = datasets.for_training((), "037", 6, tests=0).training
    assert all(one.inputs in lessonkit.load(tmp_path / "m.json").record for one in plain)


def test_a_slant_and_a_width_make_little_difference_to_a_squared_digit(some_digits):
    ink = tidy.rows_of(sized(some_digits[3], 28), SIDE)
    narrow = tidy.rows_of(sized(some_digits[3], 16), SIDE)
    slanted = [bytes(16 - y // 2) + row + bytes(y // 2) for y, row in enumerate(ink)]
    for other in (narrow, slanted):
        squared, tidied = (
            math.dist(*(tidy.inputs(one, 0.15, stretched=stretched) for one in (ink, other)))
            for stretched in (True, False)
        )
        assert squared < tidied / 2


@given(st.integers(1, 6), st.binary(min_size=30, max_size=30).filter(lambda ink: any(ink[:6])))
def test_any_ink_can_be_squared(width, ink):
    assert len(tidy.squared(tidy.rows_of(ink[: 30 // width * width], width), 0.15)) == 196


@pytest.mark.parametrize(("lesson", "least"), [("digits", 74), ("conv", 88)])
def test_real_devanagari_drawings_are_read(run, real_data, lesson, least):
    run(f"{lesson}.py train --save m.json --data", real_data / "devanagari-digits.zip")
    out = run("digits.py test --model m.json --data", real_data / "devanagari-drawings.zip").out
    assert int(re.search(r"(\d+) of 100", out)[1]) >= least
