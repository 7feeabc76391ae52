"""8. Predict, then run: a gentler gate.

The gate's hidden weights are changed from 10 to 1. Its hidden biases are now -0.5 and -1.5.
The output row is 1, -3, -0.5. With tanh, the output row is 1, -1, -1.
Where to read: the chapter's Exercise 2.

There is no test to write. Think first, and put your prediction in place of each None.
The course works out the true answers, and compares them with yours.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 8")

# Which of "step", "sigmoid", "tanh" and "relu" still get all four cases right?
# Give a list of names.
STILL_RIGHT = None

# How many of the four cases does sigmoid get right?
SIGMOID_GETS = None
