"""What conv.py claims, and its models in the commands. Each test's name is the claim."""

import json
import math
import random
import re
import shutil
import subprocess
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_other_pythons import OTHERS

import conv
import digits
import lessonkit
import tidy
from digits import Example
from lessonkit import datasets, models, training
from lessonkit.disk import READER, SAMPLES
from lessonkit.text.messages import Refusal
from lessonkit.training import Plan, fit, jiggle_for
from tools import build_reader, peers

from conftest import ROOT
from makers import shape_folders

SEEDS = st.integers(0, 10**6)
FEW = settings(max_examples=10)
TRAIN = "conv.py train --data d --filters 3 --epochs 8 --rate 0.6"


def scribble(seed, low=0, high=14):
    """A picture with random ink on a third of the pixels of a square."""
    rng, inside = random.Random(seed), range(low, high)
    return bytes(
        rng.randrange(1, 256) if x in inside and y in inside and rng.random() < 1 / 3 else 0
        for y in range(14)
        for x in range(14)
    )


def small(seed, hidden=0, squash="relu"):
    return conv.untrained(digits.Recipe(hidden, squash, seed=seed), classes=3, filters=2)


def maps(net, picture):
    """At each place, row by row, every filter's sum."""
    places = zip(*conv.convolve(conv.patches_of(picture), net.layers[0]))
    return tidy.rows_of([list(sums) for sums in places], 10)


@pytest.fixture
def trained(run):
    shape_folders(Path("d"))
    return run(f"{TRAIN} --save c.json").lines


@FEW
@given(SEEDS)
def test_a_filter_is_one_neuron_shown_every_patch(seed):
    net, picture = small(seed), scribble(seed)
    sums, pixels = maps(net, picture), tidy.rows_of(picture)
    for top in range(10):
        for left in range(10):
            patch = b"".join(row[left : left + 5] for row in pixels[top : top + 5])
            assert sums[top][left] == digits.layer(digits.nonzero(patch), *net.layers[0])


@FEW
@given(SEEDS, st.integers(0, 4), st.integers(0, 4))
def test_moving_the_ink_moves_each_filters_map_by_as_much(seed, right, down):
    net, picture = small(seed), scribble(seed, high=10)
    before, after = maps(net, picture), maps(net, (bytes(14 * down + right) + picture)[:196])
    assert [row[right:] for row in after[down:]] == [
        row[: 10 - right] for row in before[: 10 - down]
    ]


@FEW
@given(SEEDS)
def test_pooling_keeps_the_largest_of_each_2_by_2_after_relu(seed):
    sums = maps(small(seed), scribble(seed))
    assert small(seed).forward(scribble(seed)).kept == [
        max(0, *(sums[y + down][x + right][f] for down in (0, 1) for right in (0, 1)))
        for y in range(0, 10, 2)
        for x in range(0, 10, 2)
        for f in range(2)
    ]


@pytest.mark.parametrize(("hidden", "squash"), [(0, "relu"), (3, "tanh"), ((4, 3), "sigmoid")])
@settings(max_examples=3)
@given(seed=SEEDS)
def test_backpropagation_gives_the_slopes_that_nudging_does(hidden, squash, seed):
    net = small(seed, hidden, squash)
    batch = [Example(scribble(seed, high=7), 0), Example(scribble(seed + 1, low=5), 2)]
    w, exact = digits.weights_of(net), digits.gradient(net, batch)
    before = digits.score(net, batch).loss
    for at in [*range(52), *range(52, len(w), 9)]:  # all of the filters', and some of the rest
        nudged = conv.network(net.sizes(), [*w[:at], w[at] + 1e-8, *w[at + 1 :]], squash)
        slope = (digits.score(nudged, batch).loss - before) / 1e-8
        assert exact[at] == pytest.approx(slope, abs=1e-5)


@FEW
@given(SEEDS)
def test_the_benchmarks_dense_convolution_does_the_same_arithmetic(seed):
    ours, dense, batch = small(seed), small(seed), [Example(scribble(seed + k), k) for k in (0, 1)]
    digits.learn(ours, batch, 0.3)
    random.Random(1).shuffle(batch)  # as the loop does
    peers.dense_conv_learn(dense, batch, 0.3)
    assert ours == dense != small(seed)


