"""The command line: each mode of a lesson is a function, and its parameters are its flags."""

from __future__ import annotations

import argparse
import contextlib
import difflib
import inspect
import io
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NoReturn

from lessonkit import Refusal, files, warn
from lessonkit.flags import ALL, Flag, read_number

Mode = Callable[..., object]
Modes = Mapping[str, Mode]
NOT_GIVEN = inspect.Parameter.empty
OPTION = re.compile(r"[-−–—]{1,2}([a-z][a-z-]*)(?:=(.*))?", re.DOTALL)  # Go writes one dash


def run(doc: str, flags: Mapping[str, Flag], modes: Modes, bare: str = "") -> None:
    """Run the mode that the command line names, or else the mode `bare`, or else list them."""
    with polite_exit():
        name, words = normalised(sys.argv[1:], flags, has_modes=len(modes) > 1)
        if name is None and ("--help" in words or not (words or bare)):
            print(overview(doc, flags, modes))
            return
        if (name or bare) not in modes:
            problem = f"there is no mode {name!r}" if name else "a mode must come first"
            raise Refusal(f"{problem}; choose one of {', '.join(modes)}")
        name = name or bare
        known = {"help", *defaults(modes[name])}
        # A misspelt flag is named first, or its value would be taken for something else.
        unknown = [w for w in words if OPTION.fullmatch(w) and w[2:].partition("=")[0] not in known]
        if not unknown:
            given, unknown = parser(doc, flags, modes, name).parse_known_args(words)
        if unknown:
            raise Refusal(misplaced(unknown[0].partition("=")[0], modes, name))
        check_shot({**defaults(modes[name]), **vars(given)})
        modes[name](**arguments(modes[name], vars(given)))


def check_shot(values: dict[str, Any]) -> None:
    """Refuse, before any work, a picture that cannot be written or would replace an input."""
    if not (shot := values.pop("shot", None)):
        return
    target = files.writable(shot).resolve()
    for name, value in values.items():
        # A data set's pictures lie in its class folders, and never straight inside it.
        folders = (target.parent if name == "data" else target).parents if target.exists() else ()
        for path in value if isinstance(value, list) else [value]:
            if isinstance(path, Path) and path.resolve() in (target, *folders):
                raise Refusal(f"the picture would replace {shot}; choose another --shot")


@contextlib.contextmanager
def polite_exit() -> Iterator[None]:
    """Turn bad input into one line and status 2; let Ctrl-C and a closed pipe end quietly."""
    sys.stdout = sys.stdout or io.StringIO()  # a program with no console has neither
    sys.stderr = sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):  # it is not in IDLE or a notebook
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except KeyboardInterrupt:
        sys.exit(130)
    except (Refusal, OSError) as error:
        warn(f"{program()}: {one_line(error)}")
        sys.exit(2)


def one_line(error: Exception) -> str:
    """What went wrong, without Python's error numbers."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}; check the path and who may use it"
    return " ".join(str(error).splitlines())


def program() -> str:
    """The name of the lesson that is running."""
    path = Path(sys.argv[0])
    return path.parent.name if path.stem == "__main__" else path.name


def python() -> str:
    """What to type for this Python. Many systems have a python3 and no python."""
    name = Path(sys.executable).name.removesuffix(".exe")
    return name if re.fullmatch(r"(python|pypy)[\d.]*", name) else "python"


def command(lesson: str) -> str:
    """How to run a lesson from the current folder, for advice that can be pasted."""
    script = Path(__file__).resolve().parent.parent / f"{lesson}.py"
    if script.parent == Path.cwd():
        return f"{python()} {script.name}"
    installed = script.parent.name in ("site-packages", "dist-packages")
    return f"{python()} -m {lesson}" if installed else f"{python()} {quoted(script)}"


def quoted(word: object) -> str:
    """A path or a name as it must be typed in a shell."""
    text = str(word)
    if re.fullmatch(r"[\w./:,-]+", text):
        return text
    if os.name == "nt":
        return f'"{text}"'
    return "'" + text.replace("'", "'\\''") + "'"


def normalised(
    words: list[str], flags: Mapping[str, Flag], has_modes: bool
) -> tuple[str | None, list[str]]:
    """The mode, and the other words as argparse wants them: plain ones, then each --name=value.

    >>> normalised("-gain -1, 2 -mode pick".split(), {"gain": Flag(str, "")}, True)
    ('pick', ['--gain=-1,2'])
    """
    flags = {**flags, "mode": Flag(str, ""), "help": Flag(None, ""), "h": Flag(None, "")}

    def flag_in(word: str) -> tuple[str, str | None]:
        match = OPTION.fullmatch(word)
        return (match[1], match[2]) if match and match[1] in flags else ("", None)

    def continues(value: str | None, word: str) -> bool:
        """Is this word a flag's value, or more of a list typed with spaces after its commas?"""
        if word.startswith("--") or flag_in(word)[0]:
            return False
        return value is None or value.endswith(",") or word.startswith(",")

    mode, plain, options, rest = None, [], [], words[::-1]
    while rest:
        name, value = flag_in(word := rest.pop())
        while name and flags[name].read and rest and continues(value, rest[-1]):
            value = (value or "") + rest.pop()
        if not name:
            plain.append(word)
        elif name == "mode":
            mode = value
        else:
            option = "--help" if name == "h" else f"--{name}"
            options.append(option if value is None else f"{option}={value}")
    if has_modes and mode is None and plain and not plain[0].startswith("-"):
        mode = plain.pop(0)
    return mode, plain + options


