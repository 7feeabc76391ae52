"""16. Inputs whose sizes depend on one another: a row of neurons.

The claim: layer(inputs, weights, biases) gives one weighted sum for each bias. The flat
list of weights holds all of the first neuron's, then all of the second's, and so on.
Where: the chapter's "The amount passed upward".

There must be len(inputs) * len(biases) weights. With st.data() a test can draw more
values as it goes: weights = data.draw(numbers(len(inputs) * len(biases))).

The strategy below reaches too little to catch every bug.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 16")

from hypothesis import given
from hypothesis import strategies as st

from neuron import weighted_sum


def numbers(count):
    """A strategy for a list of this many small whole numbers."""
    return st.lists(st.integers(-9, 9), min_size=count, max_size=count)


@given(inputs=numbers(2), biases=numbers(1), data=st.data())
def test_layer(layer, inputs, biases, data):
    raise NotImplementedError
