"""The widgets in which a few numbers make a picture: a gate, momo's bowl, and one filter."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

import momo
from conv import MAP, PATCH, ConvNetwork
from gate import WANT, truth_table
from lessonkit import widgets
from lessonkit.charts import learning, networks, reading
from lessonkit.charts.canvas import Sketch
from lessonkit.charts.colors import BLUE, INK, RED, RULE
from lessonkit.widgets import Action, Part, Widget, button, panel, picture, row, score, slider, text
from raster import Rect
from squash import best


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
        sketch = Sketch(470, 490, self.zoom)
        networks.draw_neuron(networks.empty_square(sketch, 50, 34, 400), weights, bias, cases)
        sketch.meanings = [("the neuron says 1", networks.SHADE), ("a wrong answer", RED)]
        rows = [(cells[-1], cells) for cells in map(networks.cells_of, cases)]
        right = sum(mark == "right" for mark, _ in rows)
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
                widgets.chips("gate", WANT, self.gate, self.setter("gate")),
                text(f"{self.gate}: {right} of 4 right", "good" if right == 4 else "bad"),
                widgets.table(networks.COLUMNS, rows),
                text("A filled dot is a case that should give 1. An empty dot should give 0."),
            ),
        ]


class Downhill(Widget):
    """Gradient descent on the price of momos, a step at a time."""

    title = "Downhill with momos"
    about = "Press Step to move the guess downhill. Then try another learning rate."

    def __init__(self, walked: Callable[[float, float, int], learning.Walk]) -> None:
        super().__init__()
        self.walked, self.rate, self.start, self.steps = walked, momo.rate, momo.w, 0

    def panels(self) -> list[Part]:
        walk = self.walked(self.rate, self.start, self.steps)
        w, steps = walk.guesses[-1], len(walk.guesses) - 1
        sketch = Sketch(540, 420, self.zoom)
        learning.draw_bowl(sketch, Rect(88, 36, 515, 362), walk)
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
                    score("error", f"{momo.error(w, walk.bills):,.6g}", BLUE),
                ),
                text(walk.next_move(), "status"),
                text(walk.remark, "status"),
            ),
        ]


class Filter(Widget):
    """One filter of a convolutional network, moved over one picture."""

    title = "One filter slides over a picture"
    about = "Drag the filter, or press Start. Wherever it finds its shape, the map turns green."
    PIXEL, PLACE, EDGE = 30, 42, 6  # the sides of a picture's pixel and a map's place; the margin

    def __init__(self, net: ConvNetwork, pixels: bytes) -> None:
        super().__init__()
        self.pixels, self.filters = pixels, list(zip(*net.layers[0]))
        self.filter = reading.strongest(net, pixels)
        self.reset(best(net.forward(pixels).maps[self.filter]))

    def reset(self, place: int = 0) -> None:
        """Begin again with an empty map."""
        self.place, self.visited, self.job = place, {place}, None

    def go(self, place: int) -> None:
        """Stop sliding, and put the filter on a place. After the last place comes the first."""
        self.place, self.job = place % (MAP * MAP), None
        self.visited.add(self.place)

    def sliding(self) -> Iterator[bool]:
        """Slide to the last place. With a new map or a full one, it begins at the top."""
        if len(self.visited) == 1 or self.place == MAP * MAP - 1:
            self.place, self.visited = 0, {0}
        while self.place < MAP * MAP - 1:
            yield from [True] * 3  # a place in every third picture is slow enough to follow
            self.place += 1
            self.visited.add(self.place)

    def draggable(self, name: str, cell: int, reach: int) -> Part:
        """Lets the pointer move the filter, which reaches so many cells to each side of it."""

        def drag(to: object) -> None:
            cells = (int((at - self.EDGE) // cell) - reach for at in widgets.spot(to, 432, 432))
            across, down = (min(max(at, 0), MAP - 1) for at in cells)
            self.go(down * MAP + across)

        return {"name": Action(name, drag), "pointer": "drag", "step": cell}

    def bar(self) -> list[Part]:
        toggle = partial(self.setter("job"), None if self.job else self.sliding())
        start = button("Pause" if self.job else "Start", toggle, "Space", main=True)
        step = button("Step", partial(self.go, self.place + 1), "ArrowRight")
        numbers = {str(f): f for f in range(len(self.filters))}
        which = widgets.choice("filter", numbers, self.filter, self.setter("filter"))
        return [row(start, step, button("Reset", self.reset, "Home")), which]

    def panels(self) -> list[Part]:
        weights, bias = self.filters[self.filter]
        stop = reading.Stop(self.pixels, weights, bias, self.place)
        digit, found, grids = Sketch(432, 432), Sketch(432, 432), Sketch(520, 570)
        reading.draw_framed(digit, self.EDGE, self.EDGE, self.PIXEL, stop)
        reading.draw_map(found, self.EDGE, self.EDGE, self.PLACE, stop, self.visited)
        for name, (left, top) in zip(stop.grids(), [(2, 32), (278, 32), (140, 326)]):
            reading.draw_grid(grids, left, top, name, stop)
        grids.label((260, 152), "\N{MULTIPLICATION SIGN}")
        grids.label((116, 446), "=")
        grids.meanings = reading.MEANINGS[:2]
        found.meanings = [reading.MEANINGS[2], ("not visited yet", RULE)]
        down, across = divmod(self.place, MAP)
        where = f"The filter is at row {down + 1}, column {across + 1}."
        shows = f"The map has {len(self.visited)} of its 100 numbers."
        on_digit = self.draggable("picture", self.PIXEL, PATCH // 2)
        on_map = self.draggable("map", self.PLACE, 0)
        both = row(
            panel("The picture", {**picture(digit, where), **on_digit}, text(where)),
            panel("The filter's map", {**picture(found, shows), **on_map}),
        )
        numbers = picture(grids, "The pixels under the filter, its weights, and their products.")
        return [panel("", both, text(stop.working(), "status"), share=1.7), panel("", numbers)]
