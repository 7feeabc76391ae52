"""Runs one command line as a terminal would, inside the Python that is already running."""

from __future__ import annotations

import contextlib
import importlib
import os
import re
import runpy
import shlex
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

from web.screen import NoKeyboard, Screen, Stream

PHONE_KEYBOARD = str.maketrans("“”‘’\N{NO-BREAK SPACE}", "\"\"'' ")
EXAMPLE = "python digits.py train"


def words_in(line: str) -> list[str]:
    """The words of a command line, without the word for Python.

    >>> words_in("$ Python3 squash.py curve --sums “-inf, inf”  # the ends")
    ['squash.py', 'curve', '--sums', '-inf, inf']
    """
    line = re.sub(r"^\s*\$? *(py(thon[\d.]*|py3?)?(\s|$))?", "", line, flags=re.I)
    try:
        return shlex.split(line.translate(PHONE_KEYBOARD), comments=True)
    except ValueError:
        sys.exit("A quotation mark is not closed. Add the second one.")


def start(words: list[str], root: Path) -> None:
    """Run the file or the module that the first words name."""
    if words[:1] == ["-m"] and len(words) > 1:
        if not ((root / f"{words[1]}.py").is_file() or (root / words[1] / "__main__.py").is_file()):
            sys.exit(f"This site has no module {words[1]}, and nothing can be installed here.")
        sys.argv = words[1:]
        runpy.run_module(words[1], run_name="__main__", alter_sys=True)
    elif not words or not words[0].endswith(".py"):
        sys.exit(f"A command names a Python file, like this: {EXAMPLE}")
    elif not (script := root / words[0]).is_file():
        lessons = ", ".join(sorted(path.name for path in root.glob("*.py")))
        sys.exit(f"There is no file {words[0]}. These files are here: {lessons}")
    else:
        sys.argv = words
        sys.path.insert(0, str(script.parent))
        runpy.run_path(str(script), run_name="__main__")


def modules_of(root: Path) -> list[str]:
    """The loaded modules that a file in the folder could give."""
    names = {path.stem for path in root.glob("*.py")} | {"lessonkit", "exercises"}
    return [
        name
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] in names
        or str(getattr(module, "__dict__", {}).get("__file__")).startswith(f"{root}{os.sep}")
    ]


@contextlib.contextmanager
def fresh_python(root: Path, screen: Screen) -> Iterator[None]:
    """Make it as if Python had just started in the folder, so that every edit counts."""
    before = sys.argv, sys.path[:], sys.stdin, sys.stdout, sys.stderr, os.getcwd()
    loaded = {name: sys.modules.pop(name) for name in modules_of(root)}
    sys.stdin, sys.stdout = NoKeyboard(), Stream(screen, "text")
    sys.stderr = Stream(screen, "warning")
    sys.path.insert(0, str(root))
    os.chdir(root)
    importlib.invalidate_caches()
    try:
        yield
    finally:
        for name in modules_of(root):
            del sys.modules[name]
        sys.modules.update(loaded)
        sys.argv, sys.path[:], sys.stdin, sys.stdout, sys.stderr, folder = before
        os.chdir(folder)


class Command:
    """One run of a command line. If it shows a widget, it lasts until that is closed."""

    def __init__(self, root: Path, screen: Screen) -> None:
        self.root, self.screen, self.status = root, screen, 0
        self.words: list[str] = []
        self.ending = contextlib.ExitStack()
        self.ending.enter_context(fresh_python(root, screen))

    @contextlib.contextmanager
    def reported(self) -> Iterator[None]:
        """Print an error as Python would, without the lines that belong to the site."""
        try:
            yield
        except SystemExit as stop:
            self.status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
            if not isinstance(stop.code, (int, type(None))):
                self.screen.write("warning", f"{stop.code}\n")
        except (Exception, KeyboardInterrupt) as error:
            self.status = 1
            report = traceback.TracebackException.from_exception(error)
            report.stack[:] = [f for f in report.stack if f.filename.startswith(str(self.root))]
            text = "".join(report.format()).replace(f"{self.root}{os.sep}", "")
            self.screen.write("warning", text)
        finally:
            self.screen.send()

    def run(self, line: str) -> None:
        """Carry out the command line."""
        with self.reported():
            self.words = words_in(line)
            start(self.words, self.root)

    def answer(self, event: str) -> str | None:
        """The widget's reply to an event, or None if it has failed or been closed."""
        with self.reported():
            return str(self.screen.widget.answer(event)) if self.screen.widget else None
        return None

    def files_used(self) -> list[str]:
        """The names of the lessons that the command has run or imported."""
        imported = [f"{name}.py" for name in modules_of(self.root)]
        return list(dict.fromkeys([*self.words[:1], *imported]))

    def files_named(self) -> list[str]:
        """The Python files that the output has named, apart from those in commands to type."""
        text = re.sub(r"python \S+|^\S+\.py:", "", self.screen.printed, flags=re.M)
        found = re.findall(r"(?<![\w./-])[\w./-]+\.py\b", text.replace(f"{self.root}{os.sep}", ""))
        names = [name for name in dict.fromkeys(found) if not name.startswith(("lessonkit", "/"))]
        return [name for name in names if os.path.isfile(self.root / name)]

    def close(self) -> None:
        """End the widget, if there is one, and then the command."""
        widget, self.screen.widget = self.screen.widget, None
        with self.ending, self.reported():
            if widget:
                widget.close()
