"""32. The hidden blame: backpropagation.

Where: the second half of `python digits.py trace`; docs/backpropagation.md.

Nobody tells a hidden neuron what it should have said. Its blame comes back from the outputs
that listened to it. For hidden neuron j:

1. Output k listened with the weight rows[k][j], so it sends back blames[k] times that
   weight. Add up what all the outputs send.
2. Multiply that by how steep the sigmoid was. Where a sigmoid said h, its slope is
   h * (1 - h).

Then put the whole pass together: forward, the outputs' blames, and back.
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
