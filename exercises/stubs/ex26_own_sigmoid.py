"""26. An activation function for any float: the sigmoid.

Where to read: the unit's "From a step to a smooth curve".

The sigmoid of z is 1 / (1 + e to the power -z). math.exp(x) is e to the power x.

Write only that first, and see what the course says. A network can make any sum while it
trains, and your sigmoid must have an answer for every one.
"""

import math


def sigmoid(z):
    """A number from 0 to 1, for any z."""
    raise NotImplementedError("Write sigmoid in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 26")
    print(sigmoid(0), sigmoid(2))  # 0.5, and about 0.88
