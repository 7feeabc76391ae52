"""A course in two tracks. You can begin with either one.

In exercises 1 to 24 you write tests, and the course checks that they catch bugs.
In exercises 25 to 37 you build a network, and the course tests your code.

    python -m exercises            check your work, and go on to the next exercise
    python -m exercises 25         check one exercise, by its number or its name
    python -m exercises watch      check again each time that you save a file
    python -m exercises watch 25   watch, and begin with that exercise
    python -m exercises hint       get one more hint for the next exercise
    python -m exercises hint 13    get one more hint for that exercise
    python -m exercises answer 13  read our answer, after yours has passed
    python -m exercises list       list every exercise, and how far you are with it

You work on copies in the folder my_exercises. To start an exercise again, delete its copy.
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

from exercises import watchdog, workbook
from exercises.hints import HINTS
from exercises.verdicts import DONE, NOT_STARTED, Verdict
from exercises.workbook import STUBS, TRACKS, mine, number, ours, verdict_on
from lessonkit.commands.exits import polite_exit
from lessonkit.text import progress
from lessonkit.text.advice import install, python
from lessonkit.text.messages import Refusal

COMMAND = f"{python()} -m exercises"
ABOUT = {
    "Write the tests": "You test the parts of a network, and catch bugs in them.",
    "Build the network": "You write a network that reads digits. You need no exercise before 25.",
}


def named(word: str) -> str:
    """The exercise that a name, a number or a file's path stands for."""
    for name, stub in STUBS.items():
        if Path(word).stem.lower() in (name, stub.stem, stub.stem[2:4], str(number(name))):
            return name
    raise Refusal(f"there is no exercise {word!r}. To see them all, run: {COMMAND} list")


def report(name: str, verdict: Verdict, watching: bool) -> None:
    """Print one exercise's verdict, and what to do about it."""
    progress.wipe()
    print(f"\n{number(name)}. {name}: {verdict.kind}")
    for line in verdict.detail.splitlines():
        print(f"  {line}")
    if verdict.kind == DONE:
        if ours(name).exists():
            print(f"  To compare yours with our answer, run: {COMMAND} answer {number(name)}")
        return
    if first := verdict.waits_for:
        print(f"  This exercise uses {mine(first).name}. Finish exercise {number(first)} first.")
        name = first
    then = "save it" if watching else f"run: {COMMAND} {number(name)}"
    print(f"  Edit {mine(name)}, then {then}")
    print(f"  For a hint, run: {COMMAND} hint {number(name)}")


def answer(name: str) -> None:
    """Print our answer to an exercise that the learner has finished."""
    if not ours(name).exists():
        raise Refusal("this copy of the course does not have our answers. Ask your teacher.")
    if verdict_on(name).kind != DONE:
        cure = f"For a hint, run: {COMMAND} hint {number(name)}"
        raise Refusal(f"you can read our answer after yours has passed. {cure}")
    print(ours(name).read_text(encoding="utf-8"), end="")


def hint(name: str) -> None:
    """Print the hints taken so far, and one more. The last shows a bug that is being missed."""
    taken = workbook.one_more_hint(name, most=len(HINTS[name]))
    print(f"{number(name)}. {name}")
    for k, text in enumerate(HINTS[name][:taken], 1):
        print(f"hint {k} of {len(HINTS[name])}: {workbook.pastable(text)}")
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
    if watchdog.in_browser():
        raise Refusal(f"watch does not work in a browser. After each change, run: {COMMAND}")
    seen = {name: mine(name).read_bytes() for name in STUBS}
    if first:
        onward(first, watching=True)
    else:
        whole_course("watch")
    print("\nEach file is checked when you save it. Press Ctrl-C to stop.")
    with contextlib.suppress(KeyboardInterrupt):
        while True:
            time.sleep(0.3)
            for name, stub in STUBS.items():
                with contextlib.suppress(FileNotFoundError, PermissionError):  # in mid-save
                    now = (workbook.folder() / stub.name).read_bytes()
                    if now and now != seen[name]:
                        seen[name] = now
                        onward(name, watching=True)


def next_exercises(verdicts: dict[str, Verdict]) -> dict[str, str]:
    """The first exercise that is not done in each track. The track last worked on comes first."""

    def last_saved(track: str) -> float:
        begun = [name for name in TRACKS[track] if verdicts[name] != Verdict(NOT_STARTED)]
        return max((mine(name).stat().st_mtime for name in begun), default=0)

    left = {
        track: [name for name in TRACKS[track] if verdicts[name].kind != DONE]
        for track in sorted(TRACKS, key=last_saved, reverse=True)
    }
    return {track: names[0] for track, names in left.items() if names}


def heading(track: str) -> str:
    """A track's name, and its exercises."""
    return f"{track} (exercises {number(TRACKS[track][0])} to {number(TRACKS[track][-1])})"


def whole_course(action: str) -> None:
    """Check every exercise; then list them, or turn to the next one that is not done."""
    verdicts = {name: verdict_on(name) for name in progress.watched(STUBS, "checking")}
    nexts, watching = next_exercises(verdicts), action == "watch"
    if action == "hint" and nexts:
        hint(next(iter(nexts.values())))
        return
    done = [name for name, verdict in verdicts.items() if verdict.kind == DONE]
    marks = "".join("#" if name in done else "." for name in STUBS)
    print(f"[{marks}] {len(done)} of {len(STUBS)} done")
    if action == "list":
        for name, verdict in verdicts.items():
            print(f"{number(name):3}. {name:14} {verdict.kind}")
    elif set(verdicts.values()) == {Verdict(NOT_STARTED)}:
        print("\nThe course has two tracks. You can begin with either one.")
        for track, name in nexts.items():
            print(f"\n{heading(track)}\n{ABOUT[track]}", end="")
            report(name, verdicts[name], watching)
    else:
        for name in [name for name in done if verdicts[name].detail] + list(nexts.values())[:1]:
            report(name, verdicts[name], watching)
        for track, name in list(nexts.items())[1:]:
            print(f"\nThe other track is {heading(track)}.")
            print(f"To go to it, run: {COMMAND} {number(name)}")
        if not nexts:
            print("\nYou have finished the whole course.")


def main(words: list[str]) -> None:
    """Do what the command line asks."""
    if {"-h", "--help", "help"} & set(words):
        print(__doc__)
        return
    if importlib.util.find_spec("hypothesis") is None:
        raise Refusal(
            f"the course needs the library hypothesis. To get it, run: {install('hypothesis')}"
        )
    action = words.pop(0) if words[:1] in (["list"], ["hint"], ["watch"], ["answer"]) else ""
    if len(words) > (action != "list"):
        raise Refusal(f"{words[-1]!r} is one word too many. For help, run: {COMMAND} --help")
    name = named(words[0]) if words else None
    if action == "answer" and not name:
        raise Refusal(f"say which answer you want. For example: {COMMAND} answer 1")
    workbook.lay_out()
    if action == "watch":
        watch(name)
    elif name and action == "hint":
        hint(name)
    elif name and action == "answer":
        answer(name)
    elif name:
        onward(name, watching=False)
    else:
        whole_course(action)


if __name__ == "__main__":
    with polite_exit():
        main(sys.argv[1:])
