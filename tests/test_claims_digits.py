"""What the unit claims about the digit network and tidying. Each test's name is the claim."""

import math
import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import digits
import examine
import tidy
import xor_train
from digits import Example, Recipe, chances
from lessonkit.training import enough_epochs
from neuron import Net, weighted_sum
from squash import SQUASHES, best
from tools import peers

SCORES = st.lists(st.floats(allow_nan=False), min_size=1, max_size=10)
MODEST = st.lists(st.floats(-20, 20), min_size=2, max_size=10)
SEEDS = st.integers(0, 10**6)
INK = st.just(0) | st.integers(0, 255)
PIXELS = st.lists(INK, min_size=5, max_size=5).map(bytes)
BATCHES = st.lists(
    st.builds(Example, PIXELS, st.integers(0, 2), st.just(""), st.just("")), min_size=1, max_size=4
)


@st.composite
def drawings(draw):
    width = draw(st.integers(1, 12))
    rows = draw(st.lists(st.binary(min_size=width, max_size=width), min_size=1, max_size=12))
    return [b"\xff" + rows[0][1:], *rows[1:]]


def small_weights(sizes, seed):
    rng = random.Random(seed)
    return [rng.uniform(-1, 1) for a, b in zip(sizes, sizes[1:]) for _ in range((a + 1) * b)]


def framed(picture, left, top, right, bottom):
    blank = [bytes(left + len(picture[0]) + right)]
    return blank * top + [bytes(left) + row + bytes(right) for row in picture] + blank * bottom


@given(SCORES)
@example([math.inf, math.inf, -math.inf])
@example([-math.inf, -math.inf])
@example([1e308, -1e308])
def test_softmax_gives_chances_that_add_up_to_1_for_any_scores(scores):
    assert all(0 <= chance <= 1 for chance in chances(scores))
    assert math.fsum(chances(scores)) == pytest.approx(1)


@given(SCORES)
def test_the_biggest_score_gets_the_biggest_chance(scores):
    assert chances(scores)[best(scores)] == max(chances(scores))


@given(MODEST, st.floats(-1000, 1000))
def test_chances_are_positive_and_depend_only_on_the_gaps_between_scores(scores, shift):
    first, second, *_ = chances([score + shift for score in scores])
    assert first / second == pytest.approx(math.exp(scores[0] - scores[1]))


@pytest.mark.parametrize("squash", SQUASHES)
@given(pixels=PIXELS, hidden=st.integers(1, 4), seed=SEEDS)
def test_skipping_blank_pixels_gives_the_very_pass_that_net_gives(squash, pixels, hidden, seed):
    sizes = [5, hidden, 3]
    w = small_weights(sizes, seed)
    hid, out = Net(*sizes, w, SQUASHES[squash]).forward([ink / 255 for ink in pixels])
    seen = digits.forward(digits.network(sizes, w, squash), pixels)
    assert (seen.said, seen.chances) == ([hid], chances(out))


@given(
    hidden=st.lists(st.integers(1, 4), max_size=4),
    numbers=st.lists(st.integers(-300, 300) | st.floats(-3, 3), min_size=2, max_size=2),
    seed=SEEDS,
)
def test_any_list_of_numbers_goes_through_every_layer_as_it_is(hidden, numbers, seed):
    sizes = [2, *hidden, 3]
    net, said = digits.network(sizes, small_weights(sizes, seed), "tanh"), numbers
    for rows, biases in net.layers:
        sums = [weighted_sum(said, row, bias) for row, bias in zip(rows, biases)]
        said = [math.tanh(z) for z in sums]
    assert net.read(numbers) == chances(sums)
    with pytest.raises(ValueError, match="takes 2 inputs, not 1"):
        net.read(numbers[:1])


