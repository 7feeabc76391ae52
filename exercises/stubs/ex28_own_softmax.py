"""28. Softmax: from scores to chances.

Where to read: the unit's "A network that reads digits".

The sums of the output layer are called scores. Softmax turns them into chances:

1. Find the largest score, and subtract it from every score.
2. Work out e to the power of each result, with math.exp. Now no number is negative.
3. Divide each of those numbers by their total. Now they add up to 1.

Step 1 does not change the chances. You need it because a score can be in the thousands,
and math.exp(1000) is too large for a float.
"""

import math


def chances(scores):
    """A list with the chance for each score."""
    raise NotImplementedError("Write chances in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 28")
    print(chances([0, 1]))  # about [0.27, 0.73]