def is_bundle(default: object) -> bool:
    """Is this default a named tuple of settings, each of which is a flag of its own?"""
    return hasattr(default, "_asdict")


def defaults(mode: Mode) -> dict[str, Any]:
    """Each of a mode's flags with its default, under the name that is typed."""
    found: dict[str, Any] = {}
    for name, parameter in inspect.signature(mode).parameters.items():
        default = parameter.default
        found.update(default._asdict() if is_bundle(default) else {name: default})
    return {name.replace("_", "-"): default for name, default in found.items()}


def arguments(mode: Mode, given: dict[str, Any]) -> dict[str, Any]:
    """The flags that were typed, with those of a bundle gathered back into it."""
    for name, parameter in inspect.signature(mode).parameters.items():
        if is_bundle(bundle := parameter.default):
            given[name] = bundle._replace(**{f: given.pop(f) for f in bundle._fields if f in given})
    return given


class Parser(argparse.ArgumentParser):
    """An argument parser whose complaints fit on one line."""

    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}; see {self.prog} --help")


def parser(doc: str, flags: Mapping[str, Flag], modes: Modes, name: str) -> Parser:
    """The parser for one mode. Only what was typed comes back, so defaults live in the mode."""
    called = f"{program()} {name}" if len(modes) > 1 else program()
    every = [line for line in doc.splitlines() if line.startswith("    python ")]
    examples = [line for line in every if name in line.split()[2:4]] or every
    result = Parser(
        prog=called,
        description=inspect.getdoc(modes[name]),
        epilog="\n".join(["examples:", *examples]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    for flag_name, default in defaults(modes[name]).items():
        flag = flags[flag_name]
        options: dict[str, Any] = {"help": described(flag, default).replace("%", "%%")}
        if flag.read is None:
            options["action"] = "store_true"
        else:
            options.update(type=reader(flag_name, flag), metavar=flag.shown, nargs=flag.nargs)
        if flag.nargs == "?" and not flag.positional:
            options["const"] = ""  # typed alone: its reader is handed an empty word
        if flag.positional and default is not NOT_GIVEN:
            options["default"] = default
        result.add_argument(flag_name if flag.positional else f"--{flag_name}", **options)
    return result


def reader(name: str, flag: Flag) -> Callable[[str], object]:
    """A flag's reader, made to put the flag's name in front of its refusals."""

    def read(word: str) -> object:
        assert flag.read
        try:
            return flag.read(word)
        except Refusal as refusal:
            raise Refusal(f"{flag.shown if flag.positional else '--' + name}: {refusal}") from None

    return read


def described(flag: Flag, default: object) -> str:
    """A flag's help, with its default where that is worth showing."""
    if isinstance(default, tuple) and all(isinstance(value, (int, float)) for value in default):
        default = ",".join(f"{value:g}" for value in default)
    if default == ALL:
        default = "all"
    if type(default) in (int, float, str) and (default or flag.read is read_number):
        return f"{flag.help} (default: {default})"
    return flag.help


def overview(doc: str, flags: Mapping[str, Flag], modes: Modes) -> str:
    """The lesson's introduction and examples, then every mode with its flags."""
    lines = [doc.strip()]
    for name, mode in modes.items():
        summary = (inspect.getdoc(mode) or "").partition("\n")[0]
        lines += ["", f"{name}: {summary}" if len(modes) > 1 else "flags:"]
        for flag_name, default in defaults(mode).items():
            flag = flags[flag_name]
            typed = flag.shown if flag.positional else f"--{flag_name} {flag.shown}"
            lines.append(f"    {typed:<20} {described(flag, default)}")
    return "\n".join(lines)


def misplaced(word: str, modes: Modes, name: str) -> str:
    """Why a word is not one of this mode's flags, and what was probably meant."""
    flag = word.lstrip("-")
    owners = [other for other, mode in modes.items() if flag in defaults(mode) and other != name]
    if owners and word.startswith("-"):
        return f"--{flag} goes with {' or '.join(owners)}, not with {name}"
    close = difflib.get_close_matches(flag, defaults(modes[name]), n=1)
    cure = f"did you mean --{close[0]}?" if close else "--help lists what can be typed"
    return f"{word!r} is not understood here; {cure}"
