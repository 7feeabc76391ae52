"""Checks one file in a process of its own, so that no file can hang the course.

A browser has no processes. There the file is checked in this one.
"""

from __future__ import annotations

import json
import signal
import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)

from exercises import watchdog
from exercises.verdicts import CRASHED, Verdict


def check(name: str, path: Path, scratch: Path) -> Verdict:
    """The verdict on one file, as it is now."""
    if not watchdog.in_browser():
        return check_apart(name, path, scratch)
    try:
        return check_here(name, path, scratch, watchdog.SECONDS)
    except watchdog.Overdue as stack:
        return watchdog.stopped(str(stack), path)
    finally:
        watchdog.Watchdog.limit = 0


def check_here(name: str, path: Path, scratch: Path, seconds: float) -> Verdict:
    """The checker's verdict, with the watchdog awake."""
    from exercises import checker

    with checker.course_settings(scratch):
        checker.warm_up()
    watchdog.Watchdog.limit = seconds
    watchdog.Watchdog.allow(seconds)
    return checker.check(name, path, scratch)


def check_apart(name: str, path: Path, scratch: Path) -> Verdict:
    """The checker's verdict, or the watchdog's."""
    words = [sys.executable, __file__, name, str(path), str(scratch), str(watchdog.SECONDS)]
    ran = subprocess.run(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    printed = ran.stdout.decode(errors="replace")
    if "\nverdict " in printed:
        return Verdict(*json.loads(printed.split("\nverdict ", 1)[1]))
    if watchdog.HEADING in printed:
        return watchdog.stopped(printed, path)
    return Verdict(CRASHED, f"Python itself stopped, with status {ran.returncode}.")


def main(name: str, path: str, scratch: str, seconds: str) -> None:
    """Print the verdict on one file."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the course itself answers Ctrl-C
    verdict = check_here(name, Path(path), Path(scratch), float(seconds))
    print("\nverdict", json.dumps(verdict))


if __name__ == "__main__":
    main(*sys.argv[1:])
