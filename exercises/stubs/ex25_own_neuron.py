"""25. Build it yourself: a neuron.

Where to read: the start of the unit.

In this track you write the code, and the course tests it. Exercises 25 to 34 build a network
that reads handwritten digits. Each one is a small file, and it uses the files before it.
You need to know loops, lists and functions. You do not need exercises 1 to 24.

Replace each `raise` line with your own code. The course tries it on hundreds of inputs.
If your code goes wrong, the course shows you the simplest input on which it does.
Write the code yourself. Do not call the lessons' functions, and do not round any number.

A neuron first adds up its weighted sum. Then it puts that one sum through its activation
function. Our short name for an activation function is `squash`. Python lets you give one
function to another. So inside `neuron`, squash(3) calls the function that `neuron` was given.

You can also run this file by itself, and try things in its last lines.
"""


def weighted_sum(inputs, weights, bias):
    """The bias, plus each input times its own weight."""
    raise NotImplementedError("Write weighted_sum in place of this line.")


def neuron(inputs, weights, bias, squash):
    """What a neuron says: its weighted sum, put through the activation function."""
    raise NotImplementedError("Write neuron in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 25")
    print(weighted_sum([1, 1, 0], [3, 2, -4], -4))  # the captain's sum, which is 1
