"""One answer to exercise 27, own_layer."""

from ex25_own_neuron import weighted_sum


def layer(inputs, rows, biases):
    return [weighted_sum(inputs, row, bias) for row, bias in zip(rows, biases)]
