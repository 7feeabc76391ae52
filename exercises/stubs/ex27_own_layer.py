"""27. A layer.

Where to read: the unit's "What one neuron can't do".

All the neurons in a layer read the same inputs. Each neuron has its own row of weights and
its own bias. Neuron j has rows[j] and biases[j].

Give back the neurons' sums. Do not use an activation function yet, because the hidden layer
and the output layer will do different things with their sums.

The line below imports your own function from exercise 25.
"""

from ex25_own_neuron import weighted_sum


def layer(inputs, rows, biases):
    """A list with the weighted sum of each neuron."""
    raise NotImplementedError("Write layer in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 27")
    print(layer([1, 2], [[1, 1], [10, 10], [0, 0]], [0, 5, 7]))  # [3, 35, 7]
