"""27. A layer.

Where: the unit's "What one neuron can't do".

The neurons of a layer all read the same inputs. Each has its own row of weights and its
own bias: neuron j has rows[j] and biases[j]. Give their sums, with no squash yet, because
the hidden layer and the output layer will do different things with them.

The import below is of your own file.
"""

from ex25_own_neuron import weighted_sum


def layer(inputs, rows, biases):
    """A list with the weighted sum of each neuron."""
    raise NotImplementedError("Write layer in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 27")
    print(layer([1, 2], [[1, 1], [10, 10], [0, 0]], [0, 5, 7]))  # [3, 35, 7]
