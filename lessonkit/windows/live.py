"""A window in which a network trains: its picture, rows of choices, and Start, Step and Reset."""

from __future__ import annotations

import gc
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from time import monotonic
from typing import TypeVar

from digits import SLOPES, Recipe
from lessonkit.windows import frame
from lessonkit.windows.turns import Run
from raster import Buffer

Value = TypeVar("Value")
TICK = 10  # milliseconds between looks at the training
MOST_EPOCHS, FRAME_SECONDS = 2, 0.07  # however fast the computer, there is something to watch


def among(usual: Iterable[float], typed: float) -> dict[str, float]:
    """Numbers to choose from, with the one that was typed in its place among them.

    >>> among([100, 2000], 500)
    {'100': 100, '500': 500, '2,000': 2000}
    """
    return {f"{value:,g}": value for value in sorted({*usual, typed})}


def layers_among(usual: Iterable[int], typed: tuple[int, ...]) -> dict[str, tuple[int, ...]]:
    """The same for the sizes of hidden layers, of which several may have been typed.

    >>> layers_among([2, 8], (4, 3))
    {'2': (2,), '4,3': (4, 3), '8': (8,)}
    """
    every = {typed, *((size,) for size in usual)}
    return {",".join(map(str, sizes)): sizes for sizes in sorted(every)}


class Live(ABC):
    """What the two training windows share. Each says how to make a run, and how to draw it."""

    run: Run

    def __init__(self, title: str, instead: str, recipe: Recipe) -> None:
        self.window = frame.new_window(title, instead)
        import tkinter

        self.recipe, self.running, self.steps, self.stale, self.began = recipe, False, 0, True, 0.0
        self.photo = tkinter.PhotoImage(master=self.window)
        self.view = tkinter.Label(self.window, name="picture", image=self.photo, borderwidth=0)
        self.view.configure(padx=0, pady=0)
        self.view.grid(row=0, column=0)
        self.rows = [tkinter.Frame(self.window, name=name) for name in ("upper", "lower")]
        for k, row in enumerate(self.rows, 1):
            row.grid(row=k, columnspan=2, sticky="ew", padx=12, pady=4)
        self.start = frame.add_button(self.rows[1], "Start", ["<space>"], self.start_or_pause)
        frame.add_button(self.rows[1], "Step", ["<Right>"], self.step)
        frame.add_button(self.rows[1], "Reset", ["<Home>"], self.reset)
        self.status = tkinter.Label(self.rows[1], name="status", anchor="e", width=1)
        self.status.pack(side="right", fill="x", expand=True)

    @abstractmethod
    def fresh(self) -> Run:
        """A run from random weights, as the choices now stand."""

    @abstractmethod
    def draw(self) -> None:
        """Show the run so far."""

    def display(self, picture: Buffer) -> None:
        """Put a picture in the window."""
        frame.show(self.photo, picture)

    def add_squashes(self, row: int) -> None:
        """The choice of a squash, among all that have a slope."""

        def chosen(squash: str) -> None:
            self.remake(self.recipe._replace(squash=squash))

        self.add_choice(row, "squash", {name: name for name in SLOPES}, self.recipe.squash, chosen)

    def add_choice(
        self,
        row: int,
        label: str,
        values: Mapping[str, Value],
        first: Value,
        chosen: Callable[[Value], None],
    ) -> None:
        """A row of buttons, of which one is down."""
        import tkinter

        box = tkinter.Frame(self.rows[row], name=label)
        box.pack(side="left", padx=(14 if self.rows[row].pack_slaves() else 0, 0))
        tkinter.Label(box, text=label, foreground="#555555").pack(side="left", padx=(0, 3))
        options = list(values.values())
        down = tkinter.IntVar(box, options.index(first))
        for k, name in enumerate(values):
            button = tkinter.Radiobutton(box, text=name, value=k, variable=down, indicatoron=False)
            button.configure(command=lambda: chosen(options[down.get()]), takefocus=False)
            button.configure(selectcolor=frame.CHOSEN, borderwidth=1, padx=5, pady=4)
            button.pack(side="left")

    def remake(self, recipe: Recipe) -> None:
        """Begin again with another recipe. If it was training, it still is."""
        self.run.drop()
        self.recipe = recipe
        self.run, self.steps, self.stale = self.fresh(), 0, True

    def reset(self) -> None:
        """Go back to the random weights, and wait."""
        self.running = False
        self.remake(self.recipe)

    def start_or_pause(self) -> None:
        """Train until the epochs are over, or stop at the end of this one."""
        self.running = not self.running

    def step(self) -> None:
        """Train for one epoch."""
        self.running, self.steps = False, self.steps + 1

    def tick(self) -> None:
        """Draw what has changed, and set the training going again if it should be."""
        run = self.run
        if run.collect():
            self.stale = True
            self.running = self.running and not (run.finished or run.blown_up)
        if self.stale:
            self.stale = False
            self.draw()
        if not run.training:
            self.running, self.steps = False, 0
        if (self.running or self.steps) and not run.turn and monotonic() > self.began:
            run.begin(MOST_EPOCHS if self.running else 1)
            self.steps, self.began = max(0, self.steps - 1), monotonic() + FRAME_SECONDS
        words = {self.start: "Pause" if self.running else "Start", self.status: self.state()}
        for widget, text in words.items():
            if widget.cget("text") != text:
                widget["text"] = text
        self.window.after(TICK, self.tick)

    def state(self) -> str:
        """A few words on how the run stands."""
        run = self.run
        if run.blown_up and not run.turn:
            return "It blew up: the rate is too high"
        if run.turn and monotonic() > self.began + 0.5:
            return f"epoch {run.log.epochs() + 1}: {run.seen:,} of {len(run.training):,} examples"
        if run.finished and not run.turn:
            return "Done. Start trains it some more"
        return f"rate {run.recipe.rate:g}" + ("" if run.recipe.steady else " and falling")

    def show(self) -> None:
        """Keep the window open until it is closed."""
        gc.collect()  # or the training thread might clear up an earlier window, which Tk forbids
        self.run = self.fresh()
        try:
            self.tick()
            frame.keep_open(self.window)
        finally:
            self.run.drop(wait=True)
