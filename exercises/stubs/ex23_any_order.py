"""23. Break the claim: the order of the inputs does not matter.

The claim: neuron([1, 1], [a, b], bias) and neuron([1, 1], [b, a], bias) give the same answer.
Where to read: the start of the unit.

Random floats almost never break this claim. The sum must be so close to zero that rounding
decides the answer. Think about the numbers that people type, and build a strategy for those.
some_strategy.map(f) puts each value through the function f.

Then repair the claim. Fraction(1, 10) is exactly one tenth, and it is never rounded. The
lessons work with Fractions too. Show that the order does not matter for them.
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
