"""17. Two ways to one answer: the collapse.

The claim: two rows with nothing between them answer just as one row does, and
collapse(below, above) is that row.
Where: the chapter's "The two-input gate".

A row is a pair, (weights, biases), and layer(inputs, *row) runs it. You need not know
how to collapse anything to test this.

A new tool, which the finale calls for: @st.composite turns a function into a strategy. It
is handed `draw`, which takes a value from any strategy, so one choice can shape the next:

    @st.composite
    def any_row(draw, inputs):
        neurons = draw(st.integers(1, 3))
        return draw(numbers(inputs * neurons)), draw(numbers(neurons))

Use it without the `draw`: @given(below=any_row(2), ...).

The strategy below reaches too little to catch every bug.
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
