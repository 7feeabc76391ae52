"""Commands to suggest, spelt so that they can be pasted into the user's own shell."""

from __future__ import annotations

import os
import re
import shutil
import sys
from pathlib import Path


def program() -> str:
    """The name of the lesson that is running."""
    path = Path(sys.argv[0])
    return path.parent.name if path.stem == "__main__" else path.name


def python() -> str:
    """What to type for the Python that is running: python, python3, py, or a path."""
    path = Path(sys.executable)
    name = re.sub(r"w?\.exe$", "", path.name, flags=re.I)  # IDLE runs on pythonw.exe
    found = shutil.which(name)
    if found and Path(found).parent == path.parent:
        return name
    if sys.prefix != sys.base_prefix:  # a virtual environment that has not been activated
        near = Path(sys.prefix).parent == Path.cwd()
        return quoted((path.relative_to(Path.cwd()) if near else path).with_name(name))
    return "py" if sys.platform == "win32" and shutil.which("py") else name


def command(lesson: str) -> str:
    """How to run a lesson from the current folder, for advice that can be pasted."""
    script = Path(__file__).resolve().parents[2] / f"{lesson}.py"
    if script.parent == Path.cwd():
        return f"{python()} {script.name}"
    installed = script.parent.name in ("site-packages", "dist-packages")
    return f"{python()} -m {lesson}" if installed else f"{python()} {quoted(script)}"


def quoted(word: object) -> str:
    """A path or a name as it must be typed in a shell."""
    text = str(word)
    if re.fullmatch(r"[\w./:,-]+", text.replace(os.sep, "/")):
        return text
    if os.name == "nt":
        return f'"{text}"'
    return "'" + text.replace("'", "'\\''") + "'"
