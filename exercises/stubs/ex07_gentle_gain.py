"""7. Predict, then run: a gentler neuron.

The bearing neuron's weight is turned down from 4 to 0.5.
Where: the chapter's Exercise 1.

There is no test to write. Put your prediction in place of each None before you run
anything; the course works out the truth and compares.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 7")

# Different answers across the 201 bearings, for step, sigmoid, tanh and relu: [a, b, c, d]
COUNTS = None

# The largest answer that tanh now gives, to two decimals
LARGEST_TURN = None
