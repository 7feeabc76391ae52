"""The drawing pad. A drawing is made by raster.py, and is read back as a PNG file would be."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import raster
from lessonkit import pages, pictures
from lessonkit.charts import reading
from lessonkit.charts.canvas import INK, Canvas
from lessonkit.disk.drawings import Collection
from lessonkit.text import advice, terminal
from lessonkit.text.messages import Refusal, one_line
from lessonkit.windows import frame
from tidy import Picture

SIDE, PEN = 336, 6  # pixels along the pad's side, and the pen's radius
Spot = tuple[int, int]
Look = Callable[[Picture, bool], tuple[bytes, Sequence[float]]]


class Pad:
    """A window with a page to draw on, a line of words above it, and buttons below."""

    def __init__(self, title: str, instead: str) -> None:
        self.window = frame.new_window(title, instead)
        import tkinter

        self.strokes: list[list[Spot]] = []
        self.page = Canvas(SIDE, SIDE)
        self.changed: Callable[[], None] = lambda: None
        self.words = tkinter.Label(self.window, name="words", font="Helvetica 20", wraplength=SIDE)
        self.words.grid(row=0, columnspan=2, pady=8)
        self.photo = tkinter.PhotoImage(master=self.window)
        paper = tkinter.Label(self.window, name="paper", image=self.photo, cursor="pencil")
        paper.configure(borderwidth=0, highlightthickness=2, highlightbackground="grey")
        paper.grid(row=1, column=0, padx=16)
        paper.bind("<ButtonPress-1>", lambda event: self.press((event.x - 2, event.y - 2)))
        paper.bind("<B1-Motion>", lambda event: self.drag((event.x - 2, event.y - 2)))
        paper.bind("<ButtonRelease-1>", lambda _: self.changed())
        self.buttons = tkinter.Frame(self.window, name="buttons")
        self.buttons.grid(row=2, column=0, pady=10)
        self.add_button("Undo", "<Control-z>", lambda: self.redraw(self.strokes[:-1]))
        self.add_button("Clear", "<Delete>", lambda: self.redraw([]))

    def add_button(self, text: str, key: str, action: Callable[[], None]) -> None:
        """A button under the page, and a key that does the same."""
        import tkinter

        button = tkinter.Button(self.buttons, name=text.lower(), text=text, command=action)
        button.pack(side="left", padx=4)
        self.window.bind(key, lambda _: action())

    def press(self, spot: Spot) -> None:
        """Begin a stroke."""
        self.strokes.append([spot])
        self.drag(spot)

    def drag(self, spot: Spot) -> None:
        """Carry the stroke on. If a key has cleared it meanwhile, begin a new one."""
        self.strokes = self.strokes or [[spot]]
        self.pen(self.strokes[-1][-1], spot)
        self.strokes[-1].append(spot)
        frame.show(self.photo, self.page)

    def pen(self, start: Spot, end: Spot) -> None:
        """Ink one piece of a stroke."""
        for spot in raster.line_pixels(*start, *end, self.page.bounds):
            self.page.disc(spot, PEN, INK)

    def redraw(self, strokes: list[list[Spot]]) -> None:
        """Start from a clean page, with these strokes on it."""
        self.strokes, self.page = strokes, Canvas(SIDE, SIDE)
        for stroke in strokes:
            for start, end in zip(stroke, stroke[1:]):
                self.pen(start, end)
        frame.show(self.photo, self.page)
        self.changed()

    def run(self, changed: Callable[[], None]) -> None:
        """Keep the window open, calling `changed` whenever the drawing is different."""
        self.changed = changed
        self.redraw([])
        frame.keep_open(self.window)


def read_drawings(classes: Sequence[str], look: Look) -> None:
    """Open a pad that shows what `look` makes of the drawing after every stroke."""
    pad = Pad("Read my handwriting", f"{advice.command('handwriting')} read PICTURE.png")
    import tkinter

    photo, tidied = tkinter.PhotoImage(master=pad.window), tkinter.BooleanVar(pad.window, True)
    tkinter.Label(pad.window, name="verdict", image=photo, borderwidth=0).grid(row=1, column=1)
    pad.words.configure(wraplength=2 * SIDE)

    def changed() -> None:
        try:
            pixels, chances = look(pictures.decode(pad.page.png()), tidied.get())
        except Refusal:
            frame.show(photo, reading.verdict(bytes(196), classes, None))
            pad.words.configure(text="Draw in the square")
            return
        frame.show(photo, reading.verdict(pixels, classes, chances))
        answer = terminal.likeliest(chances, 1)[0]
        pad.words.configure(text=f"{classes[answer]} ({chances[answer]:.0%})")

    switch = tkinter.Checkbutton(pad.buttons, name="tidy", text="Tidy", variable=tidied)
    switch.configure(command=changed)
    switch.pack(side="left", padx=4)
    pad.run(changed)


def collect_drawings(collection: Collection) -> None:
    """Open a pad that asks for drawings and saves each one."""
    pad = Pad("Collect drawings", "save pictures from any paint program, in one folder a class")
    import tkinter

    status = tkinter.Label(pad.window, name="status", wraplength=SIDE)
    status.grid(row=3, column=0, pady=(0, 10))

    def changed() -> None:
        pad.words.configure(text=f"Draw: {collection.wanted()}")
        status.configure(text=f"Enter saves it. So far, {collection.tally()}")

    def save() -> None:
        png = pad.page.png()
        try:
            pages.writing(pictures.decode(png))
            collection.add(png)
        except Refusal:
            status.configure(text="Not saved: draw something larger first")
        except OSError as error:  # the drawing stays on the pad, to be saved again
            status.configure(text=f"Not saved: {one_line(error)}")
        else:
            pad.redraw([])

    pad.add_button("Save", "<Return>", save)
    pad.run(changed)
