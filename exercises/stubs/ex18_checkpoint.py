"""18. Predict, then run: the checkpoint.

There is a question for each skill at the end of the chapter. You will need a calculator.
Where to read: the chapter's Checkpoint.

There is no test to write. Think first, and put your prediction in place of each None.
The course works out the true answers, and compares them with yours.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 18")

# What are step, sigmoid, tanh and relu of 0.3? Give a list of four numbers, with six decimals.
ANSWERS = None

# Which of those four have no ceiling? Give a list of names.
NO_CEILING = None

# A bare gate has hidden sums 10(x+y) - 5 and 10(x+y) - 15, output weights 2 and -1, and an
# output bias of 3. Its output can be written as a(x+y) + b. Give [a, b].
LINE = None

# The output row 1, -3, -0.5 suits hidden neurons that say 0 or 1. Which row gives the very
# same sums when they say -1 or 1? Give [weight, weight, bias]. (The chapter's 1, -1, -1 gives
# the same yes or no, but not the same sums.)
REPRICED = None

# With your row and tanh, what are the output sums for 00, 01, 10 and 11?
# Give a list of four numbers, with one decimal.
NEW_OUTS = None

# The scores are 0.2, 0.9, -1, 0.5, -3 and 0.1. Which squashes change the action?
# Give a list of names.
CHANGERS = None

# How many weights, multiplies, additions and squash calls does a 5-4-3 net have?
# Count as the chapter does, and give a list of four numbers.
COSTS = None
