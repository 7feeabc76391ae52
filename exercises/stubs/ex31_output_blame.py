"""31. The blame of an output.

Where to read: docs/backpropagation.md.
To see some blames, run `python digits.py trace`, and read its second half.

A neuron's blame is a slope. It says how fast the loss changes when that neuron's sum grows.
A blame above zero means that the sum was too high. A blame below zero means that it was too low.

Nudging can find the blames, but it is slow. For the output layer there is a quick rule that
needs only the chances and the label. You can discover it. Run this file by itself. It prints
some chances, and under them the slopes that your own nudging finds. What is the rule?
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
