"""One command, timed as a whole process."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from lessonkit.text.messages import Refusal

ROOT = Path(__file__).resolve().parent.parent


class Timing(NamedTuple):
    """What a command took, and the last line that it printed."""

    seconds: float
    megabytes: float
    result: str


def timed(command: str, folder: Path = ROOT) -> Timing:
    """Processor seconds and peak memory. Windows gives seconds by the clock, and no memory."""
    script, *words = command.split()
    started = time.perf_counter()
    call = [sys.executable, str(ROOT / script), *words]
    with subprocess.Popen(call, cwd=folder, stdout=subprocess.PIPE, text=True) as child:
        printed = "".join(child.stdout or [])
        if sys.platform == "win32":
            status, seconds, peak = child.wait(), time.perf_counter() - started, float("nan")
        else:
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode, seconds = status, usage.ru_utime + usage.ru_stime
            peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    if status:
        raise Refusal(f"{command} failed; run it by itself to see why")
    return Timing(seconds, peak, printed.splitlines()[-1])
