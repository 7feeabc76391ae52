"""From the words that were typed to a call of one mode.

`split` sorts the words, `arguments` has each flag read its own, and `run` calls the mode with the
values. A mode is a function. Its flags are those of its parameters that its lesson's FLAGS name,
and one that was not typed keeps its default.
"""

from __future__ import annotations

import difflib
import glob
import inspect
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lessonkit import charts
from lessonkit.commands.exits import polite_exit
from lessonkit.commands.flags import ALL, Flag, Flags, Mode, Modes, read_number
from lessonkit.disk import files
from lessonkit.text.advice import program, python
from lessonkit.text.messages import Refusal

NO_DEFAULT = inspect.Parameter.empty
OPTION = re.compile(r"[-−–—]{1,2}([a-z][a-z-]*)(?:=(.*))?", re.DOTALL)  # Go writes one dash
EVERYWHERE = {"mode": Flag(str, ""), "help": Flag(None, ""), "h": Flag(None, "")}


class Typed(NamedTuple):
    """A command line, sorted but not yet read."""

    mode: str | None
    plain: list[str]  # the words that belong to no --flag
    options: list[tuple[str, str | None]]  # each --flag, with its word if it has one


def run(
    doc: str, flags: Flags, modes: Modes, bare: str = "", words: Sequence[str] | None = None
) -> None:
    """Run the mode that the command line names, or else the mode `bare`, or else list them."""
    with polite_exit():
        typed = split(sys.argv[1:] if words is None else words, flags, has_modes=len(modes) > 1)
        wants_help = any(name in ("help", "h") for name, _ in typed.options)
        name = typed.mode or bare
        if not typed.mode and (wants_help or not (typed.plain or typed.options or bare)):
            print(explained(doc, flags, modes))
        elif name not in modes:
            problem = f"there is no mode {name!r}" if name else "a mode must come first"
            raise Refusal(f"{problem}; choose one of {', '.join(modes)}")
        elif wants_help:
            print(explained(doc, flags, modes, only=name))
        else:
            modes[name](**arguments(typed, flags, modes, name))


def split(words: Sequence[str], flags: Flags, has_modes: bool) -> Typed:
    """Sort the words of a command line. A list may have spaces after its commas.

    >>> split("-gain -1, 2 -mode pick".split(), {"gain": Flag(str, "")}, True)
    Typed(mode='pick', plain=[], options=[('gain', '-1,2')])
    """
    flags = {**flags, **EVERYWHERE}

    def continues(value: str | None, word: str) -> bool:
        """Is this word a flag's value, or more of it?"""
        if word.startswith("--") or ((match := OPTION.fullmatch(word)) and match[1] in flags):
            return False
        return value is None or value.endswith(",") or word.startswith(",")

    mode, plain, options, rest = None, [], [], list(words)[::-1]
    while rest:
        if not (match := OPTION.fullmatch(word := rest.pop())):
            plain.append(word)
            continue
        name, value = match[1], match[2]
        while (name not in flags or flags[name].read) and rest and continues(value, rest[-1]):
            value = (value or "") + rest.pop()
        if name == "mode" and mode is None:
            mode = value
        else:
            options.append((name, value))
    if has_modes and mode is None and plain:
        mode = plain.pop(0)
    return Typed(mode, plain, options)


def defaults(mode: Mode, flags: Flags) -> dict[str, Any]:
    """Each of a mode's flags with its default, under the name that is typed."""
    found = {}
    for name, parameter in inspect.signature(mode).parameters.items():
        if name.replace("_", "-") in flags:
            found[name.replace("_", "-")] = parameter.default
            found.update({other: None for other, flag in flags.items() if flag.stands_for == name})
    return found


