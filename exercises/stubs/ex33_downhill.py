"""33. One step downhill.

Where to read: the unit's "One weight: the price of a plate of momos".

The rule is the same as for the momos: new weight = weight - learning rate * slope.
In the code, the learning rate is called `rate`.

The slope for a weight is its neuron's blame, times the input that the weight multiplies.
The slope for a bias is its neuron's blame.

These two functions need no `return`. They change the lists that they are given.
`biases[j] = ...` changes the list. `for b in biases: b = ...` changes only b, and not the list.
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
