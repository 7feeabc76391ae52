"""33. One step downhill.

Where: the unit's "One weight: the price of a plate of momos"; `python digits.py trace`.

The rule is the momo shop's: new weight = weight - rate * slope. The slope for a weight is
its neuron's blame times the input on that weight. The slope for a bias is just the blame.

These two functions give nothing back. They change the lists that they are handed, as
biases[j] = ... does. (`for b in biases: b = ...` changes only b, and not the list.)
"""

from ex32_hidden_blame import backpropagate


def apply(rows, biases, inputs, blames, rate):
    """Move every weight and bias of one layer downhill."""
    raise NotImplementedError("Write apply in place of this line.")


def learn(net, inputs, label, rate):
    """Learn from one example: find all the blames, and then move both layers."""
    raise NotImplementedError("Write learn in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 33")
    rows, biases = [[1, 1]], [1]
    apply(rows, biases, [2, 0], [0.5], 0.1)
    print(rows, biases)  # [[0.9, 1]] [0.95]
