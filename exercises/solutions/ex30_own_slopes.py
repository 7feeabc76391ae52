"""One answer to exercise 30, own_slopes."""

import math

from ex28_own_softmax import chances


def slopes(error, w):
    found = []
    for i in range(len(w)):
        nudged = list(w)
        nudged[i] = nudged[i] + 0.0001
        found.append((error(nudged) - error(w)) / 0.0001)
    return found


def loss(scores, label):
    return -math.log(chances(scores)[label])