def test_when_places_tie_only_one_of_them_is_blamed():
    shares = conv.unpool([[1.0] * 100], [1.0] * 25, [0.5] * 25)
    assert sorted(shares) == [[0.0]] * 75 + [[0.5]] * 25


@FEW
@given(seed=SEEDS, label=st.integers(0, 2), convolves=st.booleans())
def test_an_example_is_skipped_only_if_its_label_gets_more_than_known(seed, label, convolves):
    net = small(seed) if convolves else digits.untrained(digits.Recipe(3, seed=seed), 3)
    picture = scribble(seed)
    chance, skipping = net.read(picture)[label], training.Coached(net, Plan(skip_known=True))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "KNOWN", chance)
        blamed = digits.backpropagate(net, picture, label)
        assert digits.backpropagate(skipping, picture, label) == blamed != []
        patch.setattr(training, "KNOWN", chance - 1e-9)
        assert digits.backpropagate(skipping, picture, label) == []


@pytest.mark.parametrize("numbers", [bytes(195), [0.0] * 784])
def test_only_a_tidied_picture_is_read(numbers):
    with pytest.raises(ValueError, match=f"takes 196 inputs, not {len(numbers)}"):
        small(1).read(numbers)


@pytest.mark.slow
def test_filters_beat_the_units_network_on_the_same_few_digits(some_digits):
    taught, testing = some_digits[:200], some_digits[200:]
    filtered, plain = conv.untrained(conv.USUAL, 10, filters=6), digits.untrained(digits.UNIT, 10)
    digits.train(filtered, taught, conv.USUAL._replace(epochs=6))
    digits.train(plain, taught, digits.UNIT._replace(epochs=6))
    assert digits.score(filtered, testing).loss < digits.score(plain, testing).loss


@given(seed=SEEDS, at=st.integers(0, 399))
def test_a_digit_jiggled_more_keeps_its_place_and_its_greys(some_digits, seed, at):
    pixels = some_digits[at].inputs
    moved = tidy.distort(pixels, random.Random(seed))
    assert moved != tidy.jiggle(pixels, random.Random(seed))
    assert set(moved) <= set(range(0, 256, 17))
    assert 0.3 < sum(moved) / sum(pixels) < 2
    rows = tidy.rows_of(moved)
    assert math.dist((tidy.balance(rows), tidy.balance(tidy.columns(rows))), (7, 7)) < 1.8


@FEW
@given(seed=SEEDS, hidden=st.sampled_from([0, 3, (3, 2)]))
def test_a_saved_network_comes_back_with_its_filters(tmp_path_factory, seed, hidden):
    net, path = small(seed, hidden), tmp_path_factory.mktemp("model") / "c.json"
    lessonkit.save(net, path, [])
    weights = [round(w, 4) for w in digits.weights_of(net)]
    assert lessonkit.load(path).net.layers == conv.network(net.sizes(), weights, "relu").layers


@pytest.mark.parametrize(
    "change",
    [{"filters": bad} for bad in (3, -2, 0, 2.0, True, None, "2")] + [{"sizes": [100, 50, 3]}],
    ids=str,
)
def test_a_file_whose_filters_do_not_fit_is_refused(tmp_path, change):
    lessonkit.save(small(1), path := tmp_path / "c.json", [])
    path.write_text(json.dumps({**json.loads(path.read_text()), **change}))
    with pytest.raises(Refusal, match="is damaged"):
        models.load(path)


def test_its_models_work_in_the_commands_that_take_a_model(run, trained):
    assert "test accuracy 100.00%" in trained[-1]
    assert "test accuracy 100.00%" in run("digits.py test --model c.json --data d").out
    shown = run("conv.py show 1 --model c.json --data d --shot show.png").lines
    assert shown == run("digits.py show 1 --model c.json --data d --shot show.png").lines
    assert "filter layer: 25 x 3 = 75 weights, and 3 biases" in shown
    for lines in (shown, run("examine.py stencils --model c.json").lines):
        assert [line.split()[0] for line in lines if line[:4] in ("  f0", "  f2")] == ["f0", "f2"]
    assert "pooling hides a small move" in run("examine.py mistakes --model c.json --data d").out
    assert run("handwriting.py read --model c.json", SAMPLES / "seven.png").lines
    assert {path.stem for path in Path().glob("*.png")} == {"show", "stencils", "mistakes"}


