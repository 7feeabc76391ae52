"""Rows of neurons written out as algebra."""

from __future__ import annotations

from collections.abc import Sequence


def equation(weights: Sequence[float], bias: float, names: Sequence[str]) -> str:
    """A neuron's sum as algebra.

    >>> equation([-20, -20], 39.5, "xy"), equation([2, -3], -1, "xy")
    ('-20(x+y) + 39.5', '2*x - 3*y - 1')
    """
    if len(weights) > 1 and len(set(weights)) == 1:
        terms = [f"{weights[0]:g}({'+'.join(names)})"]
    else:
        terms = [f"{w:g}*{name}" for w, name in zip(weights, names)]
    return " + ".join([*terms, f"{bias:g}"]).replace("+ -", "- ")


def names(letter: str, count: int) -> list[str]:
    """What a row's values are called.

    >>> names("x", 2), names("h", 2), names("out", 1)
    (['x', 'y'], ['h1', 'h2'], ['out'])
    """
    if letter == "x" and count <= 3:
        return list("xyz"[:count])
    return [letter] if count == 1 else [f"{letter}{k + 1}" for k in range(count)]


def equations(row: tuple[Sequence[float], Sequence[float]], reads: str, makes: str) -> str:
    """A line for each neuron of a row."""
    weights, biases = row
    n = len(weights) // len(biases)
    return "\n".join(
        f"  {name} = {equation(weights[j * n : (j + 1) * n], biases[j], names(reads, n))}"
        for j, name in enumerate(names(makes, len(biases)))
    )


def spaced(values: Sequence[float]) -> str:
    """Numbers in a line."""
    return " ".join(f"{value:g}" for value in values)
