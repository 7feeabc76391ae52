"""Time the trainer beside its peers, and every command as a whole process.

    python tools/benchmark.py trainers
    python tools/benchmark.py accuracy --seeds 1
    python tools/benchmark.py commands
    python tools/benchmark.py commands --large
    python tools/benchmark.py windows

micrograd and scikit-learn are timed if they are installed. Times are processor time.
"""

from __future__ import annotations

import platform
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from lessonkit.commands import flags, parser  # noqa: E402
from tools.timing import timed  # noqa: E402

PYTHON = f"{platform.python_implementation()} {platform.python_version()}"


def trainers(examples: int = 2000, rounds: int = 5) -> None:
    """Microseconds to learn from one example: each trainer's best epoch."""
    from tools import races

    print(f"{PYTHON}, {examples:,} examples, best of {rounds} epochs taken in turn")
    races.steps(examples, rounds)


def accuracy(seeds: int = 3) -> None:
    """Seconds to reach 98% on all of MNIST. This takes minutes on PyPy, and longer without it."""
    from tools import races

    print(f"{PYTHON}, digits.py train --examples all --squash relu, as a whole process")
    races.to_target(seeds)


def prepared(folder: Path, large: bool) -> list[str]:
    """The commands to time, once their files are made."""
    from tools import workloads

    return workloads.prepare(folder, large)


def commands(large: bool = False) -> None:
    """Seconds and peak memory for each command. Quick ones get the best of three runs."""
    with tempfile.TemporaryDirectory() as name:
        with ProcessPoolExecutor(1) as pool:  # a child's peak would include our own memory
            chosen = pool.submit(prepared, Path(name), large).result()
        print(PYTHON)
        for command in chosen:
            runs = [timed(command, Path(name))]
            while len(runs) < 3 and runs[0][0] < 2 and " cut " not in command:  # it cuts once
                runs.append(timed(command, Path(name)))
            print(f"  {command:58} {min(runs)[0]:7.2f} s {min(runs)[1]:5.0f} MB")


def windows() -> None:
    """Milliseconds for each widget to answer one event, from its JSON to the reply's JSON."""
    from tools import frames

    for name, frame in frames.frames().items():
        started = time.process_time()
        for _ in range(20):
            frame()
        print(f"  {name:36} {(time.process_time() - started) / 20 * 1000:5.1f} ms")


FLAGS = {
    "examples": flags.count("examples in an epoch", 10, 60_000),
    "rounds": flags.count("epochs for each trainer", 1, 100),
    "seeds": flags.count("runs of each trainer", 1, 100),
    "large": flags.switch("also time large inputs, which takes a few minutes"),
}
MODES: flags.Modes = {
    "trainers": trainers,
    "accuracy": accuracy,
    "commands": commands,
    "windows": windows,
}

if __name__ == "__main__":
    parser.run(__doc__, FLAGS, MODES)
