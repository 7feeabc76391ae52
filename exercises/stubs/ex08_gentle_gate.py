"""8. Predict, then run: a gentler gate.

The gate's hidden weights are 1 in place of 10, and its hidden biases -0.5 and -1.5.
The output row is 1, -3, -0.5, except for tanh, which gets 1, -1, -1.
Where: the chapter's Exercise 2.

There is no test to write. Put your prediction in place of each None before you run
anything; the course works out the truth and compares.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 8")

# Which of "step", "sigmoid", "tanh" and "relu" still get four of four? A list of names.
STILL_RIGHT = None

# How many of the four cases does sigmoid get right?
SIGMOID_GETS = None
