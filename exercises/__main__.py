"""A course in two tracks. In 1 to 24 you write tests, and the course tests them.
In 25 to 34 you write a network that reads digits, and the course tests that. Begin with either.

    python -m exercises            check your work, and go on to the next exercise
    python -m exercises watch      check again each time that you save
    python -m exercises list       every exercise with its verdict
    python -m exercises hint       one more hint for the next exercise
    python -m exercises softmax    one exercise, by its name or its number
    python -m exercises hint 13    one more hint for that exercise
    python -m exercises watch 25   watch, beginning with that exercise

You work on copies in ./my_exercises/. Delete a copy to get a fresh one.
"""

from __future__ import annotations

import contextlib
import importlib.util
import sys
import textwrap
import time
from pathlib import Path

if not __package__:  # it is run by its path
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from exercises import workbook, worker
from exercises.hints import HINTS
from exercises.verdicts import DONE, NOT_STARTED, Verdict
from exercises.workbook import STUBS, mine, number, verdict_on
from lessonkit.commands.exits import polite_exit
from lessonkit.text import progress
from lessonkit.text.advice import python
from lessonkit.text.messages import Refusal

COMMAND = f"{python()} -m exercises"
BUILDING = number("own_neuron")  # where the second track begins


def named(word: str) -> str:
    """The exercise that a name, a number or a file's path stands for."""
    for name, stub in STUBS.items():
        if Path(word).stem.lower() in (name, stub.stem, stub.stem[2:4], str(number(name))):
            return name
    raise Refusal(f"there is no exercise {word!r}; {COMMAND} list shows them all")


def report(name: str, verdict: Verdict, watching: bool) -> None:
    """Print one exercise's verdict, and what to do about it."""
    progress.wipe()
    print(f"\n{number(name)}. {name}: {verdict.kind}")
    for line in verdict.detail.splitlines():
        print(f"  {line}")
    if verdict.kind != DONE:
        then = "save it" if watching else f"run {COMMAND} {number(name)}"
        print(f"  Edit {mine(name)}, then {then}. Stuck? {COMMAND} hint {name}")


def hint(name: str) -> None:
    """Print the hints taken so far, and one more. The last shows a bug that is being missed."""
    taken = workbook.one_more_hint(name, most=len(HINTS[name]))
    print(f"{number(name)}. {name}")
    for k, text in enumerate(HINTS[name][:taken], 1):
        print(f"hint {k} of {len(HINTS[name])}: {text}")
    if taken == len(HINTS[name]) and (spoiler := verdict_on(name).spoiler):
        print(textwrap.indent(spoiler, "  "))


def onward(name: str, watching: bool) -> None:
    """Report on one exercise and, if it is done, go on as far as the next one that is not."""
    for later in progress.watched(list(STUBS)[number(name) - 1 :], "checking"):
        verdict = verdict_on(later, afresh=later == name)
        if verdict != Verdict(DONE):  # one that had passed already has nothing new to say
            report(later, verdict, watching)
        if verdict.kind != DONE:
            return


def watch(first: str | None) -> None:
    """Check each file whenever it is saved, until Ctrl-C."""
    if worker.in_browser():
        raise Refusal(f"watch does not work in a browser. After each change, run: {COMMAND}")
    seen = {name: mine(name).read_bytes() for name in STUBS}
    if first:
        onward(first, watching=True)
    else:
        whole_course("watch")
    print("\nWatching for saves. Ctrl-C stops.")
    with contextlib.suppress(KeyboardInterrupt):
        while True:
            time.sleep(0.3)
            for name, stub in STUBS.items():
                with contextlib.suppress(FileNotFoundError, PermissionError):  # in mid-save
                    now = (workbook.folder() / stub.name).read_bytes()
                    if now and now != seen[name]:
                        seen[name] = now
                        onward(name, watching=True)


def whole_course(action: str) -> None:
    """Check every exercise; then list them, or turn to the first that is not done."""
    verdicts = {name: verdict_on(name) for name in progress.watched(STUBS, "checking")}
    left = [name for name, verdict in verdicts.items() if verdict.kind != DONE]
    begun = [name for name, verdict in verdicts.items() if verdict != Verdict(NOT_STARTED)]
    if begun and number(begun[0]) >= BUILDING:  # they chose the second track
        left.sort(key=lambda name: number(name) < BUILDING)
    if action == "hint" and left:
        hint(left[0])
        return
    marks = "".join("." if name in left else "#" for name in STUBS)
    print(f"[{marks}] {len(STUBS) - len(left)} of {len(STUBS)} done")
    if action == "list":
        for name, verdict in verdicts.items():
            print(f"{number(name):3}. {name:14} {verdict.kind}")
        return
    for name in [name for name in STUBS if name not in left and verdicts[name].detail] + left[:1]:
        report(name, verdicts[name], watching=action == "watch")
    if not begun:
        print(f"\nOr build a network first: {COMMAND} {BUILDING}")
    if not left:
        print("That is the whole course. tests/test_claims_*.py has many more properties to read.")


def main(words: list[str]) -> None:
    """Do what the command line asks."""
    if {"-h", "--help", "help"} & set(words):
        print(__doc__)
        return
    if importlib.util.find_spec("hypothesis") is None:
        raise Refusal(f"the course needs hypothesis; run: {python()} -m pip install hypothesis")
    action = words.pop(0) if words[:1] in (["list"], ["hint"], ["watch"]) else ""
    if len(words) > (action != "list"):
        raise Refusal(f"{words[-1]!r} is one word too many; see {COMMAND} --help")
    name = named(words[0]) if words else None
    workbook.lay_out()
    if action == "watch":
        watch(name)
    elif name and action == "hint":
        hint(name)
    elif name:
        onward(name, watching=False)
    else:
        whole_course(action)


if __name__ == "__main__":
    with polite_exit():
        main(sys.argv[1:])
