"""Your own handwriting: have it read, draw it, or make examples to train a network on.

    python handwriting.py read lessonkit/samples/number.png
    python handwriting.py read lessonkit/samples --shot read.png
    python handwriting.py read my-cat.png --model shapes.json
    python handwriting.py read lessonkit/samples/corner.png --no-tidy
    python handwriting.py cut lessonkit/samples/page.png --into our-class
    python handwriting.py draw
    python handwriting.py collect my-drawings --classes cat,fish,house

Photos of ruled or squared paper will do. docs/pages.md says how a page is read.
"""

from __future__ import annotations

import string
import sys
from collections.abc import Sequence
from pathlib import Path

import tidy
from lessonkit import charts, models, pages, pictures
from lessonkit.charts import pages as page_charts
from lessonkit.commands import flags, loading, parser, play
from lessonkit.disk import READER
from lessonkit.pages import cutting, labels, reading
from lessonkit.pictures.grids import turned
from lessonkit.text import advice, terminal
from lessonkit.text.messages import Refusal, natural, plain, warn
from tidy import Picture


def seen(page: Picture, mean_ink: float, tidied: bool = True) -> bytes:
    """All the writing on a page as the network will see it, made like its training pictures."""
    ink = pages.writing(page, whole_page=not tidied)  # paper, shadows and specks are gone
    return tidy.inputs(ink, mean_ink, tidied)


def read(
    files: Sequence[Path],
    model: Path | None = None,
    apart: bool = False,
    as_one: bool = False,
    no_tidy: bool = False,
    shot: Path | None = None,
) -> None:
    """Read each picture: a digit, a number, rows of numbers, or a drawing."""
    if apart and (as_one or no_tidy):
        raise Refusal(
            "--as-one and --no-tidy take the writing as one, and --apart does not; choose"
        )
    saved = loading.model(model)
    paths, failed = pictures.among(files), 0
    panels: list[page_charts.Panel] = []
    for path in paths:
        try:
            with pictures.named(path):
                page = pictures.read(path)
                found = reading.read(page, saved, apart if apart or as_one else None, not no_tidy)
        except Refusal as refusal:  # one bad file does not stop the rest
            warn(str(refusal))
            failed += 1
            continue
        print(f"{plain(path)}: {found}")
        if found.turns:
            print(f"it lay {'upside down' if found.turns == 2 else 'sideways'}, so it was turned")
            page = turned(page, found.turns)
        least = min(found.answers, key=lambda answer: answer.chance)
        if len(found.answers) > 1:
            print(f"the least sure of the {len(found.answers)}:")
        print(terminal.reading(least.inputs, saved.classes, least.chances, most=3))
        if shot and len(panels) < page_charts.MOST_PAGES:
            panels.append(page_charts.panel(path.name, page, found.answers, len(paths)))
    if shot and panels:
        charts.write(page_charts.readings(panels, saved.classes, len(paths) - failed), shot)
    if failed:
        sys.exit(2)


def cut(
    files: Sequence[Path],
    into: Path | None = None,
    across: Sequence[str] = (),
    down: Sequence[str] = (),
    no_check: bool = False,
    shot: Path = Path("labels.png"),
) -> None:
    """Cut pages into examples. Each row says 0 to 9, and a page is named after its writer."""
    if not into:
        raise Refusal("the pictures need a folder; add one, like --into our-class")
    if across and down:
        raise Refusal("--across and --down both give the classes; keep the one that fits the page")
    if len(across) == 1:
        raise Refusal(f"--across: {across[0]} is one class; put commas between them, like 0,1,2")
    classes = cutting.class_names(down or across or string.digits, "--down" if down else "--across")
    reader = models.load(READER) if loading.in_mnist(classes) and not no_check else None
    paths = sorted(pictures.among(files), key=lambda path: natural(path.stem.casefold()))
    if not (paths := [path for path in paths if not charts.is_ours(path)]):  # labels.png, say
        raise Refusal("those are pictures that these programs drew; name the photos of your pages")
    label, cuts, done, new = labels.down if down else labels.across, [], 0, 0
    for path in paths:
        try:
            with pictures.named(path):
                if into.resolve() in path.resolve().parents:
                    raise Refusal(f"it lies inside {into}; keep pages and examples in two folders")
                if earlier := cutting.cut_before(page := pictures.read(path), into):
                    print(plain(f"{path}: cut before; to cut it afresh, delete {earlier}"))
                    done += 1
                    continue
                home = cutting.home(path, into, paths)
                rows, faults = labels.any_way_up(label, page, classes, reader)
        except Refusal as refusal:
            warn(str(refusal))
            continue
        for fault in faults:
            warn(f"{path}: {fault}")
        cuts.append(cutting.Cut(home, cutting.fingerprint(page), rows))
        if count := cutting.save(cuts[-1]):
            print(plain(f"{path}: {count} new pictures in {home}"))
            new += 1
    if cuts:
        charts.write(page_charts.labels(cuts), shot)
    if new:
        print("check the labels there, and delete any picture that is wrong; then:")
        data = flags.data_flag(into)
        if loading.in_mnist(classes):
            print(f"  {advice.command('examine')} bias {data}")
            print(f"  {advice.command('digits')} train --model bundled {data} --save ours.json")
        else:
            print(f"  {advice.command('digits')} train {data} --jiggle --save shapes.json")
    if done + new < len(paths):
        sys.exit(2)


def read_into(word: str) -> Path:
    """A folder that can hold examples and nothing else."""
    if (folder := flags.read_path(word)).resolve() in (Path.cwd(), *Path.cwd().parents):
        raise Refusal("you are working in that folder; give the examples their own, like our-class")
    return folder


FLAGS = {
    **flags.DATA_AND_MODEL,
    "files": flags.bare(flags.path("pictures, or folders of them"), "+"),
    "apart": flags.switch("read each mark apart, as a model of digits does anyway"),
    "as-one": flags.switch("take all the writing as one, as a model of drawings does anyway"),
    "into": flags.Flag(read_into, "where the examples go, as FOLDER/page/class", "FOLDER"),
    "across": flags.Flag(flags.read_names, "the classes along each row, if not 0 to 9", "A,B"),
    "down": flags.Flag(flags.read_names, "one class for each row, from the top", "A,B"),
    "no-check": flags.switch("keep rows that look nothing like their digits, as in another script"),
    "no-tidy": flags.switch("leave the ink where it is on the page, at the size it is"),
    "writer": flags.Flag(str, "who is drawing; then they go in FOLDER/NAME/class", "NAME"),
    "folder": flags.bare(flags.path("where the drawings go", "FOLDER")),
    "classes": flags.Flag(flags.read_names, "what to ask for, if the folder is new", "A,B"),
}
MODES: flags.Modes = {"read": read, "cut": cut, "draw": play.draw, "collect": play.collect}

if __name__ == "__main__":
    parser.run(__doc__, FLAGS, MODES)
