"""The course as a learner runs it: commands, files that never end, and work from before."""

import hashlib
import os
import py_compile
import re
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from exercises import checker, watchdog, worker
from exercises.verdicts import DONE, ENDLESS, MISSED, NOT_STARTED, PASTED, WRONG, Verdict
from exercises.workbook import HERE, STUBS, number
from lessonkit.text.advice import quoted

import learner
from conftest import ROOT
from learner import COURSE, answered, save, solution

grade = learner.grade

# Two folders as version 0.1 left them, notes and all: one finished, and one not begun.
STORED = zipfile.ZipFile(ROOT / "tests/course_0.1.zip")


# The same from version 0.2, which had exercises 25 to 34 too. In `rounding`, 25 is wrong.
STORED_SECOND = zipfile.ZipFile(ROOT / "tests/course_0.2.zip")


def restore(which, stored=STORED):
    stored.extractall("stored")
    shutil.move(f"stored/{which}/my_exercises", "my_exercises")


def verdicts(run):
    return [line.split(None, 2)[2] for line in run(f"{COURSE} list").lines[1:]]


def test_a_learners_first_steps(run, grade):
    first = run(COURSE)
    assert first.lines[0].endswith(f"] 0 of {len(STUBS)} done")
    assert {"1. step: not started", "25. own_neuron: not started"} < set(first.lines)
    assert [len(run(f"{COURSE} hint").lines) for _ in range(4)] == [2, 3, 4, 4]
    assert "after yours has passed" in run(f"{COURSE} answer 1").refusal()
    assert "say which answer" in run(f"{COURSE} answer").refusal()

    mine = save("step", solution("step"))
    second = run(COURSE)
    assert ("exercises answer 1" in second.out, "solutions" in second.out) == (True, False)
    assert run(f"{COURSE} answer 1").out == solution("step")
    assert "2. relu: not started" in second.lines
    assert mine.read_text() == solution("step")
    assert verdicts(run)[:2] == [DONE, NOT_STARTED]

    save("step", answered("step", "pass"))
    for word in ("1", "step", mine):
        assert f"1. step: {MISSED}" in run(COURSE, word).lines
    assert "no exercise 'setp'" in run(f"{COURSE} setp").refusal()


def test_a_teacher_may_delete_our_answers(run, grade, monkeypatch):
    save("bite", solution("bite"))
    monkeypatch.setattr("exercises.workbook.ours", lambda name: Path("gone.py"))
    said = run(f"{COURSE} 9").out
    assert (f"9. bite: {DONE}" in said, "answer" in said) == (True, False)
    assert "does not have our answers" in run(f"{COURSE} answer 9").refusal()


def test_only_the_last_hint_shows_the_wrong_line(run, grade):
    save("step", answered("step", "assert z == 0 or step(z) == (z > 0)"))
    wrong_line = "  -->     return 1 if z >= 0 else 0"
    assert [wrong_line in run(f"{COURSE} hint").lines for _ in range(3)] == [False, False, True]


def test_either_track_can_come_first_and_rests_on_the_learners_files(run, grade, monkeypatch):
    monkeypatch.setattr(checker, "TRIES", 8)
    os.utime(save("step", answered("step", "pass")), (0, 0))  # tried long ago
    save("own_neuron", solution("own_neuron"))
    assert "26. own_sigmoid: not started" in run(COURSE).lines
    save("own_layer", solution("own_layer"))
    assert f"27. own_layer: {DONE}" in run(f"{COURSE} 27").lines
    save("own_neuron", solution("own_neuron").replace("total = bias", "total = 0"))
    assert "Finish exercise 25 first" in run(f"{COURSE} 27").out
    assert verdicts(run)[24:27] == [WRONG, NOT_STARTED, NOT_STARTED]


def test_watch_checks_each_save_and_moves_on(run, grade, monkeypatch):
    def saves():
        yield save("step", answered("step", "pass"))
        yield  # nothing has changed
        yield Path("my_exercises/ex01_step.py").unlink()  # as some editors do before they write
        yield save("step", solution("step"))
        raise KeyboardInterrupt

    steps = saves()
    monkeypatch.setattr("time.sleep", lambda seconds: next(steps))
    assert [line for line in run(f"{COURSE} watch").lines if line[:1].isdigit()] == [
        f"1. step: {NOT_STARTED}",
        f"25. own_neuron: {NOT_STARTED}",
        f"1. step: {MISSED}",
        f"1. step: {DONE}",
        f"2. relu: {NOT_STARTED}",
    ]


ENDLESS_LOOPS = [
    ("bite", "x = 0\nwhile x < 1:\n    try: print(x)\n    except: pass\n"),
    ("own_sigmoid", "def sigmoid(z):\n    while z == z:\n        z = abs(z)\n"),
]


