"""One answer to exercise 25, own_neuron."""


def weighted_sum(inputs, weights, bias):
    total = bias
    for x, w in zip(inputs, weights):
        total = total + x * w
    return total


def neuron(inputs, weights, bias, squash):
    return squash(weighted_sum(inputs, weights, bias))
