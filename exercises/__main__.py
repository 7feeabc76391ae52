"""A course in property tests. You write the tests, and the course tests them.

    python -m exercises            check your work, and go on to the next exercise
    python -m exercises list       every exercise with its verdict
    python -m exercises hint       one more hint for the next exercise
    python -m exercises softmax    one exercise, by its name or its number
    python -m exercises hint 13    one more hint for that exercise

You work on copies in ./my_exercises/. Delete a copy to get a fresh one.
"""

from __future__ import annotations

import hashlib
import importlib.util
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))  # so that it also runs by its path, from any folder

from exercises.hints import HINTS  # noqa: E402
from exercises.verdicts import DONE, NOT_STARTED, Verdict  # noqa: E402
from lessonkit.commands import exits  # noqa: E402
from lessonkit.disk import files  # noqa: E402
from lessonkit.text import advice, progress  # noqa: E402
from lessonkit.text.messages import Refusal  # noqa: E402

MINE = Path("my_exercises")
NOTES = MINE / ".notes"  # which files have passed, and how many hints were taken
STUBS = {stub.stem[5:]: stub for stub in sorted((HERE / "stubs").glob("ex*.py"))}
COMMAND = f"{advice.python()} -m exercises"


def number(name: str) -> int:
    """An exercise's place in the course."""
    return list(STUBS).index(name) + 1


def named(word: str) -> str:
    """The exercise that a name, a number or a file's path stands for."""
    for name, stub in STUBS.items():
        if Path(word).stem.lower() in (name, stub.stem, stub.stem[2:4], str(number(name))):
            return name
    raise Refusal(f"there is no exercise {word!r}; {COMMAND} list shows them all")


def mine(name: str) -> Path:
    """The learner's copy of an exercise. It is made if it is missing, and never replaced."""
    copy = MINE / STUBS[name].name
    if not copy.exists():
        files.write_whole(copy, STUBS[name].read_bytes())
    return copy


def verdict_on(name: str, afresh: bool = False) -> Verdict:
    """The verdict on the learner's copy. One that has passed and not changed is not run again."""
    content = mine(name).read_bytes()
    passed = NOTES / f"{name}-passed-{hashlib.sha256(content).hexdigest()[:16]}"
    if content == STUBS[name].read_bytes():
        return Verdict(NOT_STARTED)
    if passed.exists() and not afresh:
        return Verdict(DONE)
    from exercises import checker  # it needs hypothesis, which is slow to import

    verdict = checker.check(name, mine(name), scratch=NOTES)
    if verdict.kind == DONE:
        files.write_whole(passed, b"")
        verdict = verdict._replace(detail=f"{verdict.detail}\n{solution_line(name)}".strip())
    return verdict


def solution_line(name: str) -> str:
    """Where to find our answer."""
    return f"Compare yours with {HERE / 'solutions' / STUBS[name].name}"


def report(name: str, verdict: Verdict) -> None:
    """Print one exercise's verdict, and what to do about it."""
    print(f"\n{number(name)}. {name}: {verdict.kind}")
    for line in verdict.detail.splitlines():
        print(f"  {line}")
    if verdict.kind != DONE:
        print(f"  Edit {mine(name)}, then run this again. Stuck? {COMMAND} hint {name}")


def hint(name: str) -> None:
    """Print the hints taken so far, and one more."""
    note = NOTES / f"{name}-hints"
    taken = min(len(note.read_bytes()) + 1 if note.exists() else 1, len(HINTS[name]))
    files.write_whole(note, b"." * taken)
    print(f"{number(name)}. {name}")
    for k, text in enumerate(HINTS[name][:taken], 1):
        print(f"hint {k} of {len(HINTS[name])}: {text}")


def main(words: list[str]) -> None:
    """Do what the command line asks."""
    if {"-h", "--help", "help"} & set(words):
        print(__doc__)
        return
    if importlib.util.find_spec("hypothesis") is None:
        raise Refusal(
            f"the course needs hypothesis; run: {advice.python()} -m pip install hypothesis"
        )
    action = words.pop(0) if words[:1] in (["list"], ["hint"]) else ""
    if len(words) > (action != "list"):
        raise Refusal(f"{words[-1]!r} is one word too many; see {COMMAND} --help")
    if words and action == "hint":
        hint(named(words[0]))
    elif words:
        report(named(words[0]), verdict_on(named(words[0]), afresh=True))
    else:
        whole_course(action)


def whole_course(action: str) -> None:
    """Check every exercise; then list them, or turn to the first that is not done."""
    verdicts = {name: verdict_on(name) for name in progress.watched(STUBS, "checking")}
    left = [name for name, verdict in verdicts.items() if verdict.kind != DONE]
    if action == "hint" and left:
        hint(left[0])
        return
    marks = "".join("." if name in left else "#" for name in STUBS)
    print(f"[{marks}] {len(STUBS) - len(left)} of {len(STUBS)} done")
    for name, verdict in verdicts.items():
        if action == "list":
            print(f"{number(name):3}. {name:14} {verdict.kind}")
        elif left[:1] == [name] or (verdict.kind == DONE and verdict.detail):  # newly passed
            report(name, verdict)
    if not left:
        print("That is the whole course. tests/test_claims_*.py has many more properties to read.")


if __name__ == "__main__":
    with exits.polite_exit():
        main(sys.argv[1:])
