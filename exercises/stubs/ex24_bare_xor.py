"""24. Break the claim: a bare net cannot do XOR.

The claim: a 2-2-1 net with no squash never gets all four cases of XOR right.
Where to read: the chapter's "The two-input gate", which proves it.

The proof is right, but floats break it. Net(2, 2, 1, w).forward(case)[1][0] is the output sum
for the nine weights in w. A sum above 0 means yes.

Nine random weights will not break the claim. Build nets whose output on paper is exactly 0 in
every case. Then only rounding decides each answer. Use @st.composite, as in exercise 17, to
draw a few values and build the nine weights from them.

Then repair the claim with Fractions. outputs(w) gives the four sums, for 00, 01, 10 and 11.
Even a wrong version almost never does XOR, so assert the reason why a bare net cannot:
the first sum plus the last sum is exactly equal to the two middle sums added together.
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
