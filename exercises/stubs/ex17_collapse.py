"""17. Two ways to one answer: the collapse.

The claim: two rows with no squash between them give the same answers as one row.
collapse(below, above) is that one row.
Where to read: the chapter's "The two-input gate".

A row is a pair, (weights, biases), and layer(inputs, *row) runs it. You can test `collapse`
without knowing how it works.

A new tool, which you will need in exercise 24: @st.composite turns a function into a strategy.
The function gets `draw`, which takes a value from any strategy. So one choice can depend on
the one before:

    @st.composite
    def any_row(draw, inputs):
        neurons = draw(st.integers(1, 3))
        return draw(numbers(inputs * neurons)), draw(numbers(neurons))

Leave out `draw` when you use it: @given(below=any_row(2), ...).

The strategy below is too narrow to catch every bug. You must change it.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 17")

from hypothesis import given
from hypothesis import strategies as st

from neuron import layer


def numbers(count):
    return st.lists(st.integers(-9, 9), min_size=count, max_size=count)


def rows(inputs, neurons):
    """A strategy for a row of this many neurons, each reading this many inputs."""
    return st.tuples(numbers(inputs * neurons), numbers(neurons))


@given(inputs=numbers(1), below=rows(1, 2), above=rows(2, 1))
def test_collapse(collapse, inputs, below, above):
    raise NotImplementedError
