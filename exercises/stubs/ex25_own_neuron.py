"""25. Build it yourself: a neuron.

Where: the unit's opening section.

From here on the roles swap: you write the code, and the course's properties test it. Ten
small files, each importing the ones before, add up to a network that reads handwritten
digits. You need loops, lists and functions, and none of exercises 1 to 24.

Replace each `raise` line with your own code. The course tries it on hundreds of inputs. If
one goes wrong, it shows you the claim that broke, and the simplest input that breaks it.
Calling the lessons' own functions is not an answer.

A squash is a function, and Python lets you hand one function to another: inside `neuron`,
squash(3) calls whichever one was handed in.

You can also run this file by itself, to try things in its last lines.
"""


def weighted_sum(inputs, weights, bias):
    """The bias, plus each input times its own weight."""
    raise NotImplementedError("Write weighted_sum in place of this line.")


def neuron(inputs, weights, bias, squash):
    """What a neuron says: its weighted sum, put through the squash."""
    raise NotImplementedError("Write neuron in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 25")
    print(weighted_sum([1, 1, 0], [3, 2, -4], -4))  # the captain's sum, which is 1
