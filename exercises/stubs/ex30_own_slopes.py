"""30. How wrong is it, and which way is down? Slopes by nudging.

Where: the unit's "Thousands of weights at once".

error(w) says how wrong a list of numbers is. To find the slope for one of them, add 0.0001
to that one alone, see how much the error changes, and divide the change by 0.0001.

The error of a network that picks a class is called its loss. The label is the place of the
right class, and the loss is -math.log(the chance given to the label). That is 0 for a
chance of 1, and it grows as the chance shrinks.
"""

import math

from ex28_own_softmax import chances


def slopes(error, w):
    """A list with the slope of error(w) for each number in w. It leaves w as it was."""
    raise NotImplementedError("Write slopes in place of this line.")


def loss(scores, label):
    """How wrong these scores are, if the right class is the one in this place."""
    raise NotImplementedError("Write loss in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 30")
    print(slopes(sum, [5, 7]))  # about [1, 1]: a sum grows as fast as either number does
    print(loss([0, 0], 1))  # about 0.69
