"""Your own handwriting: have a network read it, or make it into examples for training.

    python handwriting.py read lessonkit/samples/number.png
    python handwriting.py read lessonkit/samples --shot read.png
    python handwriting.py read my-cat.png --model shapes.json
    python handwriting.py read lessonkit/samples/corner.png --no-tidy
    python handwriting.py cut lessonkit/samples/page.png --into our-class
    python handwriting.py draw
    python handwriting.py collect my-drawings --classes cat,fish,house

The paper may be plain, ruled or squared. docs/pages.md says how a page is read.
"""

from __future__ import annotations

import glob
import string
import sys
from collections.abc import Sequence
from pathlib import Path

import tidy
from lessonkit import charts, pages, pictures
from lessonkit.charts import pages as page_charts
from lessonkit.commands import flags, loading, parser, play
from lessonkit.datasets.folders import split_named
from lessonkit.disk.drawings import folders_in
from lessonkit.disk.files import unused
from lessonkit.pages import cutting, reading
from lessonkit.pictures.grids import turned
from lessonkit.text import advice, terminal
from lessonkit.text.messages import Refusal, natural, plain, warn
from raster import Rect
from tidy import Picture

WAYS = {1: "sideways", 2: "upside down", 3: "sideways"}  # by the quarter turns that mend them


def seen(page: Picture, mean_ink: float, tidied: bool = True) -> bytes:
    """All the writing on a page as the network will see it: 14 by 14, like its examples."""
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
        raise Refusal("--apart cannot be used with --as-one or --no-tidy; choose one of them")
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
        report(path, found, saved.classes)
        if shot and len(panels) < page_charts.MOST_PAGES:
            panels.append(
                page_charts.panel(path.name, turned(page, found.turns), found, len(paths))
            )
    if shot and panels:
        charts.write(page_charts.readings(panels, saved.classes, len(paths) - failed), shot)
    if failed:
        sys.exit(2)


def report(path: Path, found: reading.Reading, classes: Sequence[str]) -> None:
    """Print what a page says, what was not read, and the mark that the network is least sure of."""
    print(f"{plain(path)}: {found}")
    if found.turns:
        print(f"The page was {WAYS[found.turns]}, so it was turned.")
    if other := found.better:
        print(f"The page may be {WAYS[other.turns]}. If it is turned, it reads as {other}.")
    if found.left_out:
        print(left_out(found.left_out))
        print("To see where, add --shot and a name for the picture. Look for the purple boxes.")
    least = min(found.guesses, key=lambda one: one.chance)
    if len(found.guesses) > 1:
        print(f"Of these {len(found.guesses)} marks, the network is least sure of this one:")
    print(terminal.reading(least.inputs, classes, least.chances, most=3))


def left_out(boxes: Sequence[Rect]) -> str:
    """A sentence that counts the writing that was not read."""
    some = "1 mark was" if len(boxes) == 1 else f"{len(boxes)} marks were"
    return f"{some} left out. A mark is left out if it is unlike the rest of the writing."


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
    flag = "--down" if down else "--across"
    classes = cutting.class_folders(down or across or string.digits, flag)
    reader = None if no_check else reading.reader_for(classes)
    paths = sorted(pictures.among(files), key=lambda path: natural(path.stem.casefold()))
    if not (paths := [path for path in paths if not charts.is_ours(path)]):  # labels.png, say
        raise Refusal("those are pictures that these programs drew; name the photos of your pages")
    cuts, done, new = [], 0, 0
    for path in paths:
        try:
            with pictures.named(path):
                if into.resolve() in path.resolve().parents:
                    raise Refusal(f"it lies inside {into}; keep pages and examples in two folders")
                if earlier := cutting.cut_before(page := pictures.read(path), into):
                    print(plain(f"{path}: this was cut before; to cut it again, delete {earlier}"))
                    done += 1
                    continue
                home = cutting.home(path, into, paths)
                found, faults = cutting.cut(page, classes, bool(down), reader)
        except Refusal as refusal:
            warn(str(refusal))
            continue
        for fault in faults:
            warn(f"{path}: {fault}")
        cuts.append((home.name, found))
        new += keep(path, found, home, cutting.fingerprint(page))
    if cuts:
        charts.write(page_charts.labels(cuts), shot)
    if new:
        suggest(into, bool(reader), is_for_testing(into, files, classes))
    if done + new < len(paths):
        sys.exit(2)


