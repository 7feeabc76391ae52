"""Checks one file in a process of its own, so that no file can hang the course.

A browser has no processes. There the file is checked in this one, and the web page can stop it.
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


def in_browser() -> bool:
    """Is this Pyodide, the Python that runs in a web page?"""
    return sys.platform == "emscripten"


def check(name: str, path: Path, scratch: Path) -> Verdict:
    """The verdict on one file, as it is now."""
    if not in_browser():
        return check_apart(name, path, scratch)
    from exercises import checker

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
    from exercises import checker

    with checker.course_settings(Path(scratch)):
        checker.warm_up()
    watchdog.Watchdog.limit = float(seconds)
    watchdog.Watchdog.feed()
    print("\nverdict", json.dumps(checker.check(name, Path(path), Path(scratch))))


if __name__ == "__main__":
    main(*sys.argv[1:])
