"""22. Checking fast code against slow code: backpropagation.

The claim: backpropagation gives the same slopes as nudging.
Where to read: the unit's "Thousands of weights at once".

The error on one example is (network(w, x1, x2) - want) ** 2.
backprop(w, x1, x2, want) gives the slope of that error for each of the nine weights.

You need no calculus. The lesson's slopes(error, w) finds them by nudging, and you can trust it.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 22")

from hypothesis import given
from hypothesis import strategies as st

from xor_train import network, slopes

BIT = st.sampled_from([0, 1])


@given(w=st.lists(st.floats(-2, 2), min_size=9, max_size=9), x1=BIT, x2=BIT, want=BIT)
def test_backprop(backprop, w, x1, x2, want):
    raise NotImplementedError
