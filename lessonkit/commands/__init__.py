"""The command line. A lesson's flags, advice and pictures are in the file here that has its name.

Each of those files has FLAGS and MODES, and BARE if a mode runs when none is named.
"""

import importlib
import sys
from types import ModuleType

# Each lesson may import the ones before it.
LESSONS = ["raster", "neuron", "gate", "squash", "momo", "xor_train", "digits", "tidy", "conv"]
LESSONS += ["playground"]


def unload(lesson: str) -> dict[str, ModuleType]:
    """Take a lesson out of Python's memory, with all that may be built on it, and return those."""
    built = {*LESSONS[LESSONS.index(lesson) :], "lessonkit"}
    names = [name for name in sys.modules if name.partition(".")[0] in built]
    return {name: sys.modules.pop(name) for name in names}


def run(lesson: str) -> None:
    """Carry out the command line for the lesson that is running, which may be a pupil's copy.

    A notebook goes on afterwards, so it is left with the modules that it had before.
    """
    running = sys.modules["__main__"]
    words = sys.argv[1:] if hasattr(running, "__file__") else []  # a pasted cell has no flags
    before = unload(lesson)
    sys.modules[lesson] = running  # this is what the kit now imports
    try:
        commands = importlib.import_module(f"lessonkit.commands.{lesson}")
        parser = importlib.import_module("lessonkit.commands.parser")
        bare = getattr(commands, "BARE", "")
        parser.run(running.__doc__ or "", commands.FLAGS, commands.MODES, bare, words)
    finally:
        unload(lesson)
        sys.modules.update(before)
