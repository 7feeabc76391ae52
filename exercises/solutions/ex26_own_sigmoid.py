"""One answer to exercise 26, own_sigmoid."""

import math


def sigmoid(z):
    if z < -700:  # exp(-z) would soon be too large for a float, and the answer is as good as 0
        return 0.0
    return 1 / (1 + math.exp(-z))