def keep(path: Path, found: reading.Reading, home: Path, fingerprint: str) -> bool:
    """Save a page's pictures, and name those that may be wrong. Was there something to save?"""
    if not (marks := cutting.named(found, home, fingerprint)):
        return False
    cutting.save(marks)
    print(plain(f"{path}: {len(marks)} new pictures in {home}"))
    if found.turns:
        print(f"The page was {WAYS[found.turns]}, so it was turned.")
    if found.left_out:
        print(left_out(found.left_out))
    for file, one in marks.items():
        if one.is_disputed:
            print(plain(f"Check {file}: its label is {one.label}, but it looks like {one.name}."))
    return True


def is_for_testing(into: Path, named: Sequence[Path], classes: Sequence[str]) -> bool:
    """Might these pages be kept for a test? A folder's name says so, or they are a second set."""
    near = into.parts[-1:] if into.is_absolute() else into.parts
    folders = [*near, *(path.name for path in named if path.is_dir())]
    if uses := set(map(split_named, folders)) - {""}:
        return uses != {"train"}
    others = [path for name, path in folders_in(into.parent).items() if not split_named(name)]
    pattern = f"*/{glob.escape(classes[0])}/*-row*.png"
    return any(any(path.glob(pattern)) for path in others if path.name != into.name)


def suggest(into: Path, like_mnist: bool, for_testing: bool) -> None:
    """Print the commands that could come next. None replaces a file, or trains on a test set."""
    data, digits = flags.data_flag(into), advice.command("digits")
    print("Check the labels in that picture, and delete any file that is wrong.")
    if like_mnist:
        print(f"To see how well these digits are read:\n  {advice.command('examine')} bias {data}")
    if for_testing:
        print("If you kept these pages for a test, do not train on them.")
        print(f"To score a model on them, add --model and its file to:\n  {digits} test {data}")
    else:
        start, name = (
            ("--model bundled", "ours.json") if like_mnist else ("--jiggle", "shapes.json")
        )
        print(f"To train on them:\n  {digits} train {start} {data} --save {unused(Path(name))}")


def read_into(word: str) -> Path:
    """A folder that can hold examples and nothing else."""
    if (folder := flags.read_path(word)).resolve() in (Path.cwd(), *Path.cwd().parents):
        raise Refusal("you are working in that folder; give the examples their own, like our-class")
    return folder


FLAGS = {
    **flags.DATA_AND_MODEL,
    "files": flags.positional(flags.path("pictures, or folders of them"), "+"),
    "apart": flags.switch("read each mark by itself; this is the default for digits"),
    "as-one": flags.switch("read all the writing as one picture; this is the default for drawings"),
    "into": flags.Flag(read_into, "where the examples go, as FOLDER/page/class", "FOLDER"),
    "across": flags.Flag(flags.read_names, "the classes along each row, if not 0 to 9", "A,B"),
    "down": flags.Flag(flags.read_names, "one class for each row, from the top", "A,B"),
    "no-check": flags.switch(
        "do not ask the bundled reader to check the rows; use it for other scripts"
    ),
    "no-tidy": flags.switch("do not crop, scale or centre the ink"),
    "writer": flags.Flag(str, "who is drawing; the drawings then go in FOLDER/NAME/class", "NAME"),
    "folder": flags.positional(flags.path("where the drawings go", "FOLDER")),
    "classes": flags.Flag(flags.read_names, "the classes to ask for, if the folder is new", "A,B"),
}
MODES: flags.Modes = {"read": read, "cut": cut, "draw": play.draw, "collect": play.collect}

if __name__ == "__main__":
    parser.run(__doc__, FLAGS, MODES)
