"""Ends a process in which a learner's code has run too long, and finds the line it was on.

Another thread does the ending, so that it works on Windows, and no `except:` can get in its way.
A browser has no threads. There, each `while` loop in the learner's files watches the time itself.
"""

from __future__ import annotations

import ast
import contextlib
import dis
import faulthandler
import math
import os
import re
import sys
import threading
import traceback
from collections.abc import Iterator
from pathlib import Path
from time import monotonic
from types import FrameType

from exercises.verdicts import ENDLESS, Verdict, saying

SECONDS = 3.0  # for one try of one test. A loop that appends fills the memory if it has longer.
TRAINING_SECONDS = 60.0
GRACE = 2.0  # seconds that the watchdog's thread may wait for its turn to run
BROWSER_DEPTH = 400  # calls; enough for a recursion over every pixel of a digit
HEADING = "(most recent call first"  # of a stack, as faulthandler prints one


def in_browser() -> bool:
    """Is this Pyodide, the Python that runs in a web page?"""
    return sys.platform == "emscripten"


def place(frame: FrameType) -> str:
    """A frame's place, in faulthandler's words. A loop's jump has no line, so take the last one."""
    code = frame.f_code
    begun = [line for at, line in dis.findlinestarts(code) if line and at <= frame.f_lasti]
    return f'"{code.co_filename}", line {begun[-1] if begun else 1} in {code.co_name}\n'


def stack(frame: FrameType) -> str:
    """The calls that led to a frame, as faulthandler prints them."""
    return f"{HEADING})\n" + "".join(place(one) for one, _ in traceback.walk_stack(frame))


def end(thread: int) -> None:
    """Print where a thread has got to, and end the process."""
    os.write(1, stack(sys._current_frames()[thread]).encode(errors="replace"))
    os._exit(1)


class Overdue(BaseException):
    """Ends a `while` loop in a browser. Its message is the stack."""


@contextlib.contextmanager
def shallow() -> Iterator[None]:
    """Ends a recursion early in a browser, whose own stack would overflow before Python's does."""
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(BROWSER_DEPTH if in_browser() else usual)
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)


def in_time() -> bool:
    """True, unless the time is up."""
    if Watchdog.deadline < math.inf and monotonic() > Watchdog.deadline:
        raise Overdue(stack(sys._getframe(1)))
    return True


def timed(tree: ast.Module) -> ast.Module:
    """The same code, but each `while x:` has become `while __in_time__() and x:`."""
    for loop in [node for node in ast.walk(tree) if isinstance(node, ast.While)]:
        asking = ast.Call(ast.Name("__in_time__", ast.Load()), [], [])
        loop.test = ast.BoolOp(ast.And(), [asking, loop.test])
    return ast.fix_missing_locations(tree)


class Watchdog:
    """It sleeps until it is given a limit, and from then on must be fed within that limit."""

    limit = 0.0
    fed = 0.0
    timer: threading.Timer | None = None
    deadline = math.inf  # used in a browser, in place of the timer

    @classmethod
    def allow(cls, seconds: float) -> None:
        """Unless fed in this time, print where the code has got to, and end the process."""
        if not cls.limit:
            return
        if in_browser():  # a phone may be slow, so training has no limit there
            cls.deadline = monotonic() + seconds if seconds < TRAINING_SECONDS else math.inf
            return
        if cls.timer:
            cls.timer.cancel()
        cls.timer = threading.Timer(seconds, end, [threading.get_ident()])
        cls.timer.daemon = True
        cls.timer.start()
        # One endless operation, such as 9 ** 9 ** 9, gives no other thread a turn. faulthandler
        # needs none, but is only safe then: it may crash on a stack that changes as it reads.
        faulthandler.dump_traceback_later(seconds + GRACE, file=1, exit=True)

    @classmethod
    def feed(cls) -> None:
        """Start the time again. That is slow enough not to be done on every try."""
        if monotonic() - cls.fed > cls.limit / 10:
            cls.fed = monotonic()
            cls.allow(cls.limit)


def loop_at(path: Path, line: int) -> int:
    """The line of the innermost `while` round this line, or 0 if there is none."""
    loops = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.While)]
    return max((n.lineno for n in loops if n.lineno <= line <= (n.end_lineno or 0)), default=0)


def stopped(printed: str, path: Path) -> Verdict:
    """The verdict on a file whose process was ended, from what it printed as it went."""
    frames = re.findall(r'(ex\d\d_\w+\.py)", line (\d+)', printed)
    places = [(path.with_name(file), int(line)) for file, line in frames]
    places = [(file, line) for file, line in places if file.exists()]
    loops = [(file, loop) for file, line in places if (loop := loop_at(file, line))]
    where = "Do you use a .filter() that lets very few values through?"
    for file, line in (loops + places)[:1]:
        text = file.read_bytes().splitlines()[line - 1].decode(errors="replace").strip()
        where = f"It was at line {line} of {file.name}: {text}"
    advice = "That loop never ends. Does anything inside it change what it tests?" if loops else ""
    training = 'finales.py"' in printed
    if training:
        advice = "Check that each loop ends. Then try fewer epochs, or fewer hidden neurons."
    seconds = TRAINING_SECONDS if training else SECONDS
    return saying(ENDLESS, f"It was stopped after {seconds:g} seconds.", where, advice)
