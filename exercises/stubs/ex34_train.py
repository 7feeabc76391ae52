"""34. Train your own network to read digits.

Where: the unit's "Epochs and batches".

`train` is handed a list of 2,000 examples. Each is a pair, (inputs, label): 196 pixels from
0 to 1, and the digit that they show. Make a network of 196 inputs, some hidden neurons and
10 outputs, let it learn from every example a few times over, and give it back.

The course then tests it on digits that it has never seen. The goal is 85%, with at most a
minute of training. The number of hidden neurons, the rate and the epochs are yours to choose.

random.uniform(a, b) picks a number from a to b, and random.shuffle(things) mixes a list.
"""

import random

from ex33_downhill import learn


def random_layer(inputs, neurons):
    """(rows, biases) for this many neurons, each with this many small random weights."""
    raise NotImplementedError("Write random_layer in place of this line.")


def train(examples):
    """A network, [hidden layer, output layer], that has learned from these examples."""
    raise NotImplementedError("Write train in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 34")
    print(random_layer(3, 2))  # two rows of three weights, and two biases
