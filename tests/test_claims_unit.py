"""What the unit claims about neurons and gradient descent. Each test's name is the claim."""

import math
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import momo
import xor_train
from gate import CASES, WANT, WIRING, xor_network
from lessonkit.commands.xor_train import nearest_gate
from neuron import Net, neuron, weighted_sum
from squash import sigmoid

EXACT = st.integers(-40, 40).map(lambda n: Fraction(n, 10))
PAIR = st.tuples(EXACT, EXACT)
BILLS = st.lists(st.tuples(st.integers(1, 9), st.integers(50, 2000)), min_size=1, max_size=6)
NINE = st.lists(st.floats(-3, 3), min_size=9, max_size=9)


@given(pairs=st.lists(PAIR, max_size=5), bias=EXACT)
def test_a_neuron_fires_when_bias_plus_inputs_times_weights_is_above_zero(pairs, bias):
    inputs, weights = [x for x, _ in pairs], [w for _, w in pairs]
    total = bias + sum(x * w for x, w in pairs)
    assert weighted_sum(inputs, weights, bias) == total
    assert neuron(inputs, weights, bias) == (total > 0)


@given(weights=PAIR, bias=EXACT, other=EXACT)
def test_a_positive_weight_votes_for_and_a_negative_one_against(weights, bias, other):
    no, yes = (neuron([x, other], weights, bias) for x in (0, 1))
    assert yes >= no if weights[0] >= 0 else yes <= no


@given(weights=PAIR, bias=EXACT, a=PAIR, b=PAIR, tenths=st.integers(0, 10))
def test_a_neuron_cuts_the_square_with_one_straight_line(weights, bias, a, b, tenths):
    between = [x + (y - x) * Fraction(tenths, 10) for x, y in zip(a, b)]
    assert neuron(between, weights, bias) in {neuron(end, weights, bias) for end in (a, b)}


@given(weights=PAIR, bias=EXACT, point=PAIR, shift=EXACT)
def test_changing_the_bias_slides_the_line(weights, bias, point, shift):
    slid = neuron([point[0] + shift, point[1]], weights, bias - shift * weights[0])
    assert slid == neuron(point, weights, bias)


@pytest.mark.parametrize("gate", WIRING)
@given(times=st.floats(0.001, 1000))
def test_one_neuron_can_be_and_or_or_nand_at_any_scale(gate, times):
    weights, bias = WIRING[gate]
    scaled = [w * times for w in weights]
    assert tuple(neuron(case, scaled, bias * times) for case in CASES) == WANT[gate]


@given(weights=PAIR, bias=EXACT)
def test_no_single_neuron_is_xor(weights, bias):
    assert tuple(neuron(case, weights, bias) for case in CASES) != WANT["XOR"]


@given(x1=EXACT, x2=EXACT)
def test_the_xor_network_says_1_between_its_two_lines(x1, x2):
    assume(x1 + x2 not in (0.5, 1.5))
    assert xor_network(x1, x2) == (0.5 < x1 + x2 < 1.5)


@given(weights=PAIR, bias=EXACT)
def test_a_tiny_change_moves_a_sigmoid_a_little_and_a_step_not_at_all(weights, bias):
    assume(sum(weights) + bias != 0)
    nudged = [weights[0] + 0.001, weights[1]]
    assert neuron([1, 1], nudged, bias) == neuron([1, 1], weights, bias)
    assert (
        0 < neuron([1, 1], nudged, bias, sigmoid) - neuron([1, 1], weights, bias, sigmoid) < 0.001
    )


@given(bills=BILLS, away=st.floats(0.01, 500))
def test_the_error_is_a_bowl_with_the_best_price_at_the_bottom(bills, away):
    best = momo.best_price(bills)
    assert momo.error(best, bills) < momo.error(best + away, bills)
    assert momo.error(best - away, bills) == pytest.approx(momo.error(best + away, bills))


@given(bills=BILLS, away=st.floats(0.01, 500))
def test_the_slope_points_uphill_and_is_steeper_further_out(bills, away):
    best = momo.best_price(bills)
    far_left, left, right, far_right = (momo.slope(best + k * away, bills) for k in (-2, -1, 1, 2))
    assert far_left < left < 0 < right < far_right


@given(start=st.floats(-1000, 1000), rate=st.floats(0.01, 0.125))
def test_below_a_rate_of_2_15_momo_ends_at_153_67_with_an_error_of_49(start, rate):
    _, w = momo.descend(start, rate, 200)[-1]
    assert (round(w, 2), round(momo.error(w))) == (153.67, 49)


@given(start=st.floats(0, 150), rate=st.floats(2 / 15 + 0.001, 1))
def test_above_a_rate_of_2_15_every_step_is_worse(start, rate):
    errors = [momo.error(start)] + [momo.error(w) for _, w in momo.descend(start, rate, 5)]
    assert all(before < after for before, after in zip(errors, errors[1:]))


@given(bills=BILLS, share=st.floats(0.05, 0.95))
def test_any_bills_have_such_a_limit(bills, share):
    start, limit = momo.best_price(bills) + 50, momo.rate_limit(bills)
    (_, below), (_, above) = (
        momo.descend(start, limit * s, 1, bills)[0] for s in (share, 1 + share)
    )
    assert momo.error(below, bills) < momo.error(start, bills) < momo.error(above, bills)


@given(start=st.floats(0, 150), rate=st.floats(0.005, 0.05))
def test_the_steps_shrink_by_themselves(start, rate):
    steepness = [abs(s) for s, _ in momo.descend(start, rate, 5)]
    assert all(before > after for before, after in zip(steepness, steepness[1:]))


@given(w=st.lists(st.floats(-5, 5), min_size=1, max_size=9))
def test_nudging_finds_each_weights_own_slope_in_one_pass_a_weight_and_one_more(w):
    passes, before = [], list(w)

    def bowl(v):
        passes.append(list(v))
        return math.fsum(x * x for x in v)

    assert xor_train.slopes(bowl, w) == pytest.approx([2 * x for x in w], abs=0.001)
    assert [sum(a != b for a, b in zip(v, w)) for v in passes] == [0] + [1] * len(w)
    assert w == before


@given(w=NINE)
def test_a_small_step_against_all_the_slopes_at_once_goes_downhill(w):
    slopes = xor_train.slopes(xor_train.error, w)
    assume(max(map(abs, slopes)) > 0.001)
    assert xor_train.error([x - 0.01 * s for x, s in zip(w, slopes)]) < xor_train.error(w)


@given(w=NINE, case=st.sampled_from(CASES))
def test_the_units_network_is_the_chapters_net_in_another_order_with_a_last_sigmoid(w, case):
    net = Net(2, 2, 1, [w[i] for i in (0, 1, 3, 4, 2, 5, 6, 7, 8)], sigmoid)
    assert xor_train.network(w, *case) == sigmoid(net.forward(case)[1][0])


@given(weights=PAIR, bias=EXACT)
def test_a_neurons_name_is_the_gate_that_it_computes(weights, bias):
    name = nearest_gate(weights, bias)
    spelt = {"AND": "x1 and x2", "OR": "x1 or x2", "NAND": "not (x1 and x2)"}
    spelt |= {"NOR": "not (x1 or x2)", "always on": "1", "always off": "0"}
    for x1, x2 in CASES:
        meaning = eval(spelt.get(name, name.lower()), {"x1": x1, "x2": x2})
        assert meaning == neuron([x1, x2], weights, bias)
