"""tidy.py's flags and picture."""

from __future__ import annotations

from pathlib import Path

import tidy
from lessonkit import charts, pages, pictures
from lessonkit.charts.pages import tidying
from lessonkit.commands import flags
from lessonkit.commands.flags import Modes
from lessonkit.disk import SAMPLES
from lessonkit.text import terminal


def show(file: Path | None = None, shot: Path | None = None) -> None:
    """Show a picture that is only made small, beside the same picture tidied."""
    file = file or SAMPLES / "corner.png"
    with pictures.named(file):
        page = pictures.read(file)
        before = tidy.inputs(pages.writing(page, whole_page=True), tidy.LEAST_INK, tidied=False)
        mark = pages.whole(page)
    after = tidy.inputs(mark.ink, tidy.LEAST_INK)
    print(terminal.side_by_side([f"{file.name}, made small", "tidied"], [before, after]))
    if shot:
        charts.write(tidying(page, mark.box, mark.ink, before), shot)


FLAGS = {
    "file": flags.positional(flags.path("a picture of your own"), "?"),
    "shot": flags.SHOT,
}
MODES: Modes = {"show": show}
BARE = "show"
