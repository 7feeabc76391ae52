"""Commands to suggest, spelt so that they can be pasted into the user's own shell."""

from __future__ import annotations

import os
import re
import shutil
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

OWN = ".venv-lessons"  # a virtual environment, for a Python that refuses to install packages


def program() -> str:
    """The name of the lesson that is running."""
    path = Path(sys.argv[0])
    return path.parent.name if path.stem == "__main__" else path.name


def python() -> str:
    """What to type for the very Python that is running: its name if that finds it, or its path."""
    if sys.platform == "emscripten":  # the site has one Python, and no path for it
        return "python"
    path = Path(sys.executable)
    name = re.sub(r"w?\.exe$", "", path.name, flags=re.I)  # IDLE runs on pythonw.exe
    if found := shutil.which(name):
        # A link to this Python will do, unless either of the two is in a virtual environment.
        plain = sys.prefix == sys.base_prefix and not is_virtual(Path(found))
        if Path(found).parent == path.parent or (plain and Path(found).resolve() == path.resolve()):
            return name
    if Path.cwd() in list(path.parents)[1:3]:
        path = path.relative_to(Path.cwd())
    if (
        sys.platform == "win32"
        and " " in str(path)
        and sys.prefix == sys.base_prefix
        and shutil.which("py")
    ):
        return "py -{}.{}".format(*sys.version_info)  # PowerShell does not run a path in quotes
    return quoted(path.with_name(name))


def is_virtual(executable: Path) -> bool:
    """Is this the Python of a virtual environment?"""
    return (executable.parent.parent / "pyvenv.cfg").exists()


def install(package: str) -> str:
    """A command that gives a package to the user's Python."""
    managed = Path(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED").exists()  # see PEP 668
    if not managed or sys.prefix != sys.base_prefix:
        return f"{python()} -m pip install {package}"
    first = "" if find_spec("ensurepip") else "sudo apt install python3-venv && "  # Debian parts it
    make = f"{python()} -m venv {OWN} && {OWN}/bin/pip install {package}"
    return f"{first}{make} && echo From now on, run the lessons with {OWN}/bin/python"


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
