"""A pad to draw on, and the two widgets that are built round it: `draw` and `collect`."""

from __future__ import annotations

import contextlib
from copy import copy
from functools import cache
from pathlib import Path

import raster
import tidy
from digits import PIXELS
from lessonkit import pages, widgets
from lessonkit.charts.canvas import Canvas, first_of
from lessonkit.charts.colors import BLUE
from lessonkit.charts.reading import lights, shown_classes
from lessonkit.disk.drawings import Collection
from lessonkit.models import Model
from lessonkit.pages import Mark
from lessonkit.pages.reading import read
from lessonkit.text.messages import Refusal, one_line
from lessonkit.widgets import Action, BadEvent, Part, Widget, button, panel, row, text
from raster import Rect

PEN, SIDE = 6, 336  # pixels: the pen's radius, and the pad's height
MOST_MARKS, MOST_NEURONS = 24, 100  # that are drawn, of all that were read and of one layer
Stroke = list[tuple[int, int]]


class Pad:
    """Strokes, and the page that raster.py makes of them."""

    def __init__(self, width: int) -> None:
        self.strokes: list[Stroke] = []
        self.past: list[list[Stroke]] = []  # what Undo goes back to, the latest last
        self.page = Canvas(width, SIDE)

    def part(self, margin: int = 0) -> Part:
        """The pad itself, with a shaded margin at each end."""
        size = {"width": self.page.width, "height": SIDE, "margin": margin, "pen": 2 * PEN + 1}
        use = {"name": Action("pad", self.add), "pointer": "draw", "step": 2 * PEN}
        return {"kind": "pad", "alt": "A pad to draw on.", "strokes": self.strokes, **size, **use}

    def buttons(self) -> list[Part]:
        """Undo and Clear. The key that a Mac calls delete is Backspace."""
        clear = button("Clear", lambda: self.change([]), "Delete", "Backspace")
        return [button("Undo", self.undo, "Control+Z"), clear]

    def add(self, places: object) -> None:
        """Take a stroke. One that strays off the page slides along its edge, and stays whole."""
        if not (isinstance(places, list) and places):
            raise BadEvent("a stroke must be a list of places")
        stroke = []
        for place in places:
            x, y = (max(round(at), PEN) for at in widgets.spot(place, self.page.width, SIDE))
            stroke.append((min(x, self.page.width - 1 - PEN), min(y, SIDE - 1 - PEN)))
        self.change([*self.strokes, stroke])

    def change(self, strokes: list[Stroke]) -> None:
        """Have these strokes from now on, in a way that Undo can take back."""
        self.past += [self.strokes] * (strokes != self.strokes)
        self.show(strokes)

    def undo(self) -> None:
        """Take off the last stroke, or put back a page that was cleared."""
        self.show(self.past.pop() if self.past else self.strokes[:-1])

    def show(self, strokes: list[Stroke]) -> None:
        """Ink these strokes. If they only add to those on the page, the page is kept."""
        if strokes[: len(self.strokes)] != self.strokes:
            self.strokes, self.page = [], Canvas(self.page.width, SIDE)
        for stroke in strokes[len(self.strokes) :]:
            for start, end in zip([stroke[0], *stroke], stroke):
                for at in [*raster.line_pixels(*start, *end, self.page.bounds)[1::2], end]:
                    self.page.disc(at, PEN, pages.PAD_INK)  # every other pixel is smooth enough
        self.strokes = strokes

    def greys(self, margin: int = 0) -> tidy.Picture:
        """The page between its margins, as the page reader takes it."""
        seen = self.page.crop(Rect(margin, 0, self.page.width - margin, SIDE))
        return tidy.rows_of(bytes(seen.pixels[::3]), seen.width)


class Handwriting(Widget):
    """A model reads the pad. Untidied, the model sees only the middle square."""

    title = "Read my handwriting"
    about = "It reads the pad after every stroke. Tidy gives each mark the usual size and place."

    def __init__(self, model: Model, width: int = 640) -> None:
        super().__init__()
        self.model, self.pad, self.tidied = model, Pad(width), True

    def panels(self, share: float = 2) -> list[Part]:
        """The pad with the answer; then the way from the last mark to its chances."""
        margin = 0 if self.tidied else (self.pad.page.width - SIDE) // 2
        net, classes, guesses = copy(self.model.net), self.model.classes, []
        net.forward = cache(net.forward)  # type: ignore[method-assign]  # the lights need it again
        model = self.model._replace(net=net)
        asking = "Write a digit or a number" if pages.are_digits(classes) else "Draw here"
        answer = text(asking if self.tidied else "Draw in the white square", "big")
        if self.pad.strokes:
            with contextlib.suppress(Refusal):  # nothing on it is large enough to read
                reading = read(self.pad.greys(margin), model, tidied=self.tidied)
                rest = ", and more that it cannot read" * bool(reading.left_out)
                answer, guesses = text(f"{reading}{rest}", "good"), reading.guesses
        switch = button("Tidy", lambda: setattr(self, "tidied", not self.tidied))
        below = row(*self.pad.buttons(), {**switch, "down": self.tidied}, answer)
        cards = [card(guess) for guess in guesses[:MOST_MARKS] if len(guesses) > 1]
        pad = panel("The pad", self.pad.part(margin), below, row(*cards), share=share)
        heading = f"How it reads {'the last mark' if cards else 'your drawing'}"
        return [pad, panel(heading, *inside(model, guesses[-1].inputs if guesses else None))]


