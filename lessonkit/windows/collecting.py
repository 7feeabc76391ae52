"""A pad that asks for drawings and saves them, beside a tally of each class."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from lessonkit import pages, pictures
from lessonkit.disk.drawings import Collection
from lessonkit.text.messages import Refusal, one_line
from lessonkit.training import interrupts
from lessonkit.windows import frame
from lessonkit.windows.pad import Pad, Strokes

if TYPE_CHECKING:
    import tkinter

SIDE, ROWS = 336, 10  # pixels along the pad's side, and lines of the tally in view
HINT = "Enter saves it. To draw another class, click its name"


class Collector:
    """The window. It asks for the class with the fewest drawings, unless another is clicked."""

    def __init__(self, collection: Collection) -> None:
        instead = "save pictures from any paint program, in one folder a class"
        self.window = frame.new_window("Collect drawings", instead)
        import tkinter

        self.collection, self.wanted = collection, collection.fewest()
        self.saved: list[tuple[str, Path, Strokes]] = []
        self.unwanted: Strokes = []  # a drawing that was taken back, and given no other class yet
        self.pad = Pad(self.window, SIDE, SIDE, lambda: self.say(HINT))
        self.pad.box.grid(row=0, column=0, padx=16)
        frame.add_button(self.pad.buttons, "Save", ["<Return>", "<KP_Enter>"], self.save)
        side = tkinter.Frame(self.window, name="side")
        side.grid(row=0, column=1, padx=(0, 16), sticky="s")
        self.add_tally(side)
        buttons = tkinter.Frame(side, name="buttons")
        buttons.grid(row=1, columnspan=2, pady=6)
        frame.add_button(buttons, "Take back", [], self.take_back)
        self.status = tkinter.Label(self.window, name="status", wraplength=2 * SIDE)
        self.status.grid(row=1, columnspan=2, pady=(0, 10))
        self.say(HINT)

    def add_tally(self, side: tkinter.Frame) -> None:
        """A table with a line for each class."""
        from tkinter import font, ttk

        style, line = ttk.Style(side), font.Font(side, "Helvetica 15").metrics("linespace") + 10
        style.configure("Treeview", font="Helvetica 15", rowheight=line)
        style.configure("Treeview.Heading", font="Helvetica 13")
        self.tally = ttk.Treeview(side, name="tally", columns=["count"], selectmode="none")
        self.tally.configure(height=ROWS, takefocus=False)
        self.tally.tag_configure("wanted", background=frame.CHOSEN)
        self.tally.heading("#0", text="class")
        self.tally.heading("count", text="drawings")
        self.tally.column("count", width=4 * line, anchor="center")
        self.tally.grid(row=0, column=0)
        self.tally.bind("<Button-1>", lambda event: self.choose(self.tally.identify_row(event.y)))
        self.names = {self.tally.insert("", "end", text=n): n for n in self.collection.counts}
        if len(self.names) > ROWS:
            bar = ttk.Scrollbar(side, command=self.tally.yview)
            bar.grid(row=0, column=1, sticky="ns")
            self.tally.configure(yscrollcommand=bar.set)

    def say(self, words: str) -> None:
        """Bring the request, the tally and the bottom line up to date."""
        self.pad.words.configure(text=f"Draw: {self.wanted}")
        self.status.configure(text=words)
        for line, name in self.names.items():
            tags = ["wanted"] * (name == self.wanted)
            self.tally.item(line, values=[self.collection.counts[name]], tags=tags)
            if tags:
                self.tally.see(line)

    def choose(self, line: str) -> None:
        """Make the drawing on the pad one of the class on this line of the tally."""
        if line:
            self.wanted, self.unwanted = self.names[line], []
            self.say(f"Enter saves it as {self.wanted}")

    def drawing(self) -> bytes | None:
        """The pad's page as a PNG file, unless training would find it blank."""
        png = self.pad.page.png()
        try:
            pages.writing(pictures.decode(png))
        except Refusal:
            return None
        return png

    def save(self) -> None:
        """Keep the drawing, and ask for the next. One that cannot be saved stays on the pad."""
        name, png = self.wanted, self.drawing()
        if not png:
            return self.say("Not saved: draw something larger first")
        try:
            self.saved.append((name, self.collection.add(name, png), self.pad.strokes))
        except OSError as error:
            return self.say(f"Not saved: {one_line(error)}")
        self.wanted = self.collection.fewest()
        self.pad.redraw([])
        return self.say(f"Saved as {name}. If that is wrong, press Take back")

    def take_back(self) -> None:
        """Move the last drawing that was saved out of its folder, and on to the pad again."""
        if not self.saved:
            return self.say("Nothing has been saved since this window opened")
        if self.pad.strokes not in ([], self.unwanted):
            return self.say("Save or clear the drawing on the pad first")
        name, path, strokes = self.saved[-1]
        try:
            self.collection.remove(name, path)
        except OSError as error:
            return self.say(f"Not taken back: {one_line(error)}")
        self.saved.pop()
        self.wanted, self.unwanted = name, strokes
        self.pad.redraw(list(strokes))
        return self.say(f"Taken out of {name}. Click its right class and save it, or clear it")

    def keep_the_last(self) -> None:
        """Save a drawing that was left on the pad, and say where."""
        if self.pad.strokes == self.unwanted != []:
            print(f"the drawing taken out of {self.wanted} was given no class, so it is deleted")
        elif self.pad.strokes and (png := self.drawing()):
            path = self.collection.rescue(self.wanted, png)
            print(f"the drawing of {self.wanted} that was left on the pad is saved as {path}")


def collect_drawings(collection: Collection) -> None:
    """Open the window. However it is closed, no drawing is lost."""
    collector = Collector(collection)
    collection.make_folders()
    with interrupts.guarded() as guard:
        try:
            frame.keep_open(collector.window)
        finally:
            guard.holding = True
            collector.keep_the_last()
