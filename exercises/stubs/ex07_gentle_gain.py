"""7. Predict, then run: a gentler neuron.

The weight of the bearing neuron is changed from 4 to 0.5.
Where to read: the chapter's Exercise 1.

There is no test to write. Think first, and put your prediction in place of each None.
The course works out the true answers, and compares them with yours.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 7")

# How many different answers do the 201 bearings get from step, sigmoid, tanh and relu?
# Give a list of four numbers.
COUNTS = None

# What is the largest answer that tanh now gives? Give two decimals.
LARGEST_TURN = None
