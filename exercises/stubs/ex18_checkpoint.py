"""18. Predict, then run: the checkpoint.

A question for each skill that the chapter ends on. You will want a calculator.
Where: the chapter's Checkpoint.

There is no test to write. Put your prediction in place of each None before you run
anything; the course works out the truth and compares.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 18")

# Step, sigmoid, tanh and relu of 0.3, each to six decimals: [a, b, c, d]
ANSWERS = None

# Which of those four have no ceiling? A list of names.
NO_CEILING = None

# A bare gate has hidden sums 10(x+y) - 5 and 10(x+y) - 15, output weights 2 and -1, and an
# output bias of 3. It comes to a(x+y) + b. Give [a, b].
LINE = None

# The output row 1, -3, -0.5 suits hidden neurons that say 0 or 1. Which row gives the very
# same sums when they say -1 or 1? Give [weight, weight, bias]. (The chapter's 1, -1, -1 gives
# the same verdicts, but not the same sums.)
REPRICED = None

# With your row and tanh, what is the out column for 00, 01, 10 and 11, to one decimal?
NEW_OUTS = None

# The scores are 0.2, 0.9, -1, 0.5, -3 and 0.1. Which squashes change the action? A list of names.
CHANGERS = None

# The weights, multiplies, additions and squash calls of a 5-4-3 net, as the chapter counts them
COSTS = None
