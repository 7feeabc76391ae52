"""16. Inputs whose sizes depend on each other: a row of neurons.

The claim: layer(inputs, weights, biases) gives one weighted sum for each bias. The weights are
one flat list. It has all the first neuron's weights, then all the second's, and so on.
Where to read: the chapter's "The amount passed upward".

There must be len(inputs) * len(biases) weights. With st.data(), a test can ask for more values
while it runs:

    weights = data.draw(numbers(len(inputs) * len(biases)))

The strategy below is too narrow to catch every bug. You must change it.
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