@pytest.mark.parametrize(
    ("where", "name", "text"),
    [
        ("computer", *ENDLESS_LOOPS[0]),
        *(("browser", *loop) for loop in ENDLESS_LOOPS),
        pytest.param("computer", *ENDLESS_LOOPS[1], marks=pytest.mark.slow),
    ],
)
def test_an_endless_loop_gets_a_verdict_with_its_line(run, request, monkeypatch, where, name, text):
    monkeypatch.setattr(watchdog, "SECONDS", 0.3 if where == "computer" else 0.05)
    if where == "browser":
        request.getfixturevalue("browser")
    path = save(name, text)
    lines = run(COURSE, name).lines
    assert f"{number(name)}. {name}: {ENDLESS}" in lines
    assert f"  It was at line 2 of {path.name}: {text.splitlines()[1].strip()}" in lines


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    ["max(count())", "for n in count():\n    if n < 0:\n        break"],
    ids=["one operation, which gives no other thread a turn", "a jump that has no line"],
)
def test_what_is_endless_without_a_while_gets_its_line_too(run, monkeypatch, text):
    monkeypatch.setattr(watchdog, "SECONDS", 1.0)
    path = save("bite", f"from itertools import count\n{text}\n")
    assert re.search(f"It was at line [23] of {path.name}", run(COURSE, "bite").out)


def test_a_file_is_really_checked_in_a_process_of_its_own(run):
    save("own_sigmoid", "import os; print('verdict'); os._exit(7)\n")
    assert "Python itself stopped, with status 7" in run(f"{COURSE} 26").out


@pytest.fixture
def browser(monkeypatch):
    """Python as Pyodide has it, with no processes and no threads."""
    monkeypatch.setattr(checker, "TRIES", 10)
    monkeypatch.setattr("sys.platform", "emscripten")
    monkeypatch.delattr("subprocess.Popen")
    monkeypatch.delattr("threading.Thread.start")


def test_a_browser_sees_each_edit_even_to_a_file_that_was_imported_before(run, browser):
    uses_helper = "import helper\ndef sigmoid(z): return helper.sigmoid(z)\n"
    helper = save("own_sigmoid", uses_helper).with_name("helper.py")
    helper.write_text(solution("own_sigmoid").replace("1 + math", "2 + math"))
    py_compile.compile(helper)
    saved = helper.stat().st_mtime
    assert f"26. own_sigmoid: {WRONG}" in run(f"{COURSE} 26").lines
    helper.write_text(solution("own_sigmoid"))
    os.utime(helper, (saved, saved))  # the same size and the same time
    assert f"26. own_sigmoid: {DONE}" in run(f"{COURSE} 26").lines


def test_a_browser_ends_a_recursion_before_its_own_stack_overflows(run, browser):
    save("own_sigmoid", "def sigmoid(z, deep=0):\n    print(deep)\n    sigmoid(z, deep + 1)\n")
    said = run(f"{COURSE} 26").out
    assert "RecursionError" in said
    assert 196 < int(re.findall(r"it printed: (\d+)", said)[-1]) < watchdog.BROWSER_DEPTH


def test_a_browser_trains_a_network_and_refuses_to_watch(run, browser, monkeypatch, some_digits):
    monkeypatch.setattr("lessonkit.load_digits", lambda examples: (some_digits[:20],) * 2)
    shutil.copytree(HERE / "solutions", "my_exercises")
    path = Path("my_exercises", STUBS["train"].name)
    assert "of 20)" in worker.check("train", path, path.parent).detail
    assert "watch does not work in a browser" in run(f"{COURSE} watch").refusal()


@pytest.mark.parametrize("name", STUBS)
def test_a_file_that_is_run_directly_says_what_to_run(name, capsys):
    with checker.earlier_files(HERE / "stubs"), pytest.raises(BaseException) as stop:
        runpy.run_path(str(STUBS[name]), run_name="__main__")
    assert (
        f"run: python -m exercises {number(name)}\n" in f"{capsys.readouterr().out}{stop.value}\n"
    )


@pytest.mark.parametrize(
    "path", ["my_exercises/ex04_tanh.py", pytest.param("my_exercises", marks=pytest.mark.slow)]
)
def test_pytest_says_what_to_run(run, path):
    restore("untouched")
    run(COURSE)
    words = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", path]
    ran = subprocess.run(words, capture_output=True, text=True)
    assert "pytest cannot. Run: " in ran.stdout


