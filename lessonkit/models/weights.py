"""A network's weights as one flat list: checking them, rounding them and putting them back."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice

from conv import PATCH, ConvNetwork
from digits import Network
from neuron import weight_count

LARGEST_WEIGHT = 1e12  # far beyond any trained weight


def filters_of(net: Network) -> int:
    """How many filters a network has, if any."""
    return len(net.layers[0][0]) if isinstance(net, ConvNetwork) else 0


def hidden_of(net: Network) -> list[int]:
    """The neurons in each hidden layer. Filters do not count."""
    return net.sizes()[2 if filters_of(net) else 1 : -1]


def parameters(sizes: Sequence[int], filters: int = 0) -> int:
    """How many weights and biases a network has. Filters are the first layer, if there are any.

    >>> parameters([196, 32, 10]), parameters([196, 200, 10], filters=8)
    (6634, 2218)
    """
    if filters:
        return weight_count(PATCH * PATCH, filters) + weight_count(*sizes[1:])
    return weight_count(*sizes)


def in_range(weights: Sequence[float]) -> bool:
    """Is every weight a number of a usable size?"""
    return all(abs(weight) <= LARGEST_WEIGHT for weight in weights)  # NaN fails this too


def rounded(weights: Sequence[float]) -> list[float]:
    """Each weight to four decimals, as a model file keeps it."""
    return [weight and round(weight, 4) for weight in weights]  # PyPy would round -0.0 to 0.0


def put_back(net: Network, weights: Iterable[float]) -> None:
    """Give a network these weights, in the order of digits.weights_of."""
    numbers = iter(weights)
    for rows, biases in net.layers:
        for row in [*rows, biases]:
            row[:] = islice(numbers, len(row))