@pytest.mark.parametrize("sizes", [[5, 4, 3], [5, 3], [5, 4, 2, 3, 3]], ids=str)
@pytest.mark.parametrize("squash", SQUASHES)
@settings(max_examples=15)
@given(batch=BATCHES, seed=SEEDS)
def test_backpropagation_gives_the_slopes_that_nudging_does(squash, sizes, batch, seed):
    w = small_weights(sizes, seed)

    def loss(w):
        return digits.score(digits.network(sizes, w, squash), batch).loss

    exact = digits.gradient(digits.network(sizes, w, squash), batch)
    assert exact == pytest.approx(xor_train.slopes(loss, w, tiny=1e-7), abs=1e-5)


@pytest.mark.parametrize("squash", ["bare", "tanh"])
def test_a_hidden_neuron_that_says_exactly_0_still_gets_its_blame(squash):
    net = digits.network([1, 1, 2], [0.0, 0.0, 1.0, -1.0, 0.0, 0.0], squash)
    assert digits.gradient(net, [Example(b"\xff", 0)])[:2] == [-1, -1]


@given(batch=BATCHES, seed=SEEDS, rate=st.floats(0.01, 2))
def test_a_batch_takes_one_step_along_the_average_of_its_slopes(batch, seed, rate):
    w = small_weights([5, 4, 3], seed)
    net = digits.network([5, 4, 3], w, "tanh")
    each = [digits.gradient(net, [one]) for one in batch]
    digits.learn(net, batch, rate)
    stepped = [x - rate * sum(slopes) / len(batch) for x, slopes in zip(w, zip(*each))]
    assert digits.weights_of(net) == pytest.approx(stepped)


@pytest.mark.parametrize("squash", SQUASHES)
@settings(max_examples=15)
@given(batch=BATCHES, seed=SEEDS)
def test_the_benchmarks_dense_loops_do_the_same_arithmetic(squash, batch, seed):
    ours, dense = (digits.network([5, 4, 3], small_weights([5, 4, 3], seed), squash) for _ in "ab")
    digits.learn(ours, batch, 0.3)
    random.Random(1).shuffle(batch)  # as the loop does
    peers.dense_learn(dense, batch, 0.3)
    assert ours == dense


@given(pixels=PIXELS, label=st.integers(0, 2), seed=SEEDS)
def test_the_loss_is_larger_the_smaller_the_chance_given_to_the_truth(pixels, label, seed):
    net = digits.network([5, 3], small_weights([5, 3], seed), "bare")
    given, mark = net.read(pixels), digits.score(net, [Example(pixels, label)])
    assert mark == (best(given) == label, 1, pytest.approx(-math.log(given[label])))


@settings(max_examples=15)
@given(hidden=st.integers(1, 40), classes=st.integers(2, 12))
@example(hidden=32, classes=10)
def test_each_neuron_has_a_weight_for_each_input_and_a_bias(hidden, classes):
    net = digits.untrained(Recipe(hidden), classes)
    assert len(digits.weights_of(net)) == 197 * hidden + (hidden + 1) * classes


@given(seed=SEEDS, count=st.integers(20, 45), batch=st.integers(1, 12), steady=st.booleans())
def test_an_epoch_takes_every_example_once_in_batches_and_in_a_new_order(
    seed, count, batch, steady
):
    examples, steps = [Example(b"", label) for label in range(count)], []
    net = digits.untrained(Recipe(0), 2, 1)
    net.forward, net.backward = lambda _: None, lambda _, label: [label]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(digits, "apply", lambda _, some, rate: steps.append((some, rate * len(some))))
        recipe = Recipe(batch=batch, seed=seed, epochs=2, rate=0.8, steady=steady)
        assert digits.train(net, examples, recipe) == 2
    taken = [examples[label] for some, _ in steps for label in some]
    assert sorted(taken[:count]) == sorted(taken[count:]) == examples
    assert examples != taken[:count] != taken[count:]
    assert len(steps) == 2 * math.ceil(count / batch)
    assert (steps[0][1], steps[-1][1]) == pytest.approx((0.8, 0.8 if steady else 0.4))


