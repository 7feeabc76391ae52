"""A neuron, a row of neurons, and a network of two rows. The unit's cricket captain runs it.

For example:

    python neuron.py
    python neuron.py --inputs 1,1,1 --weights 3,2,-1 --bias -3
    python neuron.py --shot captain.png
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

# ---- The unit's listing. Its neuron is in three pieces here, because later lessons reuse each


def weighted_sum(inputs: Sequence[float], weights: Sequence[float], bias: float) -> float:
    """The bias, plus each input times its weight.

    >>> weighted_sum([1, 1, 0], [3, 2, -4], -4)
    1
    """
    if len(inputs) != len(weights):  # zip would quietly drop the spare ones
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
saturdays = [[1, 1, 0], [1, 0, 0], [1, 1, 1], [0, 1, 0]]  # 1 answers a question yes, 0 no


def captain(
    inputs: Sequence[float] | None = None, weights: Sequence[float] = weights, bias: float = bias
) -> None:
    """Does the match go ahead? The page prints each answer; we also write out its sum."""
    votes = [f"{name} {w:g}" for name, w in zip(names(weights), weights)]
    print(", ".join(votes) + f", bias {bias:g}")
    for case in [inputs] if inputs else saturdays:
        answer = neuron(case, weights, bias)
        print(
            written_out(case, weights, bias), f" -> {answer},", "play" if answer else "do not play"
        )


# ---- Not on the page: two helpers for that printing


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

Act = Callable[[float], float]  # an activation function, which turns a sum into an answer
Row = tuple[Sequence[float], Sequence[float]]  # a row of neurons: its weights and its biases


def layer(
    inputs: Sequence[float], weights: Sequence[float], biases: Sequence[float]
) -> list[float]:
    """The sums of a row of neurons. All of the first one's weights come first, and so on.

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
    """The chapter's network: a hidden row, an optional squash, and a bare output row.

    One flat list holds the hidden weights, hidden biases, output weights and output biases.

    >>> Net(2, 2, 1, [10, 10, 10, 10, -5, -15, 1, -3, -0.5], step).forward([0, 1])
    ([1, 0], [0.5])
    """

    inputs: int  # the page says In, but Python has taken the word `in`
    hidden: int
    outputs: int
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

    def forward(self, inputs: Sequence[float]) -> tuple[list[float], list[float]]:
        """The forward pass: what the hidden row hands up, and the output row's sums."""
        if len(inputs) != self.inputs:
            raise ValueError(f"this net takes {self.inputs} inputs, not {len(inputs)}")
        hidden_row, output_row = self.rows()
        hid = layer(inputs, *hidden_row)  # Go fills the caller's buffers; we return new lists
        if self.squash is not None:
            hid = [self.squash(z) for z in hid]
        return hid, layer(hid, *output_row)


if __name__ == "__main__":
    if sys.argv[1:] and "__file__" in globals():  # flags were typed; a notebook has no file
        from lessonkit.commands import run

        run("neuron")
    else:
        captain()
