"""35. A number that remembers how it was made.

In exercise 32 you found the slopes of one kind of network. Another kind would need new code.
In the last three exercises, the computer finds the slopes of any calculation by itself.
This is called automatic differentiation. Libraries such as PyTorch work in this way.

Other books call a slope a derivative. They call the list of all the slopes the gradient.
Where to read: docs/backpropagation.md.

Number(3.0) makes a Number. If a is a Number, then a.value is the plain number inside it.
A Number also remembers each Number that it was made from, with a local slope. The local slope
says how fast the new value changes when that earlier Number grows.

    The new value      Its local slope for a     Its local slope for b
    a + b              1                         1
    a * b              b                         a
    e to the power a   the new value
    log of a           1 / a
    sigmoid of a       h * (1 - h), where h is the new value

Each function below takes Numbers, and gives a new Number. Values and local slopes are plain
numbers, so work them out from a.value and b.value. For example, the slope of a * a is 2 * a,
so a function for squares would be:

    def square(a):
        return Number(a.value * a.value, [(a, 2 * a.value)])

For plain numbers, you have math.exp, math.log, and your own sigmoid as plain_sigmoid.
"""

import math

from ex26_own_sigmoid import sigmoid as plain_sigmoid


class Number:
    """A number that remembers how it was made. This class is finished: you need not change it."""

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
    """A new Number for a + b."""
    raise NotImplementedError("Write add in place of this line.")


def multiply(a, b):
    """A new Number for a * b."""
    raise NotImplementedError("Write multiply in place of this line.")


def exp(a):
    """A new Number for e to the power a."""
    raise NotImplementedError("Write exp in place of this line.")


def log(a):
    """A new Number for the natural log of a."""
    raise NotImplementedError("Write log in place of this line.")


def sigmoid(a):
    """A new Number for the sigmoid of a."""
    raise NotImplementedError("Write sigmoid in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 35")
    total = add(Number(3.0), Number(4.0))
    print(total, total.made_from)  # Number(7.0) [(Number(3.0), 1), (Number(4.0), 1)]
