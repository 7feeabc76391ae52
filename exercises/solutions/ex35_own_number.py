"""One answer to exercise 35, own_number."""

import math

from ex26_own_sigmoid import sigmoid as plain_sigmoid


class Number:
    """A number that remembers how it was made."""

    def __init__(self, value, made_from=()):
        self.value = value  # a plain number
        self.made_from = made_from  # a list of pairs, each (Number, local slope)
        self.slope = 0.0  # exercise 36 fills this in

    def __repr__(self):
        return f"Number({self.value!r})"

    # With these, Python turns a + b into add(a, b), and a * b into multiply(a, b).
    def __add__(self, other):
        return add(self, other if isinstance(other, Number) else Number(other))

    def __mul__(self, other):
        return multiply(self, other if isinstance(other, Number) else Number(other))

    def __neg__(self):
        return self * -1

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other

    __radd__, __rmul__ = __add__, __mul__  # for 2 + a, and 2 * a


def add(a, b):
    return Number(a.value + b.value, [(a, 1), (b, 1)])


def multiply(a, b):
    return Number(a.value * b.value, [(a, b.value), (b, a.value)])


def exp(a):
    raised = math.exp(a.value)
    return Number(raised, [(a, raised)])


def log(a):
    return Number(math.log(a.value), [(a, 1 / a.value)])


def sigmoid(a):
    h = plain_sigmoid(a.value)
    return Number(h, [(a, h * (1 - h))])