@pytest.mark.parametrize("name", ["jiggle", "skip-known"])
def test_jiggling_and_skipping_are_on_unless_turned_off(run, trained, name):
    run(f"{TRAIN} --no-{name} --save off.json")
    on, off = models.load(Path("c.json")), models.load(Path("off.json"))
    field = name.replace("-", "_")
    assert (on.trained[field], off.trained[field]) == (True, False)
    assert on.net != off.net
    assert "set the same thing" in run(f"{TRAIN} --{name} --no-{name}").refusal()


@pytest.mark.parametrize("python", OTHERS)
def test_other_pythons_save_the_same_file_down_to_the_sign_of_a_zero(run, python):
    shape_folders(Path("d"))
    flags = "train --data d --filters 4 --hidden 150 --epochs 1 --save"
    run(f"conv.py {flags} ours.json")
    subprocess.run([python, ROOT / "conv.py", *flags.split(), "theirs.json"], check=True)
    assert Path("theirs.json").read_bytes() == Path("ours.json").read_bytes()
    assert b",-0.0," in Path("ours.json").read_bytes()


def test_show_sends_a_network_without_filters_to_digits(run):
    lessonkit.save(digits.untrained(digits.Recipe(0), 10), "plain.json", [])
    assert "plain.json has no filters; use" in run("conv.py show --model plain.json").refusal()


def test_check_finds_that_the_two_kinds_of_slope_agree(run):
    assert "286 slopes" in (out := run("conv.py check --filters 1 --batch 1").out)
    assert "so they agree" in out


def test_the_bundled_reader_fits_in_400_kb_and_reads_a_sample_of_the_test_digits():
    some = datasets.for_training(count=10, tests=200).testing
    assert READER.stat().st_size < 400_000
    assert digits.score(lessonkit.load().net, some).accuracy >= 0.98


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pypy3"), reason="without PyPy this takes too long")
def test_the_bundled_reader_makes_fewer_than_8_mistakes_in_1000():
    lines = subprocess.check_output(["pypy3", ROOT / "digits.py", "test"], text=True).splitlines()
    right, _, out_of = lines[-1].partition("(")[2].rstrip(")").split()
    assert "bundled digit reader" in lines[0]
    assert int(right) > 9920 and int(out_of) == 10_000


def test_the_bundled_reader_reads_95_percent_of_european_digits_and_90_of_their_ones(real_data):
    pytest.importorskip("PIL")
    reader = lessonkit.load()
    found = datasets.for_training([real_data / "european-digits.zip"], start=reader)
    every = found.training + found.testing  # it trained on neither part
    assert digits.score(reader.net, every).right >= 0.95 * 600
    assert digits.score(reader.net, [one for one in every if one.label == 1]).right >= 0.9 * 60


@pytest.mark.skipif(not shutil.which("pypy3"), reason="without PyPy this takes too long")
def test_going_on_gains_10_points_on_european_digits_and_forgets_little(run, real_data):
    pytest.importorskip("PIL")
    subprocess.run(["pypy3", ROOT / "digits.py", "train", "--save", "m.json"], check=True)
    lines = run("digits.py train --model m.json --data", real_data / "european-digits.zip").lines
    before, after = ([float(n) for n in re.findall(r"([\d.]+)%", line)] for line in lines[-3:-1])
    assert after[0] >= before[0] + 10
    assert after[1] >= before[1] - 1.5


def test_the_bundled_reader_reads_flagged_ones_barred_sevens_and_curled_nines():
    rng, shapes = (
        random.Random(2),
        {1: build_reader.one, 7: build_reader.seven, 9: build_reader.nine},
    )
    unseen = [Example(build_reader.inked(shapes[k](rng), rng), k) for k in [1, 1, 7, 9] * 8]
    assert digits.score(lessonkit.load().net, unseen).right >= 30


def test_training_still_does_the_arithmetic_that_made_the_bundled_reader(some_digits):
    """If this must change, rebuild the reader with the command in lessonkit/data/README.md."""
    recipe = conv.USUAL._replace(hidden=6, epochs=3, rate=0.6)
    net = conv.untrained(recipe, 10, filters=4)
    fit(net, some_digits[:60], Plan(recipe, jiggle_for(net), skip_known=True))
    assert (zlib.crc32(repr(digits.weights_of(net)).encode()), training.KNOWN) == (2327665943, 0.95)
