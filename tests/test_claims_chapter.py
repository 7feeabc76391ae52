"""What the chapter claims, as properties. Each test's name is the claim."""

import contextlib
import io
import math
from fractions import Fraction
from functools import reduce

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import squash
from gate import CASES, WANT, collapse, hidden_row, off_minus, off_zero
from neuron import Net, layer, step, weight_count, weighted_sum
from squash import FOUR, SQUASHES, bare, best, different_answers, relu, rounded, sigmoid, tanh

SUMS = st.floats(allow_nan=False)
EXACT = st.integers(-40, 40).map(lambda n: Fraction(n, 10))
SIZE = st.integers(1, 4)
each_squash = pytest.mark.parametrize("f", SQUASHES.values(), ids=SQUASHES)


def exactly(count):
    return st.lists(EXACT, min_size=count, max_size=count)


@st.composite
def nets(draw):
    """A bare net of any sizes, and some inputs for it."""
    sizes = draw(SIZE), draw(SIZE), draw(SIZE)
    return Net(*sizes, draw(exactly(weight_count(*sizes)))), draw(exactly(sizes[0]))


def says(w, f):
    return tuple(step(Net(2, 2, 1, w, f).forward(case)[1][0]) for case in CASES)


@each_squash
@given(a=SUMS, b=SUMS)
def test_no_squash_ever_falls(f, a, b):
    assert f(min(a, b)) <= f(max(a, b))


@each_squash
@given(z=SUMS | st.floats(-40, 40))
@example(z=-709.782712893384)  # where exp overflows
def test_no_squash_falls_even_between_neighbouring_floats(f, z):
    for _ in range(50):
        z, before = math.nextafter(z, -math.inf), f(z)
        assert f(z) <= before


@pytest.mark.parametrize(
    ("f", "floor", "ceiling"), [(step, 0, 1), (sigmoid, 0, 1), (tanh, -1, 1), (relu, 0, math.inf)]
)
@given(z=SUMS)
def test_the_infinities_give_each_squashs_floor_and_ceiling(f, floor, ceiling, z):
    assert floor == f(-math.inf) <= f(z) <= f(math.inf) == ceiling


@given(z=SUMS)
@example(z=0.0)
def test_a_step_says_1_above_zero_and_0_everywhere_else(z):
    assert step(z) == int(z > 0)


@given(z=SUMS)
def test_the_rectifier_is_the_larger_of_0_and_the_sum(z):
    assert relu(z) == max(0, z)


@given(z=SUMS)
def test_sigmoid_is_symmetric_about_one_half_and_tanh_about_zero(z):
    assert sigmoid(z) + sigmoid(-z) == pytest.approx(1)
    assert tanh(z) == -tanh(-z)


@given(z=SUMS)
def test_tanh_is_the_sigmoid_doubled_and_slid_down(z):
    assert tanh(z) == pytest.approx(2 * sigmoid(2 * z) - 1, abs=1e-15)


@given(z=st.floats(-30, 30))
def test_tanh_is_the_interludes_fraction(z):
    up, down = math.exp(z), math.exp(-z)
    assert tanh(z) == pytest.approx((up - down) / (up + down), abs=1e-15)
    assert 0 < sigmoid(z) < 1


@given(z=st.floats(min_value=19.1))
def test_tanh_is_exactly_1_above_about_19(z):
    assert tanh(z) == 1


@given(nets())
def test_a_bare_net_of_any_sizes_collapses_to_one_row(case):
    net, inputs = case
    assert layer(inputs, *collapse(*net.rows())) == net.forward(inputs)[1]


@given(sizes=st.lists(SIZE, min_size=2, max_size=6), data=st.data())
def test_any_number_of_bare_rows_collapse_to_one(sizes, data):
    rows = [(data.draw(exactly(a * b)), data.draw(exactly(b))) for a, b in zip(sizes, sizes[1:])]
    inputs = data.draw(exactly(sizes[0]))
    row_by_row = reduce(lambda values, row: layer(values, *row), rows, inputs)
    assert layer(inputs, *reduce(collapse, rows)) == row_by_row


@given(w=exactly(9))
def test_no_bare_net_gets_xor_because_its_sums_lie_on_a_line(w):
    neither, one, other, both = (Net(2, 2, 1, w).forward(case)[1][0] for case in CASES)
    assert neither + both == one + other
    assert says(w, None) != WANT["XOR"]


@pytest.mark.parametrize("name", FOUR)
@given(gain=st.floats(10, 1000))
def test_every_real_squash_has_a_net_that_gets_xor_and_so_does_not_collapse(name, gain):
    price = off_minus if name == "tanh" else off_zero
    assert says(price(gain), FOUR[name]) == WANT["XOR"]


@given(gain=st.floats(1e-6, 1e6))
def test_the_hidden_pair_asks_at_least_one_and_both_at_any_gain(gain):
    hidden = [Net(2, 2, 1, hidden_row(gain) + [0, 0, 0], step).forward(case)[0] for case in CASES]
    assert list(zip(*hidden)) == [WANT["OR"], WANT["AND"]]


