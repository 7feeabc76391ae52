"""36. Backward: every slope of a calculation, in one pass.

Where to read: docs/backpropagation.md.

Start at the result of a calculation, and follow made_from again and again. You reach every
Number that was used. Together they are called the computation graph.

`backward` gives each Number in the graph its slope. That slope says how fast the result
changes when the Number grows. In exercise 31, we called this its blame.

The slope passes back one step at a time. Suppose that c was made from a. Then c sends back
c.slope times its local slope for a. Multiplying slopes like this is called the chain rule.
A Number that was used twice gets something from both uses, so add up all that it gets.

A Number must get all of its slope before it sends any back. So the order matters.

First write `in_order`. (Other books call this a topological sort.) Start with an empty list.
Inside `in_order`, write a function `visit(number)`, and call it on the result:
1. If the number is already in the list, `visit` does nothing.
2. Otherwise it calls itself on each Number that this one was made from. Remember that
   made_from holds pairs: `for part, local_slope in number.made_from:`
3. After that loop, it appends the number to the list.

Then write `backward`:
1. Set the slope of every Number in the graph to 0, to clear what an earlier call left.
2. Set the slope of the result to 1, because the result grows exactly as fast as itself.
3. Go through the list from its end to its start. Let each Number send its slope back.

The course checks your slopes against nudging, on many random calculations.
"""

from ex35_own_number import Number


def in_order(result):
    """A list with each Number in the graph once, after the Numbers that it was made from."""
    raise NotImplementedError("Write in_order in place of this line.")


def backward(result):
    """Fill in the .slope of every Number in the graph. This needs no `return`."""
    raise NotImplementedError("Write backward in place of this line.")


if __name__ == "__main__":
    print("To check this file, run: python -m exercises 36")
    a, b = Number(3.0), Number(4.0)
    result = a * b + a
    print(in_order(result))  # the Numbers 3, 4, 12 and 15, with 12 after 3 and 4, and 15 last
    backward(result)
    print(a.slope, b.slope)  # 5.0 and 3.0. The Number a was used twice, and got 4 + 1.
