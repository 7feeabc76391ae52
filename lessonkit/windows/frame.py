"""What every window needs: opening it, showing a picture in it, and waiting until it closes."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from lessonkit.text.messages import Refusal
from raster import Buffer

if TYPE_CHECKING:
    import tkinter

CHOSEN = "#bfe0f5"  # the ground of whatever is chosen


def new_window(title: str, instead: str) -> tkinter.Tk:
    """An empty window, or a refusal that says how to get one and what to do without it."""
    try:
        import tkinter
    except ImportError:
        raise Refusal(
            "this Python has no Tk; add it (apt install python3-tk, brew install python-tk, "
            f"or python.org's installer), or do without a window: {instead}"
        ) from None
    if sys.platform == "darwin" and tkinter.TkVersion < 8.6:
        raise Refusal(
            f"this Python has Tk {tkinter.TkVersion}, as Apple's own does, and its windows come up "
            f"blank; install Python from python.org, or do without a window: {instead}"
        )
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


def add_button(
    row: tkinter.Frame, text: str, keys: Sequence[str], action: Callable[[], None]
) -> tkinter.Button:
    """A button at the end of a row, and keys that do the same."""
    import tkinter

    button = tkinter.Button(row, name=text.lower(), text=text, command=action, takefocus=False)
    button.configure(width=max(5, len(text)))
    button.pack(side="left", padx=3)
    for key in keys:
        row.winfo_toplevel().bind(key, lambda _: action())
    return button


def show(photo: tkinter.PhotoImage, picture: Buffer) -> None:
    """Put a picture into a Tk image."""
    header = f"P6 {picture.width} {picture.height} 255 ".encode()
    photo.configure(data=header + picture.pixels, format="PPM")
