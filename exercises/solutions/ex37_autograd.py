"""One answer to exercise 37, autograd."""

from ex27_own_layer import layer
from ex35_own_number import exp, log, sigmoid
from ex36_backward import backward

RATE, EPOCHS = 0.5, 300


def weights_in(net):
    """Every weight and bias of a network, in one list."""
    return [weight for rows, biases in net for row in [*rows, biases] for weight in row]


def loss(net, inputs, label):
    (hidden_rows, hidden_biases), (output_rows, output_biases) = net
    said = [sigmoid(z) for z in layer(inputs, hidden_rows, hidden_biases)]
    scores = layer(said, output_rows, output_biases)
    total = sum(exp(score) for score in scores)
    return log(total) - scores[label]


def learn(net, inputs, label, rate):
    backward(loss(net, inputs, label))
    for weight in weights_in(net):
        weight.value = weight.value - rate * weight.slope


def train(net, examples):
    for _ in range(EPOCHS):
        for inputs, label in examples:
            learn(net, inputs, label, RATE)
