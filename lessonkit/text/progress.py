"""Time: a stopwatch, and a progress bar that shows on standard error, only on a terminal."""

from __future__ import annotations

import contextlib
import io
import shutil
import sys
from collections.abc import Collection, Iterator
from time import monotonic, perf_counter
from typing import TypeVar

Item = TypeVar("Item")
QUIET_SECONDS = 0.3  # a job this short shows no bar, and a bar is redrawn no more often
LINE_SECONDS = 5  # between bars, where each must have a line of its own


class Bar:
    """Counts work as it is done. Use it in a `with`, so that it wipes itself away."""

    on_screen = 0  # characters of the terminal's last line that some bar has written

    def __init__(self, label: str, total: int) -> None:
        self.label, self.total, self.done = label, total, 0
        self.visible = sys.stderr.isatty()
        # IDLE says that it is a terminal, but it cannot go back over a line.
        self.redraws = isinstance(sys.stderr, io.TextIOWrapper)
        self.pause = QUIET_SECONDS if self.redraws else LINE_SECONDS
        self.started = self.drawn = monotonic()

    def __enter__(self) -> Bar:
        return self

    def __exit__(self, *error: object) -> None:
        wipe()

    def advance(self, amount: int = 1) -> None:
        """Note that some more of the work is done."""
        self.done += amount
        if self.visible and (now := monotonic()) - self.drawn > self.pause:
            self.drawn = now
            share = min(max(self.done, 1) / max(self.total, 1), 1.0)
            left = clock((now - self.started) * (1 - share) / share)
            line = f"{self.label} [{'#' * int(24 * share):.<24}] {share:4.0%}, {left} left"
            if not self.redraws:
                print(line, file=sys.stderr)
                return
            line = line[: shutil.get_terminal_size().columns - 1].ljust(Bar.on_screen)
            Bar.on_screen = len(line)
            print("\r" + line, end="", file=sys.stderr, flush=True)


class Stopwatch:
    """Notes how long each `with` takes."""

    def __init__(self) -> None:
        self.seconds: list[float] = []

    def __enter__(self) -> None:
        self.seconds.append(-perf_counter())

    def __exit__(self, *error: object) -> None:
        self.seconds[-1] += perf_counter()


def wipe() -> None:
    """Take the bar off the screen, so that a result can be printed in its place."""
    if Bar.on_screen:
        blank = " " * (Bar.on_screen + 2)  # and the ^C that a terminal may have echoed
        Bar.on_screen = 0
        with contextlib.suppress(OSError):  # the terminal may have been closed
            print(f"\r{blank}\r", end="", file=sys.stderr, flush=True)


def watched(items: Collection[Item], label: str) -> Iterator[Item]:
    """The items one by one, with a bar if going through them turns out to be slow."""
    with Bar(label, len(items)) as bar:
        for item in items:
            yield item
            bar.advance()


def clock(seconds: float) -> str:
    """Minutes and seconds.

    >>> clock(125.2)
    '2:05'
    """
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"
