"""A window that shows a lesson's picture and redraws it as sliders move."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Union

from lessonkit.windows import frame
from raster import Buffer

if TYPE_CHECKING:
    import tkinter


class Slider(NamedTuple):
    """A number between two ends."""

    label: str
    low: float
    high: float
    step: float
    start: float


class Choice(NamedTuple):
    """One of a few names."""

    label: str
    names: Sequence[str]


class Counter(NamedTuple):
    """How often a button has been pressed."""

    label: str


Control = Union[Slider, Choice, Counter]


def play(
    title: str, draw: Callable[..., Buffer], controls: Sequence[Control], instead: str
) -> None:
    """Show what `draw` makes of the controls' values, in their order, whenever one changes."""
    window = frame.new_window(title, instead)
    import tkinter

    photo = tkinter.PhotoImage(master=window)
    tkinter.Label(window, name="picture", image=photo, borderwidth=0).pack()
    row = tkinter.Frame(window, name="controls")
    row.pack(pady=(0, 12))
    values = [add_control(row, control) for control in controls]
    waiting: list[str] = []

    def redraw() -> None:
        waiting.clear()
        frame.show(photo, draw(*(value.get() for value in values)))  # type: ignore[no-untyped-call]

    def changed(*_: object) -> None:
        if not waiting:  # a fast drag draws its latest position only
            waiting.append(window.after_idle(redraw))

    for value in values:
        value.trace_add("write", changed)
    redraw()
    frame.keep_open(window)


def add_control(row: tkinter.Frame, control: Control) -> tkinter.Variable:
    """Put one control in the row, and return the variable that it sets."""
    import tkinter

    box = tkinter.Frame(row, name=control.label.lower())
    box.pack(side="left", padx=8, anchor="s")
    if isinstance(control, Slider):
        number = tkinter.DoubleVar(row, control.start)
        slider = tkinter.Scale(box, label=control.label, variable=number, orient="horizontal")
        slider.configure(from_=control.low, to=control.high, resolution=control.step, length=170)
        slider.configure(digits=3)  # left alone, Tk would show 0.25 as 0.2
        slider.set(control.start)
        slider.pack()
        return number
    if isinstance(control, Choice):
        chosen = tkinter.StringVar(row, control.names[0])
        for name in control.names:
            tkinter.Radiobutton(box, text=name, value=name, variable=chosen).pack(side="left")
        return chosen
    count = tkinter.IntVar(row, 0)
    more = tkinter.Button(box, text=control.label, command=lambda: count.set(count.get() + 1))
    more.pack(side="left", padx=4)
    tkinter.Button(box, text="Start again", command=lambda: count.set(0)).pack(side="left")
    return count
