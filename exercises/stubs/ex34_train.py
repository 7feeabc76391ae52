"""34. Train your own network to read digits.

Where to read: the unit's "Epochs and batches".

`train` is given a list of 2,000 examples. Each example is a pair, (inputs, label). The inputs
are 196 pixels, each from 0 to 1. The label is the digit that they show.

1. Make a network with 196 inputs, some hidden neurons and 10 outputs.
2. Let it learn from every example. That is one epoch. Repeat this for a few epochs.
3. Give back the network.

Start each weight as a small random number, which may be above or below zero:
random.uniform(-0.1, 0.1) picks one. The biases can start at 0.

A good first try is 16 hidden neurons, a learning rate of 0.1, and 3 epochs.
random.shuffle(examples) mixes the list, which helps a little before each epoch.

The course then tests your network on digits that it has never seen. It must read 85% of them,
after at most one minute of training.
"""

import random

from ex33_downhill import learn


def random_layer(inputs, neurons):
    """A new layer, (rows, biases). Each neuron has a random weight for each input."""
    raise NotImplementedError("Write random_layer in place of this line.")


def train(examples):
    """A network, [hidden layer, output layer], that has learned from these examples."""
    raise NotImplementedError("Write train in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 34")
    print(random_layer(3, 2))  # two rows of three weights, and two biases
