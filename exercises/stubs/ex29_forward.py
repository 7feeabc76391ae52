"""29. The forward pass.

Where: the unit's "A network that reads digits"; the first half of `python digits.py trace`.

A network is a list of two layers, and a layer is its rows and its biases:

    net = [(hidden_rows, hidden_biases), (output_rows, output_biases)]

So `rows, biases = net[0]` takes out the hidden layer. What its neurons say is the sigmoid
of each of their sums. The output layer reads what they said, and its sums become chances.

Give back both lists, with `return said, given`. Learning will need the two of them.
"""

from ex26_own_sigmoid import sigmoid
from ex27_own_layer import layer
from ex28_own_softmax import chances


def forward(net, inputs):
    """What each hidden neuron said, and the chance given to each class."""
    raise NotImplementedError("Write forward in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 29")
    tiny = [([[1, -1]], [0]), ([[2], [0]], [0, 0])]  # two inputs, one hidden neuron, two outputs
    print(forward(tiny, [1, 1]))  # [0.5], and about [0.73, 0.27]
