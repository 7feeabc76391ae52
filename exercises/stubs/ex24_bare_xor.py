"""24. The finale: a bare net that does XOR.

The claim: no nine weights give a 2-2-1 net with no squash four of four on XOR.
Where: the chapter's "The two-input gate", which proves it.

The proof is right, and floats break it. Net(2, 2, 1, w).forward(case)[1][0] is the output
sum; above 0 means yes. Searching all nine weights is hopeless. Build nets whose output is
exactly 0 in every case on paper, so that rounding alone decides each answer. A function
under @st.composite, as in exercise 17, can draw a few values and build the list from them.

Then restore the theorem with Fractions. outputs(w) gives the four sums, for 00, 01, 10 and
11. XOR is too rare to catch a bug by, so assert the reason for the theorem: on a straight
line, the first and last sums add up to exactly what the middle two do.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 24")

from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from gate import CASES
from neuron import Net


@settings(max_examples=2000)
@given(w=st.lists(st.floats(-1, 1), min_size=9, max_size=9))
def test_claim(w):
    raise NotImplementedError


@given(w=st.just([0] * 9))
def test_repaired(outputs, w):
    raise NotImplementedError("Now write test_repaired.")
