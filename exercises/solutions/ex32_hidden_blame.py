"""One answer to exercise 32, hidden_blame."""

from ex29_forward import forward
from ex31_output_blame import output_blames


def passed_back(blames, rows, said):
    hidden = []
    for j, h in enumerate(said):
        total = 0
        for blame, row in zip(blames, rows):
            total = total + blame * row[j]
        hidden.append(total * h * (1 - h))
    return hidden


def backpropagate(net, inputs, label):
    said, given = forward(net, inputs)
    blames = output_blames(given, label)
    output_rows, _ = net[1]
    return said, passed_back(blames, output_rows, said), blames
