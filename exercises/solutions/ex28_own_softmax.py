"""One answer to exercise 28, own_softmax."""

import math


def chances(scores):
    top = max(scores)  # taking the same from every score changes no share, and exp cannot overflow
    raised = [math.exp(score - top) for score in scores]
    total = sum(raised)
    return [share / total for share in raised]
