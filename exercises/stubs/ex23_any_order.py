"""23. Break the claim: a vote does not depend on who votes first.

The claim: neuron([1, 1], [a, b], bias) and neuron([1, 1], [b, a], bias) give the same answer.
Where: the unit's opening section.

Floats picked at random will hardly ever break this: the sum must land within a rounding
error of zero. Think about the numbers that people type, and build a strategy for those.
some_strategy.map(f) puts each value through f.

Then repair it. Fraction(1, 10) is a tenth exactly, and the lessons work with Fractions as
they do with floats. Show that with them the order makes no difference.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 23")

from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from neuron import neuron


@settings(max_examples=10000)
@given(a=st.floats(-1, 1), b=st.floats(-1, 1), bias=st.floats(-1, 1))
def test_claim(a, b, bias):
    raise NotImplementedError


@given(a=st.just(0), b=st.just(0), bias=st.just(0))
def test_repaired(neuron, a, b, bias):
    raise NotImplementedError("Now write test_repaired.")
