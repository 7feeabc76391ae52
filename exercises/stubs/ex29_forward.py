"""29. The forward pass.

Where to read: the unit's "A network that reads digits".
To see a forward pass, run `python digits.py trace`, and read its first half.

A network is a list of two layers. A layer is a pair: its rows and its biases.

    net = [(hidden_rows, hidden_biases), (output_rows, output_biases)]

So `rows, biases = net[0]` takes out the hidden layer.

1. Each hidden neuron says the sigmoid of its sum. Call that list `said`.
2. The output layer takes `said` as its inputs. Turn its sums into chances, with no sigmoid.
   Call that list `given`.
3. Give back both lists, with `return said, given`. The network needs both of them to learn.
"""

from ex26_own_sigmoid import sigmoid
from ex27_own_layer import layer
from ex28_own_softmax import chances


def forward(net, inputs):
    """Two lists: what each hidden neuron said, and the chance given to each class."""
    raise NotImplementedError("Write forward in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 29")
    tiny = [([[1, -1]], [0]), ([[2], [0]], [0, 0])]  # two inputs, one hidden neuron, two outputs
    print(forward(tiny, [1, 1]))  # [0.5], and about [0.73, 0.27]
