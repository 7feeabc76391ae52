"""One answer to exercise 34, train."""

import random

from ex33_downhill import learn

HIDDEN, RATE, EPOCHS = 16, 0.1, 3


def random_layer(inputs, neurons):
    rows = [[random.uniform(-0.1, 0.1) for _ in range(inputs)] for _ in range(neurons)]
    return rows, [0.0] * neurons


def train(examples):
    net = [random_layer(196, HIDDEN), random_layer(HIDDEN, 10)]
    for _ in range(EPOCHS):
        random.shuffle(examples)
        for inputs, label in examples:
            learn(net, inputs, label, RATE)
    return net
