"""Rebuild the bundled digits from MNIST's four original IDX files.

    python tools/bundle_digits.py FOLDER

The bundled reader was trained on these, so rebuild it too if tidy.py has changed.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import tidy
from lessonkit.commands import flags, parser
from lessonkit.datasets import idx, sources
from lessonkit.datasets.items import Remarks, flat
from lessonkit.disk import DATA, files
from lessonkit.text import progress
from lessonkit.text.messages import Refusal

NAMES = {"train": "train", "test": "t10k"}


def bundle(folder: Path, out: Path = DATA) -> None:
    """Tidy every digit, and write them in their original order."""
    items = flat(sources.read([folder], "", Remarks()))
    if {item.split for item in items} != set(NAMES):
        raise Refusal(f"{folder} does not hold both parts of MNIST; give it all four files")
    for role, name in NAMES.items():
        part = [item for item in items if item.split == role]
        count = len(part)
        pixels = b"".join(tidy.tidy(one.read(one.at)[1]) for one in progress.watched(part, role))
        images = idx.encoded([count, tidy.SIDE, tidy.SIDE], pixels)
        labels = idx.encoded([count], bytes(int(item.label) for item in part))
        files.write_whole(out / f"{name}-images-idx3-ubyte.gz", images)
        files.write_whole(out / f"{name}-labels-idx1-ubyte.gz", labels)
        print(f"{role}: {count:,} digits in {len(images) + len(labels):,} bytes")


FLAGS = {
    "folder": flags.positional(flags.path("where the originals are", "FOLDER")),
    "out": flags.path("write here, not into lessonkit/data", "FOLDER"),
}

if __name__ == "__main__":
    parser.run(__doc__, FLAGS, {"bundle": bundle}, bare="bundle")
