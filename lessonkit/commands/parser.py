"""From the words that were typed to a call of one mode, whose parameters are its flags."""

from __future__ import annotations

import argparse
import difflib
import inspect
import re
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from lessonkit.commands import shots
from lessonkit.commands.exits import polite_exit
from lessonkit.commands.flags import ALL, Flag, Flags, Mode, Modes, read_number
from lessonkit.text.advice import program, python
from lessonkit.text.messages import Refusal

NOT_GIVEN = inspect.Parameter.empty
TYPED = "typed"  # a mode with this parameter is told which of its flags were typed
OPTION = re.compile(r"[-−–—]{1,2}([a-z][a-z-]*)(?:=(.*))?", re.DOTALL)  # Go writes one dash


def run(doc: str, flags: Flags, modes: Modes, bare: str = "") -> None:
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
        known = {"help", *defaults(modes[name], flags)}
        # A misspelt flag is named first, or its value would be taken for something else.
        unknown = [w for w in words if OPTION.fullmatch(w) and w[2:].partition("=")[0] not in known]
        if not unknown:
            given, unknown = parser(doc, flags, modes, name).parse_known_args(words)
        if unknown:
            raise Refusal(misplaced(unknown[0].partition("=")[0], flags, modes, name))
        values = vars(given)
        if shot := shots.checked({**defaults(modes[name], flags), **values}, "shot" in values):
            values["shot"] = shot
        modes[name](**arguments(modes[name], values))


def normalised(words: list[str], flags: Flags, has_modes: bool) -> tuple[str | None, list[str]]:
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
    seen: dict[str, str] = {}
    while rest:
        name, value = flag_in(word := rest.pop())
        while name and flags[name].read and rest and continues(value, rest[-1]):
            value = (value or "") + rest.pop()
        if not name:
            plain.append(word)
            continue
        sets = flags[name].stands_for or name.replace("-", "_")
        if sets in seen and not flags[name].repeats:
            again = seen[sets] == name
            clash = "is given twice" if again else f"and --{seen[sets]} set the same thing"
            raise Refusal(f"--{name} {clash}; keep the one that you mean")
        seen[sets] = name
        if name == "mode":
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


def defaults(mode: Mode, flags: Flags) -> dict[str, Any]:
    """Each of a mode's flags with its default, under the name that is typed."""
    found: dict[str, Any] = {}
    for name, parameter in inspect.signature(mode).parameters.items():
        default = parameter.default
        found.update(default._asdict() if is_bundle(default) else {name: default})
    found.pop(TYPED, None)
    spelt = {}
    for name, default in found.items():
        spelt[name.replace("_", "-")] = default
        spelt.update({other: None for other, flag in flags.items() if flag.stands_for == name})
    return spelt


def arguments(mode: Mode, given: dict[str, Any]) -> dict[str, Any]:
    """The flags that were typed, with those of a bundle gathered back into it."""
    if TYPED in inspect.signature(mode).parameters:
        given[TYPED] = frozenset(given)
    for name, parameter in inspect.signature(mode).parameters.items():
        if is_bundle(bundle := parameter.default):
            given[name] = bundle._replace(**{f: given.pop(f) for f in bundle._fields if f in given})
    return given


class Parser(argparse.ArgumentParser):
    """An argument parser whose complaints fit on one line."""

    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}; see {self.prog} --help")


def parser(doc: str, flags: Flags, modes: Modes, name: str) -> Parser:
    """The parser for one mode. Only what was typed comes back, so defaults live in the mode."""
    called = f"{program()} {name}" if len(modes) > 1 else program()
    every = [line for line in doc.splitlines() if line.startswith("    python ")]
    examples = [line for line in every if name in line.split()[2:4]] or every
    result = Parser(
        prog=called,
        description=inspect.getdoc(modes[name]),
        epilog=as_typed("\n".join(["examples:", *examples])),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    for flag_name, default in defaults(modes[name], flags).items():
        flag = flags[flag_name]
        options: dict[str, Any] = {"help": described(flag, default).replace("%", "%%")}
        if flag.read is None:
            options["action"] = "store_false" if flag.stands_for else "store_true"
        else:
            options.update(type=reader(flag_name, flag), metavar=flag.shown, nargs=flag.nargs)
        if flag.repeats:
            options["action"] = "append"
        if flag.stands_for:
            options["dest"] = flag.stands_for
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


def as_typed(examples: str) -> str:
    """Example commands, with this user's word for Python."""
    return examples.replace("    python ", f"    {python()} ")


def overview(doc: str, flags: Flags, modes: Modes) -> str:
    """The lesson's introduction and examples, then every mode with its flags."""
    lines = [as_typed(doc.strip())]
    for name, mode in modes.items():
        summary = (inspect.getdoc(mode) or "").partition("\n")[0]
        lines += ["", f"{name}: {summary}" if len(modes) > 1 else "flags:"]
        for flag_name, default in defaults(mode, flags).items():
            flag = flags[flag_name]
            typed = flag.shown if flag.positional else f"--{flag_name} {flag.shown}"
            lines.append(f"    {typed:<20} {described(flag, default)}")
    return "\n".join(lines)


def misplaced(word: str, flags: Flags, modes: Modes, name: str) -> str:
    """Why a word is not one of this mode's flags, and what was probably meant."""
    flag = word.lstrip("-")
    owners = [
        other for other, mode in modes.items() if flag in defaults(mode, flags) and other != name
    ]
    if owners and word.startswith("-"):
        return f"--{flag} goes with {' or '.join(owners)}, not with {name}"
    close = difflib.get_close_matches(flag, defaults(modes[name], flags), n=1, cutoff=0.7)
    cure = f"did you mean --{close[0]}?" if close else "--help lists what can be typed"
    return f"{word!r} is not understood here; {cure}"
