"""One answer to exercise 24, bare_xor."""

from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from gate import CASES
from neuron import Net


@st.composite
def cancelling(draw):
    """Nets in which one hidden neuron cancels the other, on paper."""
    g, b1, b2 = (draw(st.integers(1, 10)) for _ in range(3))
    return [g / 10] * 4 + [b1 / 10, b2 / 10, 1, -1, (b2 - b1) / 10]


@settings(max_examples=2000)
@given(w=cancelling())
def test_claim(w):
    says = [Net(2, 2, 1, w).forward(case)[1][0] > 0 for case in CASES]
    assert says != [False, True, True, False]


@given(w=st.lists(st.integers(-10, 10).map(lambda n: Fraction(n, 10)), min_size=9, max_size=9))
def test_repaired(outputs, w):
    neither, one, other, both = outputs(w)
    assert neither + both == one + other  # so the left cannot be 0 or less and the right above 0