@pytest.mark.parametrize(
    ("encoding", "said"),
    [("utf-8-sig", f"25. own_neuron: {DONE}"), ("utf-16", "as UTF-8"), ("cp1252", "as UTF-8")],
)
def test_a_file_as_notepad_saves_it(run, grade, encoding, said):
    text = solution("own_neuron").replace("One answer", "Zoë's answer").replace("\n", "\r\n")
    save("own_neuron", "").write_bytes(text.encode(encoding))
    assert said in run(f"{COURSE} 25").out


def test_it_can_be_run_from_inside_its_folder(run, monkeypatch):
    run(COURSE)
    monkeypatch.chdir("my_exercises")
    assert "Edit ex01_step.py" in run(COURSE).out


@pytest.mark.parametrize("typed", ["python3.13", "'/my pythons/python'", '"C:\\New\\python"'])
def test_commands_in_hints_and_copies_are_spelt_for_this_python(run, monkeypatch, typed):
    for module in ("lessonkit.text.advice", "exercises.workbook"):
        monkeypatch.setattr(f"{module}.python", lambda: typed)
    last = [run(f"{COURSE} hint 7").out for _ in range(3)][-1]
    assert f"`{typed} {quoted(ROOT / 'squash.py')} curve`" in last
    copy = Path("my_exercises/ex29_forward.py").read_text()
    assert (f"run: {typed} -m exercises 29" in copy) == ('"' not in typed and os.sep == "/")
    assert verdicts(run)[28] == NOT_STARTED


def test_without_hypothesis_it_says_how_to_get_it(run, monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    assert "pip install hypothesis" in run(COURSE).refusal()


def finished(name):
    return STORED.read(f"finished/my_exercises/{STUBS[name].name}").decode()


# Those that are still our solutions are graded in test_course.py.
@pytest.mark.parametrize("name", [n for n in list(STUBS)[:24] if finished(n) != solution(n)])
def test_what_passed_in_the_first_version_passes_without_its_note(grade, name):
    assert grade(name, finished(name)).kind == DONE


def test_notes_from_the_first_version_count_unless_a_constant_was_pasted(run, grade, monkeypatch):
    restore("finished")
    pasted = solution("never_one").replace("st.floats(-100, 100)", "st.just(50.0)", 1)
    digest = hashlib.sha256(save("never_one", pasted).read_bytes()).hexdigest()[:16]
    Path(f"my_exercises/.notes/never_one-passed-{digest}").touch()

    def unlucky(name, path, scratch):
        return checker.check(name, path, scratch) if name == "never_one" else Verdict(MISSED)

    monkeypatch.setattr("exercises.worker.check_apart", unlucky)
    assert verdicts(run) == [DONE] * 9 + [PASTED] + [DONE] * 14 + [NOT_STARTED] * 13
    assert f"1. step: {DONE}" in run(f"{COURSE} 1").lines


def test_stubs_from_the_first_version_are_kept_and_can_be_finished(run, grade):
    restore("untouched")
    before = {path: path.read_bytes() for path in Path("my_exercises").glob("*.py")}
    assert verdicts(run) == [NOT_STARTED] * len(STUBS)
    assert "hint 2 of 3" in run(f"{COURSE} hint 2").out  # one had been taken
    assert all(path.read_bytes() == text for path, text in before.items())
    old = Path("my_exercises/ex01_step.py").read_text()
    save("step", old.replace("raise NotImplementedError", "assert step(z) == (z > 0)"))
    assert verdicts(run)[0] == DONE


def test_stubs_from_the_second_version_are_not_started_though_their_words_differ(run, monkeypatch):
    restore("untouched", STORED_SECOND)
    monkeypatch.delattr(worker, "check")
    assert verdicts(run) == [NOT_STARTED] * len(STUBS)


def test_a_finished_second_version_is_checked_once_more_and_stays_finished(run, grade, monkeypatch):
    restore("finished", STORED_SECOND)
    monkeypatch.setattr(checker, "TRIES", 3)
    assert verdicts(run) == [DONE] * 34 + [NOT_STARTED] * 3
    monkeypatch.delattr(worker, "check")
    assert "35. own_number: not started" in run(COURSE).lines


def test_a_wrong_file_that_passed_in_the_second_version_is_found_out(run, grade, monkeypatch):
    monkeypatch.setattr(checker, "PHASES", checker.PHASES[:-1])
    restore("rounding", STORED_SECOND)
    assert "uses ex25_own_neuron.py. Finish exercise 25 first" in run(f"{COURSE} 29").out
    said = run(COURSE).out
    assert f"25. own_neuron: {WRONG}\n  This file passed before, but" in said
    assert "Did you round" in said
    assert f"4. tanh: {DONE}" in (weak := run(f"{COURSE} 4")).lines
    assert "You could still improve it" in weak.out
