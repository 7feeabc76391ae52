"""9. Predict, then run: something to bite.

The scores for rest, walk, sprint, turn left, turn right and bite are
-1.42, -0.35, -2.10, -0.88, -0.61 and 0.40.
Where: the chapter's Exercise 3.

There is no test to write. Put your prediction in place of each None before you run
anything; the course works out the truth and compares.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 9")

# The action under bare, step, sigmoid, tanh and relu: a list of five, like "rest" or "walk"
PICKS = None

# The six scores after relu
RELU_SCORES = None
