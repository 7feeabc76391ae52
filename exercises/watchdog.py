"""Ends a process in which a learner's code has run too long, and finds the line it was on.

faulthandler does the ending, so that it works on Windows, and no `except:` can get in its way.
"""

from __future__ import annotations

import ast
import faulthandler
import re
from pathlib import Path
from time import monotonic

from exercises.verdicts import ENDLESS, Verdict, saying

SECONDS = 3.0  # for one try of one test. A loop that appends fills the memory if it has longer.
TRAINING_SECONDS = 60.0


class Watchdog:
    """It sleeps until it is given a limit, and from then on must be fed within that limit."""

    limit = 0.0
    fed = 0.0

    @classmethod
    def allow(cls, seconds: float) -> None:
        """Unless fed in this time, print where the code has got to, and end the process."""
        if cls.limit:
            faulthandler.dump_traceback_later(seconds, file=1, exit=True)

    @classmethod
    def feed(cls) -> None:
        """Start the time again. That is slow enough not to be done on every try."""
        if monotonic() - cls.fed > cls.limit / 10:
            cls.fed = monotonic()
            cls.allow(cls.limit)


def loop_at(path: Path, line: int) -> int:
    """The line of the innermost `while` round this line, or 0 if there is none."""
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    for node in nodes:  # PyPy tells only the line on which the function or the file begins
        if isinstance(node, (ast.Module, ast.FunctionDef)) and getattr(node, "lineno", 1) == line:
            return next((n.lineno for n in ast.walk(node) if isinstance(n, ast.While)), 0)
    loops = [node for node in nodes if isinstance(node, ast.While)]
    return max((n.lineno for n in loops if n.lineno <= line <= (n.end_lineno or 0)), default=0)


def stopped(printed: str, path: Path) -> Verdict:
    """The verdict on a file whose process was ended, from what it printed as it went."""
    frames = re.findall(r'(ex\d\d_\w+\.py)", line (\d+)', printed)
    places = [(path.with_name(file), int(line)) for file, line in frames]
    places = [(file, line) for file, line in places if file.exists()]
    loops = [(file, loop) for file, line in places if (loop := loop_at(file, line))]
    where = "Is there a .filter() that lets hardly any value through?"
    for file, line in (loops + places)[:1]:
        text = file.read_bytes().splitlines()[line - 1].decode(errors="replace").strip()
        where = f"It was at line {line} of {file.name}: {text}"
    advice = "Does something in that loop change, so that it comes to an end?" if loops else ""
    if " in train\n" in printed.replace("\r", ""):
        advice = f"{advice} Try fewer epochs, or fewer hidden neurons.".strip()
    seconds = TRAINING_SECONDS if " in trained" in printed else SECONDS
    return saying(ENDLESS, f"It was stopped after {seconds:g} seconds.", where, advice)
