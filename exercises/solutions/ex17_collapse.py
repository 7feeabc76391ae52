"""One answer to exercise 17, collapse."""

from hypothesis import given
from hypothesis import strategies as st

from neuron import layer


def numbers(count):
    return st.lists(st.integers(-9, 9), min_size=count, max_size=count)


def rows(inputs, neurons):
    return st.tuples(numbers(inputs * neurons), numbers(neurons))


@given(inputs=numbers(2), below=rows(2, 3), above=rows(3, 2))
def test_collapse(collapse, inputs, below, above):
    assert layer(inputs, *collapse(below, above)) == layer(layer(inputs, *below), *above)