def arguments(typed: Typed, flags: Flags, modes: Modes, mode: str) -> dict[str, Any]:
    """A value for each parameter whose flag was typed, and a checked path for any picture."""
    own, plain = defaults(modes[mode], flags), list(typed.plain)
    values: dict[str, Any] = {}
    given_by: dict[str, str] = {}
    for name, word in typed.options:
        if name not in own or (flag := flags[name]).positional:
            raise Refusal(misplaced(f"--{name}", flags, modes, mode))
        parameter = flag.stands_for or name.replace("-", "_")
        if (earlier := given_by.get(parameter)) and not flag.repeats:
            clash = "is given twice" if earlier == name else f"and --{earlier} set the same thing"
            raise Refusal(f"--{name} {clash}; keep the one that you mean")
        value, given_by[parameter] = flag.value(f"--{name}", word), name
        values[parameter] = [*values.get(parameter, []), value] if flag.repeats else value
    for name in (name for name in own if flags[name].positional):
        flag = flags[name]
        if plain and flag.nargs == "+":
            if stray := [word for word in plain if word.startswith("--")]:
                raise Refusal(misplaced(stray[0], flags, modes, mode))
            values[name], plain = [flag.value(flag.shown, word) for word in plain], []
        elif plain:
            values[name] = flag.value(flag.shown, plain.pop(0))
        elif own[name] is NO_DEFAULT:
            raise Refusal(f"{mode} needs {flag.shown} after it: {flag.help}")
    if plain:
        raise Refusal(misplaced(plain[0], flags, modes, mode))
    for name in (name for name in own if flags[name].is_picture):
        if name in values:
            values[name] = spared(values.pop(name), list(values.values()))
        elif own[name]:
            values[name] = unclaimed(own[name])
    return values


def spared(picture: Path, inputs: list[object]) -> Path:
    """A picture's path, unless it would replace one of the command's inputs."""
    target = files.writable(picture).resolve()
    lists = [value if isinstance(value, (list, tuple)) else [value] for value in inputs]
    paths = [one for values in lists for one in values if isinstance(one, Path)]
    paths += [Path(match) for path in paths for match in glob.glob(str(path))]
    folders = target.parents if target.exists() and not charts.is_ours(target) else ()
    if any(path.resolve() in (target, *folders) for path in paths):
        raise Refusal(f"the picture would replace {picture}; choose another --shot")
    return picture


def unclaimed(picture: Path) -> Path:
    """A picture's default name, or the next one if that would replace a file of the user's."""
    free = (n for n in files.numbered(picture) if not files.is_taken(n) or charts.is_ours(n))
    return files.writable(next(free))


def misplaced(word: str, flags: Flags, modes: Modes, name: str) -> str:
    """Why a word is not one of this mode's flags, and what was probably meant."""
    flag = word.lstrip("-")
    owners = [
        other for other, mode in modes.items() if flag in defaults(mode, flags) and other != name
    ]
    if owners and word.startswith("-") and not flags[flag].positional:
        return f"--{flag} goes with {' or '.join(owners)}, not with {name}"
    named = [one for one in defaults(modes[name], flags) if not flags[one].positional]
    close = difflib.get_close_matches(flag, named, n=1, cutoff=0.7)
    cure = f"did you mean --{close[0]}?" if close else "--help lists what can be typed"
    return f"{word!r} is not understood here; {cure}"


def described(flag: Flag, default: object) -> str:
    """A flag's help, with its default where that is worth showing."""
    if isinstance(default, tuple) and all(isinstance(value, (int, float)) for value in default):
        default = ",".join(f"{value:g}" for value in default)
    if default == ALL:
        default = "all"
    if "(default" in flag.help:
        return flag.help
    if type(default) in (int, float, str) and (default or flag.read is read_number):
        return f"{flag.help} (default: {default})"
    return flag.help


def explained(doc: str, flags: Flags, modes: Modes, only: str = "") -> str:
    """The help: a lesson's introduction and every mode, or else one mode and its examples."""
    lines = [f"usage: {python()} {program()} {only} [flags]" if only else doc.strip()]
    for name in [only] if only else modes:
        function = getattr(modes[name], "func", modes[name])  # a mode may be a partial function
        summary = (inspect.getdoc(function) or "").partition("\n")[0]
        lines += ["", f"{name}: {summary}" if len(modes) > 1 else "flags:"]
        for flag_name, default in defaults(modes[name], flags).items():
            flag = flags[flag_name]
            typed = flag.shown if flag.positional else f"--{flag_name} {flag.shown}"
            lines.append(f"    {typed:<20} {described(flag, default)}")
    if only:
        every = [line for line in doc.splitlines() if line.startswith("    python ")]
        lines += ["", "examples:", *([one for one in every if only in one.split()[2:4]] or every)]
    return "\n".join(lines).replace("    python ", f"    {python()} ")
