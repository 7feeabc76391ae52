"""32. The blame of a hidden neuron: backpropagation.

Where to read: docs/backpropagation.md.
To see some blames, run `python digits.py trace`, and read its second half.

Nobody tells a hidden neuron what it should have said. Its blame comes back from the outputs
that used its answer. For hidden neuron j:

1. Output k multiplied that answer by the weight rows[k][j]. So output k sends back blames[k]
   times that weight. Add up what all the outputs send back.
2. Multiply that total by the slope of the sigmoid. If the neuron said h, the slope is
   h * (1 - h).

Then write `backpropagate`. It runs `forward`, finds the outputs' blames, and passes them back.
"""

from ex29_forward import forward
from ex31_output_blame import output_blames


def passed_back(blames, rows, said):
    """A list with each hidden neuron's blame, from the output layer's blames and rows."""
    raise NotImplementedError("Write passed_back in place of this line.")


def backpropagate(net, inputs, label):
    """Three lists: what the hidden neurons said, their blames, and the outputs' blames."""
    raise NotImplementedError("Write backpropagate in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 32")
    print(passed_back([0.5, -1], [[4], [1]], [0.5]))  # (0.5 * 4 - 1 * 1) * 0.25, so [0.25]
