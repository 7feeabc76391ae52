"""30. How wrong is it, and which way is down? Slopes by nudging.

Where to read: the unit's "Thousands of weights at once".

error(w) says how wrong the list of numbers w is. To find the slope for one of the numbers,
add 0.0001 to that number only. See how much the error changes. Divide that change by 0.0001.

When a network picks a class, such as a digit, its error is called the loss. The label is the
place of the right class in the list. The loss is -math.log(the chance given to the label).
The loss is 0 when that chance is 1, and it grows as the chance gets smaller.
"""

import math

from ex28_own_softmax import chances


def slopes(error, w):
    """A list with the slope of error(w) for each number in w. It must not change w."""
    raise NotImplementedError("Write slopes in place of this line.")


def loss(scores, label):
    """How wrong these scores are. First turn the scores into chances."""
    raise NotImplementedError("Write loss in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 30")
    print(slopes(sum, [5, 7]))  # about [1, 1]: a sum grows as fast as either number does
    print(loss([0, 0], 1))  # about 0.69
