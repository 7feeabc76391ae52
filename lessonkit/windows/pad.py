"""A page to draw on with the mouse, in any window. The drawing itself is made by raster.py."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import raster
from lessonkit.charts.canvas import INK, Canvas
from lessonkit.windows import frame

if TYPE_CHECKING:
    import tkinter

PEN, EDGE = 6, 2  # pixels: the pen's radius, and the line around the page
Spot = tuple[int, int]
Strokes = list[list[Spot]]


class Pad:
    """A line of words, the page, and buttons below. It calls `changed` after every stroke."""

    def __init__(
        self, parent: tkinter.Misc, width: int, height: int, changed: Callable[[], None]
    ) -> None:
        import tkinter

        self.strokes: Strokes = []
        self.cleared: Strokes = []  # what Undo would bring back
        self.page, self.changed = Canvas(width, height), changed
        self.box = tkinter.Frame(parent, name="pad")
        self.words = tkinter.Label(self.box, name="words", font="Helvetica 22", width=1)
        self.words.configure(wraplength=width)
        self.words.pack(fill="x", pady=4)
        self.photo = tkinter.PhotoImage(master=parent)
        paper = tkinter.Label(self.box, name="paper", image=self.photo, cursor="pencil")
        paper.configure(borderwidth=EDGE, background="grey", padx=0, pady=0)
        paper.pack()
        self.paper = paper
        paper.bind("<ButtonPress-1>", lambda event: self.press(self.under(event)))
        paper.bind("<B1-Motion>", lambda event: self.drag(self.under(event)))
        paper.bind("<ButtonRelease-1>", lambda _: self.changed())
        self.buttons = tkinter.Frame(self.box, name="buttons")
        self.buttons.pack(pady=6)
        # Undo is Command-Z on a Mac, and the key that a Mac calls delete is BackSpace.
        frame.add_button(self.buttons, "Undo", ["<<Undo>>", "<Control-z>"], self.undo)
        frame.add_button(self.buttons, "Clear", ["<Delete>", "<BackSpace>"], self.clear)
        frame.show(self.photo, self.page)

    def under(self, event: tkinter.Event[tkinter.Label]) -> Spot:
        """Where the pen is. One that strays off the page slides along its edge, and stays whole."""
        x, y = max(event.x - EDGE, PEN), max(event.y - EDGE, PEN)
        return min(x, self.page.width - 1 - PEN), min(y, self.page.height - 1 - PEN)

    def press(self, spot: Spot) -> None:
        """Begin a stroke."""
        self.strokes.append([spot])
        self.drag(spot)

    def drag(self, spot: Spot) -> None:
        """Carry the stroke on. If a key has cleared it meanwhile, begin a new one."""
        self.strokes, self.cleared = self.strokes or [[spot]], []
        draw_stroke(self.page, [self.strokes[-1][-1], spot])
        self.strokes[-1].append(spot)
        frame.show(self.photo, self.page)

    def undo(self) -> None:
        """Take off the last stroke, or put back a page that has just been cleared."""
        self.redraw(self.cleared or self.strokes[:-1])

    def clear(self) -> None:
        """Take off every stroke."""
        cleared = self.strokes or self.cleared
        self.redraw([])
        self.cleared = cleared

    def redraw(self, strokes: Strokes) -> None:
        """Start from a clean page, with these strokes on it."""
        self.strokes, self.cleared = strokes, []
        self.page = Canvas(self.page.width, self.page.height)
        for stroke in strokes:
            draw_stroke(self.page, stroke)
        frame.show(self.photo, self.page)
        self.changed()


def draw_stroke(page: Canvas, spots: Sequence[Spot]) -> None:
    """Ink the way from each spot to the next."""
    for start, end in zip(spots, spots[1:]):
        for spot in raster.line_pixels(*start, *end, page.bounds):
            page.disc(spot, PEN, INK)
