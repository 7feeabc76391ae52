"""The widgets in which a few numbers make a picture: a gate, momo's bowl, and one filter."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import momo
from gate import WANT, truth_table
from lessonkit.charts import descent, squares
from lessonkit.charts.canvas import BLUE, INK, RED
from lessonkit.widgets import Widget
from lessonkit.widgets.parts import (
    Part,
    button,
    choice,
    panel,
    picture,
    row,
    score,
    slider,
    table,
    text,
)
from raster import Rect


class Gate(Widget):
    """One neuron's line across the four cases, beside its truth table."""

    title = "One neuron as a logic gate"
    about = "Choose a gate. Then move the sliders until all four rows are right."

    def __init__(self) -> None:
        super().__init__()
        self.gate, self.numbers = "AND", {"weight 1": 1.0, "weight 2": 1.0, "bias": -0.5}

    def panels(self) -> list[Part]:
        *weights, bias = self.numbers.values()
        cases = truth_table(self.gate, weights, bias)
        sketch = self.sketch(470, 490)
        squares.draw_neuron(squares.empty_square(sketch, 50, 34, 400), weights, bias, cases)
        sketch.meanings = [("the neuron says 1", squares.SHADE), ("a wrong answer", RED)]
        rows = [(cells[-1], cells) for cells in map(squares.cells_of, cases)]
        right = sum(mark == "right" for mark, _ in rows)
        gates = choice(
            "gate", {name: name for name in WANT}, self.gate, self.setter("gate"), "chips"
        )
        sliders = [  # floats hold quarters exactly
            slider(name, value, -3, 3, 0.25, partial(self.numbers.__setitem__, name))
            for name, value in self.numbers.items()
        ]
        alt = f"The neuron's line across the four cases. It gets {right} of them right."
        return [
            panel("", picture(sketch, alt), share=1.3),
            panel(
                "",
                *sliders,
                gates,
                text(f"{self.gate}: {right} of 4 right", "good" if right == 4 else "bad"),
                table(squares.COLUMNS, rows),
                text("A filled dot is a case that should give 1. An empty dot should give 0."),
            ),
        ]


class Downhill(Widget):
    """Gradient descent on the price of momos, a step at a time."""

    title = "Downhill with momos"
    about = "Press Step to move the guess downhill. Then try another learning rate."

    def __init__(self, walked: Callable[[float, float, int], descent.Walk]) -> None:
        super().__init__()
        self.walked, self.rate, self.start, self.steps = walked, momo.rate, momo.w, 0

    def panels(self) -> list[Part]:
        walk = self.walked(self.rate, self.start, self.steps)
        w, steps = walk.guesses[-1], len(walk.guesses) - 1
        sketch = self.sketch(540, 420)
        descent.draw_bowl(sketch, Rect(88, 36, 515, 362), walk)
        step = button("Step", partial(self.setter("steps"), steps + 1), "ArrowRight", main=True)
        alt = f"The error at every price is a bowl. After {steps} steps the guess is {w:.5g}."
        return [
            panel("", picture(sketch, alt), share=1.7),
            panel(
                "",
                row(step, button("Start again", partial(self.setter("steps"), 0), "Home")),
                slider("learning rate", self.rate, 0.005, 0.2, 0.005, self.setter("rate")),
                slider("first guess", self.start, 0, 300, 5, self.setter("start")),
                row(
                    score("step", f"{steps:,}", INK),
                    score("the guess, w", f"{w:.5g}", RED),
                    score("error", f"{walk.error(w):,.6g}", BLUE),
                ),
                text(walk.next_move(), "status"),
                text(walk.remark, "status"),
            ),
        ]