@given(count=st.integers(1, 70_000), batch=st.integers(1, 500))
def test_the_default_is_the_fewest_epochs_from_10_up_that_make_300_batches(count, batch):
    epochs, batches = enough_epochs(count, batch), math.ceil(count / batch)
    assert epochs >= 10
    assert epochs * batches >= 300
    assert epochs == 10 or (epochs - 1) * batches < 300


@given(drawings(), st.tuples(*[st.integers(0, 9)] * 4))
def test_tidy_ignores_where_the_ink_is(picture, margins):
    assert tidy.tidy(framed(picture, *margins)) == tidy.tidy(picture)


@given(drawings(), st.integers(2, 4))
def test_tidy_ignores_how_large_the_ink_is(picture, times):
    large = [bytes(v for v in row for _ in range(times)) for row in picture for _ in range(times)]
    assert list(tidy.tidy(large)) == pytest.approx(list(tidy.tidy(picture)), abs=17)


@given(st.integers(1, 40), st.integers(1, 40))
def test_tidy_makes_the_longer_side_10_pixels(width, height):
    short = min(width, height) * 10 / max(width, height)
    box = tidy.crop(tidy.rows_of(tidy.tidy([b"\xff" * width] * height)))
    assert tidy.longer_side(box) == 10
    assert sum(map(sum, box)) / 255 == pytest.approx(10 * short, abs=1.5)
    assert tidy.ink_share([b"\xff" * width] * height) == pytest.approx(10 * short / 196)


@given(st.lists(st.lists(st.integers(128, 255), min_size=6, max_size=6), min_size=3, max_size=8))
def test_tidy_puts_the_centre_of_ink_in_the_middle(rows):
    small = tidy.rows_of(tidy.tidy([bytes(row) for row in rows]))
    assert (tidy.balance(small), tidy.balance(tidy.columns(small))) == pytest.approx(
        (7, 7), abs=0.15
    )


@given(drawings())
def test_a_tidied_picture_is_196_pixels_of_sixteen_greys(picture):
    assert len(tidy.tidy(picture)) == 196
    assert set(tidy.tidy(picture)) <= set(range(0, 256, 17))


@given(st.binary(min_size=196, max_size=196), st.integers(1, 3))
def test_without_tidy_a_page_is_only_made_smaller(pixels, times):
    pixels = tidy.sixteen_greys(pixels)
    rows = [bytes(v for v in row for _ in range(times)) for row in tidy.rows_of(pixels)]
    assert tidy.untidied([row for row in rows for _ in range(times)]) == pixels
    assert tidy.untidied(tidy.rows_of(pixels)[2:12]) == bytes(28) + pixels[28:168] + bytes(28)


class Scripted:
    """Stands in for the random numbers: a turn, two stretches, two shifts, and any more."""

    def __init__(self, *values):
        self.values = iter(values)

    def uniform(self, low, high):
        return next(self.values)


@given(x=st.integers(3, 10), y=st.integers(3, 10), seed=SEEDS)
def test_jiggling_stretches_then_turns_about_the_middle_then_shifts(x, y, seed):
    rng = random.Random(seed)
    turn, wide, tall = rng.uniform(-0.2, 0.2), rng.uniform(0.85, 1), rng.uniform(0.85, 1)
    right, down = rng.uniform(-0.5, 0.5), rng.uniform(-0.5, 0.5)
    dot = bytes(255 * (at == 14 * y + x) for at in range(196))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tidy, "sixteen_greys", list)  # unrounded, so that the check can be exact
        moved = tidy.rows_of(tidy.jiggle(dot, Scripted(turn, wide, tall, right, down)))
    spot = complex((x - 6.5) * wide, (y - 6.5) * tall) * complex(math.cos(turn), math.sin(turn))
    centre = tidy.balance(list(zip(*moved))), tidy.balance(moved)
    assert centre == pytest.approx((7 + spot.real + right, 7 + spot.imag + down))
    assert sum(map(sum, moved)) == pytest.approx(255 * wide * tall)


