"""9. Predict, then run: something to bite.

The scores for rest, walk, sprint, turn left, turn right and bite are
-1.42, -0.35, -2.10, -0.88, -0.61 and 0.40.
Where to read: the chapter's Exercise 3.

There is no test to write. Think first, and put your prediction in place of each None.
The course works out the true answers, and compares them with yours.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 9")

# Which action is picked with bare, step, sigmoid, tanh and relu?
# Give a list of five actions, such as "rest" or "walk".
PICKS = None

# What are the six scores after relu? Give a list.
RELU_SCORES = None
