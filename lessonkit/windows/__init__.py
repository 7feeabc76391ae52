"""A window that shows a lesson's picture and redraws it as sliders move.

Tk is imported only when a window opens, so every other command runs without it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Union

from lessonkit.text.messages import Refusal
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


def new_window(title: str, instead: str) -> tkinter.Tk:
    """An empty window, or a refusal that says how to get one and what to do without it."""
    try:
        import tkinter
    except ImportError:
        raise Refusal(
            "this Python has no Tk; add it (apt install python3-tk, brew install python-tk, "
            f"or python.org's installer), or do without a window: {instead}"
        ) from None
    try:
        window = tkinter.Tk()
    except tkinter.TclError:
        raise Refusal(
            f"Tk found no display; run this on a desktop, or do without a window: {instead}"
        ) from None
    window.title(title)
    window.resizable(False, False)
    window.configure(background="white")
    window.option_add("*Font", "Helvetica 13")
    window.option_add("*background", "white")
    window.option_add("*foreground", "black")
    window.option_add("*troughColor", "#cccccc")
    window.option_add("*HighlightThickness", 0)
    window.bind("<Escape>", lambda _: window.destroy())
    return window


def keep_open(window: tkinter.Tk) -> None:
    """Run a window until it is closed, or until Ctrl-C is pressed in the terminal."""
    failures: list[BaseException] = []

    def stop(kind: object, failure: BaseException, trace: object) -> None:
        failures.append(failure)  # Tk would print it and carry on
        window.destroy()

    def wake() -> None:  # Python notices Ctrl-C only while some Python is running
        window.after(200, wake)

    window.report_callback_exception = stop
    wake()
    window.mainloop()
    for timer in window.tk.splitlist(window.tk.call("after", "info")):
        window.tk.call("after", "cancel", timer)
    if failures:
        raise failures[0]


def show(photo: tkinter.PhotoImage, picture: Buffer) -> None:
    """Put a picture into a Tk image."""
    header = f"P6 {picture.width} {picture.height} 255 ".encode()
    photo.configure(data=header + picture.pixels, format="PPM")


def play(
    title: str, draw: Callable[..., Buffer], controls: Sequence[Control], instead: str
) -> None:
    """Show what `draw` makes of the controls' values, in their order, whenever one changes."""
    window = new_window(title, instead)
    import tkinter

    photo = tkinter.PhotoImage(master=window)
    tkinter.Label(window, name="picture", image=photo, borderwidth=0).pack()
    row = tkinter.Frame(window, name="controls")
    row.pack(pady=(0, 12))
    values = [add_control(row, control) for control in controls]
    waiting: list[str] = []

    def redraw() -> None:
        waiting.clear()
        show(photo, draw(*(value.get() for value in values)))  # type: ignore[no-untyped-call]

    def changed(*_: object) -> None:
        if not waiting:  # a fast drag draws its latest position only
            waiting.append(window.after_idle(redraw))

    for value in values:
        value.trace_add("write", changed)
    redraw()
    keep_open(window)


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
