"""The command line. A lesson's flags, advice and pictures are in the file here that has its name.

Each of those files has FLAGS and MODES, and BARE if a mode runs when none is named.
"""

import importlib
import sys


def is_built_on(module: str, lesson: str) -> bool:
    """Might this module, which is already loaded, have taken things from the lesson?"""
    return module.partition(".")[0] in (lesson, "lessonkit")


def run(lesson: str) -> None:
    """Carry out the command line for the lesson that is running, which may be a pupil's copy."""
    if lesson in sys.modules:  # a notebook is running it again, perhaps after an edit
        for module in [name for name in sys.modules if is_built_on(name, lesson)]:
            del sys.modules[module]
    sys.modules[lesson] = running = sys.modules["__main__"]  # this is what the kit now imports
    commands = importlib.import_module(f"lessonkit.commands.{lesson}")
    parser = importlib.import_module("lessonkit.commands.parser")
    bare = getattr(commands, "BARE", "")
    parser.run(running.__doc__ or "", commands.FLAGS, commands.MODES, bare)
