"""Your own handwriting: have it read, draw it, or collect drawings to train a network on.

    python handwriting.py read lessonkit/samples
    python handwriting.py read my-seven.png --model mine.json
    python handwriting.py read lessonkit/samples/corner.png --no-tidy
    python handwriting.py draw
    python handwriting.py collect my-drawings --classes cat,fish,house

Give it one digit, or one drawing, to a picture.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

import tidy
from lessonkit import charts, pages, pictures
from lessonkit.charts import reading
from lessonkit.commands import flags, loading, parser
from lessonkit.disk import drawings
from lessonkit.text import advice, terminal
from lessonkit.text.messages import Refusal, plain, warn
from lessonkit.windows import pad
from squash import best
from tidy import Picture


def seen(page: Picture, mean_ink: float, tidied: bool = True) -> bytes:
    """A page as the network will see it, made as like its training pictures as can be."""
    ink = pages.writing(page, whole_page=not tidied)  # paper, shadows and specks are gone
    return tidy.inputs(ink, mean_ink, tidied)


def read(
    files: Sequence[Path],
    model: Path | None = None,
    no_tidy: bool = False,
    shot: Path | None = None,
) -> None:
    """Read each picture file, and show what the network saw."""
    saved = loading.model(model)
    paths, results = pictures.among(files), []
    for path in paths:
        try:
            with pictures.named(path):
                pixels = seen(pictures.read(path), saved.mean_ink, tidied=not no_tidy)
        except Refusal as refusal:  # one bad file does not stop the rest
            warn(str(refusal))
            continue
        chances = saved.net.read(pixels)
        print(f"{plain(path)}: {saved.classes[best(chances)]} ({max(chances):.0%})")
        print(terminal.reading(pixels, saved.classes, chances, most=3))
        results.append((path.name, pixels, chances))
    if shot and results:
        charts.write(reading.readings(results, saved.classes), shot)
    if len(results) < len(paths):
        sys.exit(2)


def draw(model: Path | None = None) -> None:
    """Draw with the mouse, and watch the network read it after every stroke."""
    saved = loading.model(model)

    def look(page: Picture, tidied: bool) -> tuple[bytes, list[float]]:
        pixels = seen(page, saved.mean_ink, tidied)
        return pixels, saved.net.read(pixels)

    pad.read_drawings(saved.classes, look)


def collect(folder: Path, classes: Sequence[str] = ()) -> None:
    """Collect examples: the pad asks for each class in turn, and saves what you draw."""
    collection = drawings.Collection(folder, classes)
    try:
        pad.collect_drawings(collection)
    finally:
        if any(collection.counts.values()):
            print(f"{folder} holds {collection.tally()}; to learn from them:")
            data = f"--data {advice.quoted(folder)}"
            print(f"  {advice.command('digits')} train {data} --jiggle --save shapes.json")


FLAGS = {
    **flags.DATA_AND_MODEL,
    "files": flags.bare(flags.path("pictures, or folders of them"), "+"),
    "no-tidy": flags.switch("leave the ink where it is on the page, at the size it is"),
    "folder": flags.bare(flags.path("where the drawings go", "FOLDER")),
    "classes": flags.Flag(flags.read_names, "what to ask for, if the folder is new", "A,B"),
}
MODES: flags.Modes = {"read": read, "draw": draw, "collect": collect}

if __name__ == "__main__":
    parser.run(__doc__, FLAGS, MODES)