def small(pixels: bytes) -> str:
    """The address of a tidied picture, which the web page enlarges."""
    canvas = Canvas(tidy.SIDE, tidy.SIDE)
    canvas.digit(0, 0, pixels, 1)
    return widgets.address(canvas)


def inside(model: Model, pixels: bytes | None) -> list[Part]:
    """What the network is given, a light for each hidden neuron, and a bar for each chance."""
    seen, drawn = model.net.forward(pixels or bytes(PIXELS)), bool(pixels)
    layers = [lights([h * drawn for h in said[:MOST_NEURONS]]) for said in seen.said]
    every = [h * drawn for said in seen.said for h in said]
    label = f"{len(every) or 'no'} hidden neurons{first_of(sum(map(len, layers)), len(every))}"
    words = {"label": label, "alt": f"{sum(h > 0.5 for h in every)} of them answer more than 0.5."}
    chances = {model.classes[k]: seen.chances[k] * drawn for k in shown_classes(seen.chances)}
    bars = [(name, p, f"{p:.0%}", p == max(seen.chances)) for name, p in chances.items()]
    some = "each class" if len(bars) == len(model.classes) else f"the {len(bars)} likeliest classes"
    return [
        {"kind": "lights", "image": small(pixels or bytes(PIXELS)), "layers": layers, **words},
        {"kind": "bars", "rows": bars},
        text(f"A hidden neuron lights up when it answers. The bars are the chances of {some}."),
    ]


def card(guess: Mark) -> Part:
    """One mark as the network saw it, with its answer."""
    answer = widgets.score("", guess.name, BLUE, f"{guess.chance:.0%}")
    return {**answer, "image": small(guess.inputs)}


class Collector(Widget):
    """It asks for the class with the fewest drawings, unless another is chosen."""

    title = "Collect drawings"
    about = "Draw what is asked for, and save it. Each drawing becomes one example to learn from."

    def __init__(self, collection: Collection, train_command: str) -> None:
        super().__init__()
        collection.make_folders()
        self.collection, self.wanted, self.pad = collection, collection.fewest(), Pad(SIDE)
        self.words = "To draw another class, choose its name."
        self.saved: list[tuple[str, Path, list[Stroke]]] = []
        self.unwanted: list[Stroke] = []  # a drawing that was taken back, and has no class yet
        self.train_command, self.closed = train_command, False

    def panels(self) -> list[Part]:
        counts = self.collection.counts
        tally = widgets.chips("drawings of each class", counts, self.wanted, self.choose)
        tally["counts"] = list(counts.values())
        buttons = row(button("Save", self.save, "Enter", main=True), *self.pad.buttons())
        back = row(button("Take back", self.take_back))
        note = text("Take back returns the last saved drawing to the pad.")
        return [
            panel("", text(f"Draw: {self.wanted}", "big"), self.pad.part(), buttons, share=1.3),
            panel("", text(self.words, "status"), tally, back, note),
        ]

    def choose(self, name: str) -> None:
        """Make the drawing on the pad one of this class."""
        self.wanted, self.unwanted, self.words = name, [], f"It will be saved as {name}."

    def drawing(self) -> bytes | None:
        """The pad's page as a PNG file, unless training would find it blank."""
        try:
            pages.writing(self.pad.greys())
        except Refusal:
            return None
        return self.pad.page.png()

    def save(self) -> None:
        """Keep the drawing, and ask for the next. One that cannot be saved stays on the pad."""
        name, png = self.wanted, self.drawing()
        if not png:
            self.words = "Not saved. Draw something larger first."
            return
        try:
            self.saved.append((name, self.collection.add(name, png), self.pad.strokes))
        except OSError as error:
            self.words = f"Not saved: {one_line(error)}"
            return
        self.pad, self.wanted = Pad(SIDE), self.collection.fewest()
        self.unwanted, self.wrote = [], True
        self.words = f"Saved as {name}. If that is wrong, press Take back."

    def take_back(self) -> None:
        """Move the last drawing that was saved out of its folder, and on to the pad again."""
        if not self.saved:
            self.words = "You have saved nothing since this widget opened."
        elif self.pad.strokes not in ([], self.unwanted):
            self.words = "Save or clear the drawing on the pad first."
        else:
            name, path, strokes = self.saved[-1]
            try:
                self.collection.remove(name, path)
            except OSError as error:
                self.words = f"Not taken back: {one_line(error)}"
                return
            self.saved.pop()
            self.pad = Pad(SIDE)
            self.pad.show(strokes)
            self.wanted, self.unwanted, self.wrote = name, strokes, True
            self.words = f"Taken out of {name}. Choose its right class and save it, or clear it."

    def close(self) -> None:
        """Save a drawing that was left on the pad, and say how to train on them all."""
        if self.closed:
            return
        self.closed, collection = True, self.collection
        if self.pad.strokes == self.unwanted != []:
            print(f"the drawing taken out of {self.wanted} was given no class, so it is deleted")
        elif self.pad.strokes and (png := self.drawing()):
            path = collection.rescue(self.wanted, png)
            print(f"the drawing of {self.wanted} that was left on the pad is saved as {path}")
        if any(collection.counts.values()):
            print(f"{collection.home} holds {collection.tally()}; to learn from them:")
            print(f"  {self.train_command}")
