"""A neuron, a row of neurons, and a network of two rows. The unit's cricket captain runs it.

For example:

    python neuron.py
    python neuron.py --inputs 1,1,1 --weights 3,2,-1 --bias -3
    python neuron.py --shot captain.png
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from lessonkit import Refusal, chart, cli, flags
from lessonkit.figures import networks

Act = Callable[[float], float]  # an activation function, which turns a sum into an answer
Row = tuple[Sequence[float], Sequence[float]]  # a row of neurons: its weights and its biases


def step(z: float) -> int:
    """1 if z is above zero, otherwise 0. Zero itself is not above zero.

    >>> step(-2), step(0), step(0.1)
    (0, 0, 1)
    """
    return 1 if z > 0 else 0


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


def neuron(
    inputs: Sequence[float], weights: Sequence[float], bias: float, act: Act = step
) -> float:
    """What one neuron answers: its weighted sum, put through an activation function.

    >>> neuron([1, 0, 0], [3, 2, -4], -4)
    0
    """
    return act(weighted_sum(inputs, weights, bias))


def layer(
    inputs: Sequence[float], weights: Sequence[float], biases: Sequence[float]
) -> list[float]:
    """The sums of a row of neurons. All of the first one's weights come first, and so on.

    >>> layer([1, 2], [1, 1, 10, 10], [0, 5])
    [3, 35]
    """
    n = len(inputs)
    return [weighted_sum(inputs, weights[j * n : (j + 1) * n], b) for j, b in enumerate(biases)]


def weight_count(inputs: int, hidden: int, outputs: int) -> int:
    """How many numbers a net of these sizes holds, biases included.

    >>> weight_count(24, 12, 6)
    378
    """
    return inputs * hidden + hidden + hidden * outputs + outputs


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


QUESTIONS = ("enough players", "dry ground", "exams on Monday")
WEIGHTS, BIAS = (3, 2, -4), -4
SATURDAYS = [(1, 1, 0), (1, 0, 0), (1, 1, 1), (0, 1, 0)]  # 1 answers a question yes, 0 no


def written_out(terms: Sequence[float]) -> str:
    """A sum as you would write it on paper.

    >>> written_out([3, 2, 0, -4])
    '3 + 2 + 0 - 4'
    """
    return " + ".join(f"{term + 0:g}" for term in terms).replace("+ -", "- ")  # -0.0 + 0 is 0.0


def captain(
    inputs: Sequence[float] | None = None,
    weights: Sequence[float] = WEIGHTS,
    bias: float = BIAS,
    shot: Path | None = None,
) -> None:
    """Does the match go ahead? Each sum is worked out in full."""
    cases: Sequence[Sequence[float]] = [inputs] if inputs else SATURDAYS
    if len(cases[0]) != len(weights):
        raise Refusal(
            f"there are {len(cases[0])} inputs and {len(weights)} weights; "
            "give as many --inputs as --weights"
        )
    names = QUESTIONS if len(weights) == 3 else [f"x{i + 1}" for i in range(len(weights))]
    print(", ".join(f"{name} {w:g}" for name, w in zip(names, weights)) + f", bias {bias:g}")
    for case in cases:
        terms = [x * w for x, w in zip(case, weights)] + [bias]
        total, answer = weighted_sum(case, weights, bias), neuron(case, weights, bias)
        print(
            f"inputs {' '.join(f'{x:g}' for x in case)}:  {written_out(terms)} = {total:2g}"
            f"  -> {answer}, {'play' if answer else 'do not play'}"
        )
    if shot:
        chart.write(networks.one_neuron(names, weights, bias), shot)


FLAGS = {
    "inputs": flags.numbers("one case of your own, in place of the unit's four"),
    "weights": flags.numbers("how much each input counts"),
    "bias": flags.number("what the sum starts from"),
    "shot": flags.SHOT,
}
MODES: cli.Modes = {"captain": captain}

if __name__ == "__main__":
    cli.run(__doc__, FLAGS, MODES, bare="captain")
