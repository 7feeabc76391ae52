"""One answer to exercise 29, forward."""

from ex26_own_sigmoid import sigmoid
from ex27_own_layer import layer
from ex28_own_softmax import chances


def forward(net, inputs):
    (hidden_rows, hidden_biases), (output_rows, output_biases) = net
    said = [sigmoid(z) for z in layer(inputs, hidden_rows, hidden_biases)]
    given = chances(layer(said, output_rows, output_biases))
    return said, given
