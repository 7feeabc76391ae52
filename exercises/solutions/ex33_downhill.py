"""One answer to exercise 33, downhill."""

from ex32_hidden_blame import backpropagate


def apply(rows, biases, inputs, blames, rate):
    for j, blame in enumerate(blames):
        row, move = rows[j], rate * blame
        biases[j] = biases[j] - move
        for i, x in enumerate(inputs):
            row[i] = row[i] - move * x


def learn(net, inputs, label, rate):
    said, hidden, output = backpropagate(net, inputs, label)
    (hidden_rows, hidden_biases), (output_rows, output_biases) = net
    apply(hidden_rows, hidden_biases, inputs, hidden, rate)
    apply(output_rows, output_biases, said, output, rate)
