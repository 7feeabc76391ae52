"""The commands that the benchmark times, and the files that it makes for them."""

from __future__ import annotations

import importlib.util
import os
import random
import shutil
from pathlib import Path

import tidy
from lessonkit import datasets
from lessonkit.charts.canvas import Canvas
from lessonkit.disk import SAMPLES, files

SMALL = [
    "neuron.py",
    "gate.py",
    "gate.py table --shot out.png",
    "gate.py collapse",
    *(f"squash.py {mode}" for mode in ("hand", "curve", "plot", "bearing", "gate", "pick", "cost")),
    "momo.py",
    "momo.py --shot out.png",
    "xor_train.py",
    "xor_train.py --shot out.png",
    "tidy.py",
    "digits.py train --save mine.json",
    "digits.py train --squash relu",
    "digits.py train --jiggle",
    "digits.py test --model mine.json",
    "digits.py test",
    "digits.py show 4",
    "digits.py check",
    "digits.py trace --shot out.png",
    "digits.py train --layers 40,20 --squash relu",
    "conv.py train",
    "conv.py show 4 --shot out.png",
    "conv.py check",
    "playground.py train",
    "playground.py train --shot out.png",
    *(f"examine.py {mode}" for mode in ("overfit", "stencils", "mistakes", "neighbors", "data")),
    "handwriting.py read seven.png",
    "handwriting.py read screenshot.png",
    "handwriting.py read page.png",
    "handwriting.py cut class --into our-class",
    "examine.py bias --data our-class",
    "digits.py train --model mine.json --data our-class",
    "digits.py train --data folders",
    "exercises list",
]
LARGE = [
    "squash.py cost --sizes 2000,2000,2000",
    "momo.py --rate 0.00001 --steps 100000 --shot out.png",
    "xor_train.py --rounds 100000 --shot out.png",
    "digits.py train --examples 6000 --epochs 3",
    "digits.py train --examples all --epochs 3",
    "digits.py train --examples 6000 --epochs 3 --hidden 320",
    "digits.py train --data big.csv",
    "examine.py neighbors --examples 20000",
    "handwriting.py read folders",
    "digits.py train --model bundled --data our-class",
    "playground.py train --data table.csv --save table.json",
    "playground.py predict --model table.json --data table.csv",
]
SEVEN = [(1700, 900), (2400, 900), (1900, 2100)]  # on a photo of 4,000 by 3,000


def prepare(folder: Path, large: bool) -> list[str]:
    """Make the input files in a folder, and return the commands that can run there."""
    shutil.copytree(SAMPLES, folder, dirs_exist_ok=True)
    screen = Canvas(1920, 1080)
    screen.stroke((800, 300), (1100, 300), 0, 2)
    screen.stroke((1100, 300), (900, 800), 0, 2)
    files.write_whole(folder / "screenshot.png", screen.png())
    examples = datasets.for_training(count=60_000 if large else 200, tests=0).training
    for k, one in enumerate(examples[:200]):
        page = Canvas(336, 336)
        page.digit(0, 0, one.inputs, 24)
        files.write_whole(folder / "folders" / str(one.label) / f"{k}.png", page.png())
    commands = SMALL + LARGE if large else list(SMALL)
    if large:
        with (folder / "big.csv").open("w") as table:  # as large as MNIST is in CSV
            for one in examples:
                rows = [
                    ",".join(f"{ink},{ink}" for ink in row)
                    for row in tidy.rows_of(bytes(one.inputs))
                ]
                print(one.label, *(f"{row},{row}" for row in rows), sep=",", file=table)
        with (folder / "table.csv").open("w") as table:  # how much ink each row of a digit has
            print(*(f"row {y}" for y in range(tidy.SIDE)), "label", sep=",", file=table)
            for one in examples[:20_000]:
                print(*map(sum, tidy.rows_of(bytes(one.inputs))), one.label, sep=",", file=table)
    if importlib.util.find_spec("PIL"):
        for name, side in (("photo.jpg", 1), ("hundred.jpg", 10)):
            photograph(folder / name, side)
            commands.append(f"handwriting.py read {name}")
    if large and (data := os.environ.get("NEURONS_DATA")):
        for name in ("mnist", "devanagari-digits.zip"):
            (folder / name).symlink_to(Path(data, name).resolve())
            commands.append(f"digits.py train --data {name}")
    return commands


def photograph(path: Path, side: int) -> None:
    """A grainy 12-megapixel photo of 7s in blue pen, this many across and as many down."""
    from PIL import Image, ImageDraw

    grain = (
        random.Random(1).randbytes(4000 * 3000).translate(bytes(190 + v // 16 for v in range(256)))
    )
    photo = Image.frombytes("L", (4000, 3000), grain).convert("RGB")
    for k in range(side * side):
        left, top = 4000 * (k % side), 3000 * (k // side)
        seven = [((left + x) / side, (top + y) / side) for x, y in SEVEN]
        ImageDraw.Draw(photo).line(seven, (30, 40, 130), 14 if side == 1 else 7)
    photo.save(path, quality=90)
