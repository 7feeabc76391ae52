"""28. Softmax: from scores to chances.

Where: the unit's "A network that reads digits".

The output layer's sums are called scores. To turn them into chances, raise e to the power
of each score, which makes it positive. Then divide each of those by their total, so that
they add up to 1.

Like your sigmoid, it must survive scores in the thousands, above zero or below.
"""

import math


def chances(scores):
    """A list with the chance for each score."""
    raise NotImplementedError("Write chances in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 28")
    print(chances([0, 1]))  # about [0.27, 0.73]
