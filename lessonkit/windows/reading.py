"""A pad whose writing a network reads after every stroke."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lessonkit.charts import guesses
from lessonkit.models import Model
from lessonkit.pages import are_digits
from lessonkit.pages.reading import Reading, read
from lessonkit.text import advice
from lessonkit.text.messages import Refusal
from lessonkit.windows import frame
from lessonkit.windows.pad import Pad
from raster import Buffer, Rect
from tidy import rows_of

if TYPE_CHECKING:
    import tkinter

WIDTH, HEIGHT = 640, 336  # of the pad, when it has a window to itself


def reading_of(page: Buffer, model: Model, tidied: bool = True) -> Reading | None:
    """What a model reads on the pad's page, unless that is blank."""
    try:
        return read(rows_of(bytes(page.pixels[::3]), page.width), model, tidied=tidied, ruled=False)
    except Refusal:
        return None


class Reader:
    """The pad, and what the network saw on it. The window says where each of them goes."""

    def __init__(self, parent: tkinter.Misc, width: int, height: int) -> None:
        import tkinter

        self.pad = Pad(parent, width, height, lambda: self.read(self.model))
        self.tidied = tkinter.BooleanVar(parent, True)
        switch = tkinter.Checkbutton(self.pad.buttons, name="tidy", text="Tidy")
        switch.configure(variable=self.tidied, command=self.pad.changed, takefocus=False)
        switch.pack(side="left", padx=4)
        self.shades = [tkinter.Frame(self.pad.paper, background="#e4e4e4") for _ in range(2)]
        self.photo = tkinter.PhotoImage(master=parent)
        self.guesses = tkinter.Frame(parent, name="guesses")
        tkinter.Label(self.guesses, image=self.photo, borderwidth=0).pack()
        self.key = tkinter.Label(self.guesses, name="key", wraplength=guesses.WIDTH - 20)
        self.key.pack()

    def read(self, model: Model) -> None:
        """Show what this model makes of the pad."""
        self.model: Model = model
        page, tidied = self.pad.page, self.tidied.get()
        margin = 0 if tidied else (page.width - page.height) // 2  # untidied, it sees a square
        for shade, x in zip(self.shades, (0, page.width - margin)):
            if margin:
                shade.place(x=x, y=0, width=margin, height=page.height)
            else:
                shade.place_forget()
        seen = page.crop(Rect(margin, 0, page.width - margin, page.height))
        reading = reading_of(seen, model, tidied) if self.pad.strokes else None
        picture = guesses.picture(reading.answers if reading else [], model.classes)
        frame.show(self.photo, picture)
        asking = "Write a digit, or a number" if are_digits(model.classes) else "Draw here"
        self.pad.words.configure(text=str(reading or (asking if tidied else "Draw in the square")))
        self.key.configure(text="    ".join(f"{k} {name}" for k, name in picture.key.items()))


def read_drawings(model: Model) -> None:
    """Open a window with a pad that this model reads."""
    instead = f"{advice.command('handwriting')} read PICTURE.png"
    window = frame.new_window("Read my handwriting", instead)
    reader = Reader(window, WIDTH, HEIGHT)
    reader.pad.box.pack(side="left", padx=(16, 0), pady=4)
    reader.guesses.pack(side="left")
    reader.read(model)
    frame.keep_open(window)
