"""37. A network that finds its own slopes, and learns XOR.

Where to read: the unit's "What one neuron can't do".

This network has the same shape as in exercise 29, but every weight and bias is a Number.
The inputs are still plain numbers. You write only the forward pass, and `backward` finds
the gradient. A tool that does this is often called an autograd.

Numbers work with +, - and *, and with sum(). They do not work with / or with `math`.
So your `layer` works on Numbers, if you wrote it and `weighted_sum` with + and *.

In `loss`:
1. Work out what the hidden neurons say, and then the scores, as in exercise 29.
2. Add up exp(score) for all the scores. Call that `total`.
3. Give back log(total) - scores[label]. This is the loss of exercise 30, with no division.
Do not use .value in `loss`. A plain number does not remember how it was made.

In `learn`, call `backward` on the loss. Then subtract rate * slope from the value of each
weight and bias. That is gradient descent, as in exercise 33.

In `train`, learn from every example, for many epochs. The course gives you a new network and
the four examples of XOR, each as (inputs, label). Each right answer must get a chance of 90%.
A good first try is a learning rate of 0.5, and 300 epochs.

The course also checks that these slopes are equal to those from your own backpropagation.
"""

from ex27_own_layer import layer
from ex35_own_number import Number, exp, log, sigmoid
from ex36_backward import backward


def weights_in(net):
    """Every weight and bias of a network, in one list. This function is finished."""
    return [weight for rows, biases in net for row in [*rows, biases] for weight in row]


def loss(net, inputs, label):
    """A Number that says how wrong the network is on one example."""
    raise NotImplementedError("Write loss in place of this line.")


def learn(net, inputs, label, rate):
    """Learn from one example: change the .value of every weight and bias."""
    raise NotImplementedError("Write learn in place of this line.")


def train(net, examples):
    """Train the network that you are given. This needs no `return`."""
    raise NotImplementedError("Write train in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 37")
    from ex32_hidden_blame import backpropagate

    plain = [([[1, -1]], [0]), ([[2], [0]], [0, 0])]  # the network from exercise 29
    net = [
        ([[Number(w) for w in row] for row in rows], [Number(bias) for bias in biases])
        for rows, biases in plain
    ]
    backward(loss(net, [1, 1], 0))
    said, hidden_blames, output_blames = backpropagate(plain, [1, 1], 0)
    print("The slope for a bias is its neuron's blame, so these two lines should be equal.")
    print("from backward:     ", [round(bias.slope, 6) for _, biases in net for bias in biases])
    print("from backpropagate:", [round(blame, 6) for blame in [*hidden_blames, *output_blames]])