@given(nets())
def test_a_net_with_no_squash_answers_as_one_with_bare(case):
    net, inputs = case
    with_bare = Net(net.inputs, net.hidden, net.outputs, net.w, bare)
    assert with_bare.forward(inputs) == net.forward(inputs)


@given(nets())
def test_the_squash_runs_on_the_hidden_row_and_the_output_row_is_left_bare(case):
    net, inputs = case
    sums, _ = net.forward(inputs)
    net.squash = step
    hid, out = net.forward(inputs)
    assert hid == [step(z) for z in sums]
    assert out == layer(hid, net.w[net.out_w() : net.out_b()], net.w[net.out_b() :])


@given(nets())
def test_a_pass_fills_the_callers_buffers_whatever_they_held(case):
    net, inputs = case
    hid, out = net.buffers()
    assert (len(hid), len(out)) == (net.hidden, net.outputs)
    net.forward([1] * net.inputs, hid, out)
    net.forward(inputs, hid, out)
    assert (hid, out) == net.forward(inputs)


@given(nets())
def test_the_flat_list_holds_hidden_weights_hidden_biases_output_weights_output_biases(case):
    net, inputs = case
    w = iter(net.w)
    rows = [[next(w) for _ in inputs] for _ in range(net.hidden)]
    hid = [weighted_sum(inputs, row, next(w)) for row in rows]
    rows = [[next(w) for _ in hid] for _ in range(net.outputs)]
    assert net.forward(inputs) == (hid, [weighted_sum(hid, row, next(w)) for row in rows])
    assert list(w) == []


@given(on=st.lists(st.booleans(), min_size=1, max_size=5), bias=EXACT, data=st.data())
def test_any_row_can_be_repriced_for_an_off_state_of_minus_1(on, bias, data):
    weights = data.draw(exactly(len(on)))
    halved = [w / 2 for w in weights]
    repriced = weighted_sum([1 if x else -1 for x in on], halved, bias + sum(halved))
    assert repriced == weighted_sum([1 if x else 0 for x in on], weights, bias)


@given(gain=st.floats(10, 1000))
def test_tanh_on_the_row_priced_for_0_is_wrong_on_the_first_case_only(gain):
    assert says(off_zero(gain), tanh) == (1, 1, 1, 0)


@given(scores=st.lists(st.integers(-3, 3), min_size=1, max_size=6))
def test_the_best_action_is_the_highest_and_the_earliest_of_a_tie(scores):
    assert best(scores) == scores.index(max(scores))


@each_squash
@given(scores=st.lists(SUMS, min_size=1, max_size=6))
def test_a_rising_function_keeps_the_winner_or_makes_a_tie(f, scores):
    squashed = [f(score) for score in scores]
    assert squashed[best(squashed)] == squashed[best(scores)]


@pytest.mark.parametrize("f", [step, relu])
@given(scores=st.lists(st.floats(max_value=0), min_size=6, max_size=6))
def test_step_and_relu_always_rest_when_no_score_is_above_zero(f, scores):
    assert squash.ACTIONS[best([f(score) for score in scores])] == "rest"


@given(gain=st.floats(0.01, 10))
def test_an_ordinary_gain_does_not_change_how_many_answers_a_squash_has(gain):
    assert [different_answers(f, gain) for f in FOUR.values()] == [2, 201, 201, 101]


@given(sizes=st.tuples(*[st.integers(1, 12)] * 3), creatures=st.integers(1, 5000))
def test_the_cost_table_is_what_a_pass_really_does(sizes, creatures):
    multiplies = []

    class Watched(float):
        def __rmul__(self, other):
            multiplies.append(other)
            return 0.0

    w = [Watched()] * weight_count(*sizes)
    Net(*sizes, w, step).forward([0] * sizes[0])
    with contextlib.redirect_stdout(io.StringIO()) as out:
        squash.cost(creatures, sizes)
    table = [[int(n) for n in line.split()[-2:]] for line in out.getvalue().splitlines()[1:5]]
    additions = len(multiplies) + sizes[1] + sizes[2]
    assert table == [[n, n * creatures] for n in (len(w), len(multiplies), additions, sizes[1])]
    assert f"puts {sizes[0] + 1}.0 into" in out.getvalue()


@given(n=st.integers(0, 10**6))
def test_go_rounds_halves_away_from_zero(n):
    assert rounded(n + 0.5) == n + 1 == -rounded(-n - 0.5)
    assert rounded(math.nextafter(n + 0.5, 0)) == n


def test_a_net_refuses_the_wrong_number_of_weights_or_inputs():
    with pytest.raises(ValueError, match="needs 9 weights, not 8"):
        Net(2, 2, 1, [0] * 8)
    with pytest.raises(ValueError, match="takes 2 inputs, not 1"):
        Net(2, 2, 1, [0] * 9).forward([1])
    with pytest.raises(ValueError, match="2 inputs need 2 weights, not 1"):
        weighted_sum([1, 1], [1], 0)