@given(x=st.integers(4, 9), y=st.integers(4, 9), seed=SEEDS)
def test_distorting_also_slants_and_bends_and_changes_the_pen(x, y, seed):
    rng = random.Random(seed)
    slant, bow, sag = rng.uniform(-0.3, 0.3), rng.uniform(-0.04, 0.04), rng.uniform(-0.04, 0.04)
    dot, script = bytes(255 * (at == 14 * y + x) for at in range(196)), [0, 1, 1, 0, 0]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tidy, "sixteen_greys", list)
        amounts = tidy.distort(dot, Scripted(slant, bow, sag, 1.5, *script, 10))
    moved = tidy.rows_of([amount + 10 for amount in amounts])
    across, down = x - 6.5, y - 6.5
    assert (tidy.balance(list(zip(*moved))), tidy.balance(moved)) == pytest.approx(
        (7 + across + slant * down + bow * (down**2 - 8), 7 + down + sag * (across**2 - 4))
    )
    assert sum(map(sum, moved)) == pytest.approx(255 * 1.5)


def test_ink_that_is_jiggled_off_the_square_is_dropped_and_does_not_wrap_round():
    full = b"\xff" * 196
    assert tidy.jiggle(full, Scripted(0, 1, 1, -1, -1)) == (b"\xff" * 13 + b"\0") * 13 + bytes(14)
    assert tidy.jiggle(full, Scripted(0, 1, 1, 1, 1))[:28] == bytes(15) + b"\xff" * 12 + b"\0"


@given(batch=st.integers(1, 100))
def test_the_usual_rate_is_lower_only_for_batches_under_10(batch):
    assert digits.untrained(Recipe(1), 2, 1).usual_rate(batch) == pytest.approx(
        min(0.15 * batch, 1.5)
    )


def test_a_blank_picture_stays_blank():
    assert tidy.tidy([bytes(5)] * 3) == bytes(196)


@given(st.lists(st.integers(0, 255), min_size=1), st.lists(st.floats(0, 1), max_size=6))
def test_resampling_neither_makes_nor_loses_ink(line, cuts):
    edges = [-0.5, *sorted(cut * len(line) for cut in cuts), len(line) + 0.5]
    assert sum(tidy.resample(line, edges)) == pytest.approx(sum(line))


@settings(max_examples=15)
@given(side=st.integers(50, 70), wanted=st.floats(0.12, 0.2))
def test_a_thin_pen_is_brought_up_to_the_wanted_ink_and_a_heavy_one_is_left(side, wanted):
    ring = [b"\xff" * side] + [b"\xff" + bytes(side - 2) + b"\xff"] * (side - 2) + [b"\xff" * side]
    thick = tidy.thicken(ring, wanted)
    assert tidy.ink_share(thick) == pytest.approx(wanted, abs=0.017)
    assert tidy.thicken(thick, wanted) == thick == tidy.thicken(thick, 0)


def test_thickening_leaves_a_1_a_line():
    one = tidy.thicken([b"\xff"] * 60, 0.3)
    assert 5 < len(one[0]) < len(one) / 5


@given(seed=SEEDS, at=st.integers(0, 399))
def test_a_jiggled_digit_is_a_little_different_and_much_the_same(some_digits, seed, at):
    pixels = some_digits[at].inputs
    moved = tidy.jiggle(pixels, random.Random(seed))
    assert moved != pixels
    assert 0.65 < sum(moved) / sum(pixels) < 1.35
    for lines in (tidy.rows_of(moved), tidy.columns(tidy.rows_of(moved))):
        assert tidy.balance(lines) == pytest.approx(7, abs=0.75)
    assert math.dist(moved, pixels) < 0.9 * math.hypot(*pixels)


@given(st.lists(st.binary(min_size=4, max_size=4), min_size=1, unique=True), st.data())
def test_nearest_neighbors_finds_the_single_most_similar_picture(known, data):
    asked = data.draw(st.binary(min_size=4, max_size=4))
    gaps = [sum((a - b) ** 2 for a, b in zip(asked, one)) for one in known]
    assert gaps[examine.nearest(examine.point(asked), list(map(examine.point, known)))] == min(gaps)
