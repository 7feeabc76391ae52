"""31. The output's blame.

Where: the second half of `python digits.py trace`; docs/backpropagation.md.

A neuron's blame is the slope of the loss for its sum. A blame above zero says "your sum
was too high", and one below zero "too low".

Nudging would find the blames, slowly. For the output layer there is a short cut that needs
only the chances, and you can discover it. Run this file by itself: its last lines print
some chances, and under them the slopes that your own nudging finds. Spot the rule.
"""


def output_blames(given, label):
    """A new list with the blame of each output, from the chances that were given."""
    raise NotImplementedError("Write output_blames in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 31")
    from ex28_own_softmax import chances
    from ex30_own_slopes import loss, slopes

    def error(scores):
        return loss(scores, label)

    scores = [1.0, 2.0, 0.5]
    print("chances:         ", [round(chance, 3) for chance in chances(scores)])
    for label in range(3):
        print(f"slopes, label {label}: ", [round(slope, 3) for slope in slopes(error, scores)])
