"""One answer to exercise 23, any_order."""

from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from neuron import neuron

TENTHS = st.integers(-10, 10).map(lambda n: n / 10)
EXACT_TENTHS = st.integers(-10, 10).map(lambda n: Fraction(n, 10))


@settings(max_examples=10000)
@given(a=TENTHS, b=TENTHS, bias=TENTHS)
def test_claim(a, b, bias):
    assert neuron([1, 1], [a, b], bias) == neuron([1, 1], [b, a], bias)


@given(a=EXACT_TENTHS, b=EXACT_TENTHS, bias=EXACT_TENTHS)
def test_repaired(neuron, a, b, bias):
    assert neuron([1, 1], [a, b], bias) == neuron([1, 1], [b, a], bias)
