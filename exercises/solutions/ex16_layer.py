"""One answer to exercise 16, layer."""

from hypothesis import given
from hypothesis import strategies as st

from neuron import weighted_sum


def numbers(count):
    """A strategy for a list of this many small whole numbers."""
    return st.lists(st.integers(-9, 9), min_size=count, max_size=count)


@given(inputs=numbers(2), biases=numbers(3), data=st.data())
def test_layer(layer, inputs, biases, data):
    rows = [data.draw(numbers(len(inputs))) for _ in biases]
    sums = [weighted_sum(inputs, row, bias) for row, bias in zip(rows, biases)]
    assert layer(inputs, [w for row in rows for w in row], biases) == sums
