"""22. Checking fast code against slow code: backpropagation.

The claim: backpropagation gives the same slopes as nudging.
Where: the unit's "Thousands of weights at once".

backprop(w, x1, x2, want) returns the nine slopes of one example's squared miss,
(network(w, x1, x2) - want) ** 2. You need no calculus: the lesson's slopes(error, w)
finds them by nudging, and you can trust it.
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
