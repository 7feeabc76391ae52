"""A neuron, a row of neurons, and a network of two rows.

A neuron with a step is also called a perceptron. A network of rows is a multilayer perceptron.
The unit's part begins at `weighted_sum`, and ends with the cricket captain's decisions.
The chapter's part begins at `layer`, and ends with the forward pass, `Net.forward`.

For example:

    python neuron.py
    python neuron.py --inputs 1,1,1 --weights 3,2,-1 --bias -3
    python neuron.py --shot captain.png
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

# ---- The unit's listing. Its neuron is three functions here, because later lessons use each one


def weighted_sum(inputs: Sequence[float], weights: Sequence[float], bias: float) -> float:
    """The bias, plus each input times its weight.

    >>> weighted_sum([1, 1, 0], [3, 2, -4], -4)
    1
    """
    if len(inputs) != len(weights):  # zip would leave out the extra ones, and say nothing
        raise ValueError(f"{len(inputs)} inputs need {len(inputs)} weights, not {len(weights)}")
    total = bias
    for x, w in zip(inputs, weights):
        total = total + x * w
    return total


def step(z: float) -> int:
    """1 if z is above zero, otherwise 0. Zero itself is not above zero.

    >>> step(-2), step(0), step(0.1)
    (0, 0, 1)
    """
    return 1 if z > 0 else 0


def neuron(
    inputs: Sequence[float], weights: Sequence[float], bias: float, act: Act = step
) -> float:
    """What one neuron answers: its weighted sum, put through an activation function.

    >>> neuron([1, 0, 0], [3, 2, -4], -4)
    0
    """
    return act(weighted_sum(inputs, weights, bias))


questions = ["enough players", "dry ground", "exams on Monday"]
weights = [3, 2, -4]
bias = -4
saturdays = [[1, 1, 0], [1, 0, 0], [1, 1, 1], [0, 1, 0]]  # 1 means yes, and 0 means no


def captain(
    inputs: Sequence[float] | None = None, weights: Sequence[float] = weights, bias: float = bias
) -> None:
    """Does the match go ahead? The unit prints each answer. We also print its sum."""
    votes = [f"{name} {w:g}" for name, w in zip(names(weights), weights)]
    print(", ".join(votes) + f", bias {bias:g}")
    for case in [inputs] if inputs else saturdays:
        answer = neuron(case, weights, bias)
        print(
            written_out(case, weights, bias), f" -> {answer},", "play" if answer else "do not play"
        )


# ---- Not in the unit: two functions that help with that printing


def names(weights: Sequence[float]) -> list[str]:
    """What to call each weight's input."""
    numbered = [f"x{i + 1}" for i in range(len(weights))]
    return questions if len(weights) == len(questions) else numbered


def written_out(inputs: Sequence[float], weights: Sequence[float], bias: float) -> str:
    """A weighted sum as you would write it on paper.

    >>> written_out([1, 1, 0], [3, 2, -4], -4)
    'inputs 1 1 0:  3 + 2 + 0 - 4 =  1'
    """
    given = " ".join(f"{x:g}" for x in inputs)
    terms = [x * w for x, w in zip(inputs, weights)] + [bias]
    added = " + ".join(f"{term + 0:g}" for term in terms)  # adding 0 turns -0.0 into 0.0
    total = weighted_sum(inputs, weights, bias)
    return f"inputs {given}:  {added.replace('+ -', '- ')} = {total:2g}"


# ---- The chapter's network

Act = Callable[[float], float]  # a squash (an activation function) turns a sum into an answer
Row = tuple[Sequence[float], Sequence[float]]  # a row of neurons: its weights and its biases


def layer(
    inputs: Sequence[float], weights: Sequence[float], biases: Sequence[float]
) -> list[float]:
    """The sums of a row of neurons. The list has the first neuron's weights, then the second's.

    >>> layer([1, 2], [1, 1, 10, 10], [0, 5])
    [3, 35]
    """
    n = len(inputs)
    return [weighted_sum(inputs, weights[j * n : (j + 1) * n], b) for j, b in enumerate(biases)]


def weight_count(*sizes: int) -> int:
    """How many numbers a net with rows of these sizes holds, biases included.

    >>> weight_count(24, 12, 6)
    378
    """
    return sum(inputs * neurons + neurons for inputs, neurons in zip(sizes, sizes[1:]))


@dataclass
class Net:
    """The chapter's network: a hidden row that may have a squash, then an output row with none.

    One flat list holds the hidden weights, hidden biases, output weights and output biases.

    >>> Net(2, 2, 1, [10, 10, 10, 10, -5, -15, 1, -3, -0.5], step).forward([0, 1])
    ([1, 0], [0.5])
    """

    inputs: int  # the chapter's In; Python keeps the word `in` for itself
    hidden: int  # the chapter's Hid
    outputs: int  # the chapter's Out
    w: Sequence[float]
    squash: Act | None = None

    def __post_init__(self) -> None:
        if len(self.w) != (needed := weight_count(self.inputs, self.hidden, self.outputs)):
            raise ValueError(f"a net of these sizes needs {needed} weights, not {len(self.w)}")

    def hid_w(self) -> int:
        """Where the hidden weights start."""
        return 0

    def hid_b(self) -> int:
        """Where the hidden biases start."""
        return self.hid_w() + self.inputs * self.hidden

    def out_w(self) -> int:
        """Where the output weights start."""
        return self.hid_b() + self.hidden

    def out_b(self) -> int:
        """Where the output biases start."""
        return self.out_w() + self.hidden * self.outputs

    def rows(self) -> tuple[Row, Row]:
        """The flat list cut into the hidden row and the output row."""
        hidden = self.w[self.hid_w() : self.hid_b()], self.w[self.hid_b() : self.out_w()]
        output = self.w[self.out_w() : self.out_b()], self.w[self.out_b() :]
        return hidden, output

    def buffers(self) -> tuple[list[float], list[float]]:
        """Two lists for `forward` to fill: one for the hidden row, and one for the output row."""
        return [0.0] * self.hidden, [0.0] * self.outputs

    def forward(
        self,
        inputs: Sequence[float],  # the chapter's `in`
        hid: list[float] | None = None,
        out: list[float] | None = None,
    ) -> tuple[list[float], list[float]]:
        """The forward pass. It fills hid with the hidden row's answers, and out with the sums.

        In Python you may leave out those two lists. Then it makes new ones, and returns them.
        """
        if len(inputs) != self.inputs:
            raise ValueError(f"this net takes {self.inputs} inputs, not {len(inputs)}")
        hid = [] if hid is None else hid
        out = [] if out is None else out

        w = self.w
        hid[:] = layer(inputs, w[self.hid_w() : self.hid_b()], w[self.hid_b() : self.out_w()])
        if self.squash is not None:
            for j, z in enumerate(hid):
                hid[j] = self.squash(z)
        out[:] = layer(hid, w[self.out_w() : self.out_b()], w[self.out_b() :])
        return hid, out


if __name__ == "__main__":
    if sys.argv[1:] and "__file__" in globals():  # flags were typed; a notebook has no file
        from lessonkit.commands import run

        run("neuron")
    else:
        captain()
