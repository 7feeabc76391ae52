"""One answer to exercise 18, checkpoint."""

ANSWERS = [1, 0.574443, 0.291313, 0.3]
NO_CEILING = ["relu"]
LINE = [10, 8]  # 2 * (10(x+y) - 5) - (10(x+y) - 15) + 3
REPRICED = [0.5, -1.5, -1.5]  # a neuron that said h now says t, and h = (t + 1) / 2
NEW_OUTS = [-0.5, 0.5, 0.5, -2.5]  # the same as step gave with the old row
CHANGERS = ["step"]  # four scores tie at 1, and the earliest wins
COSTS = [39, 32, 39, 4]
