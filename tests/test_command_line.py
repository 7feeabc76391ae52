"""What every command promises: forgiving about spelling, and one clear line for bad input."""

import contextlib
import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from test_other_pythons import OTHERS

import conv
import lessonkit
from lessonkit.commands import parser
from lessonkit.disk import SAMPLES, files
from lessonkit.text import advice, progress

from conftest import COMMANDS, ROOT, commands_of

NASTY = ["", "1e999", "-1", "0", "nan", "inf", "-inf", "tnah", "1,,2", "9" * 5000, "1e50", "-1e50"]
SMALL = {"data": "--data=small.csv", "examples": "--examples=6"}
QUICK = {**SMALL, "epochs": "--epochs=1", "hidden": "--hidden=2", "filters": "--filters=1"}
NEEDED = {  # what else a mode must be given to get to its work, and soon through it
    "": {"rounds": "--rounds=3"},
    "train": {**QUICK, "points": "--points=4"},
    "check": {**QUICK, "batch": "--batch=1"},
    "show": {"data": "--data=small.csv", "model": "--model=small.json"},
    "test": {"data": "--data=small.csv", "model": "--model=small.json"},
    "read": {"files": SAMPLES / "seven.png", "model": "--model=small.json"},
    "cut": {"files": SAMPLES / "seven.png", "into": "--into=out", "across": "--across=7,8"},
    "collect": {"folder": "collected", "classes": "--classes=a,b"},
    **{mode: {**SMALL, "model": "--model=small.json"} for mode in ("mistakes", "bias")},
    **dict.fromkeys(["overfit", "stencils", "neighbors", "data", "play"], SMALL),
}
CLASHES = {"down": "across", "layers": "hidden"}  # each of these takes the place of the other


def every_flag():
    for lesson in COMMANDS:
        module = commands_of(lesson)
        for name, mode in module.MODES.items():
            for flag in parser.defaults(mode, module.FLAGS):
                if module.FLAGS[flag].read:
                    yield lesson, name if len(module.MODES) > 1 else "", flag


class Opened(BaseException):
    """The flags were fine, and a widget was about to open."""


@pytest.fixture(scope="module")
def small_files(tmp_path_factory, some_digits):
    folder, some = tmp_path_factory.mktemp("small"), [one for one in some_digits if one.label < 2]
    rows = [",".join(map(str, [one.label, *one.inputs])) for one in some[:10]]
    (folder / "small.csv").write_text("\n".join(rows))
    lessonkit.save(conv.untrained(conv.USUAL, 2, filters=1), folder / "small.json", [])
    return folder


@pytest.mark.parametrize(("lesson", "mode", "flag"), list(every_flag()))
def test_no_value_of_any_flag_gives_a_traceback_or_a_nan(
    run, monkeypatch, briefly, small_files, lesson, mode, flag
):
    def stop(*_, **__):
        raise Opened

    monkeypatch.setattr("lessonkit.widgets.show", stop)
    shutil.copytree(small_files, ".", dirs_exist_ok=True)
    briefly(1)
    module = commands_of(lesson)
    takes = set(parser.defaults(module.MODES[mode or module.BARE], module.FLAGS))
    takes -= {flag, CLASHES.get(flag), "data" * (lesson == "playground")}
    others = [word for name, word in NEEDED.get(mode, {}).items() if name in takes]
    typed = [] if module.FLAGS[flag].positional else [f"--{flag}"]
    for value in NASTY:
        try:
            result = run(f"{lesson}.py {mode}", *others, *typed, value)
        except Opened:
            continue
        if result.status:
            assert len(result.refusal()) < 400 or value == NASTY[9]
            assert not (typed and re.search("given twice|same thing| needs [A-Z]+ ", result.err))
        elif value != "nan" or flag not in ("into", "save"):  # a file may be called that
            assert not re.search(r"\bnan\b", result.out)
        if mode == "train" and (flag, value) in [("seed", "0"), ("rate", "1e50"), ("hidden", "0")]:
            assert "test accuracy" in result.out or "blew up" in result.err


@pytest.mark.parametrize(
    "words",
    [
        ["pick", "--scores", "−1.42,−0.35,−2.10,−0.88,−0.61,−3.05"],
        ["pick", "--scores", "-1.42, -0.35, -2.10, -0.88, -0.61, -3.05"],
        ["pick", "--scores", "-1.42,", "-0.35,", "-2.10", ",-0.88", ",", "-0.61,-3.05"],
        ["pick", "--scores=-1.42,-0.35,-2.1,-0.88,-0.61,-305e-2"],
        ["-scores", "-1.42,-0.35,-2.10,-0.88,-0.61,-3.05", "-mode", "pick"],
        ["–scores", "-1.42,-0.35,-2.10,-0.88,-0.61,-3.05", "pick"],
    ],
)
def test_numbers_as_people_type_and_paste_them(run, words):
    assert run("squash.py", *words).lines == run("squash.py pick").lines


def test_an_exponent_may_start_with_a_minus(run):
    assert "-0.001000" in run("squash.py bearing --gain -1e-3").out


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("squash.py curv", "no mode 'curv'; choose one of hand, curve"),
        ("squash.py --gain 2", "a mode must come first"),
        ("squash.py bearing --gian 2", "did you mean --gain?"),
        ("squash.py bearing --gain", "--gain"),
        ("squash.py bearing --gain nan", "--gain: 'nan' is not a number"),
        ("squash.py bearing --gain inf", "--gain: inf is too large"),
        ("squash.py curve --gain 2", "--gain goes with bearing, not with curve"),
        ("squash.py pick --scores 1,2", "give 6 values with commas between them, not 2"),
        ("squash.py cost --creatures 0", "whole number from 1"),
        ("squash.py cost --sizes 1,2,99999", "whole number from 1 to 2,000"),
        ("squash.py plot --shot four.jpg", "end it in .png"),
        ("momo.py --bills 1-160", "like 1:160,2:300"),
        ("momo.py --bills 0:160", "needs some plates"),
        ("momo.py --rate -1", "not above 0"),
        ("gate.py try --weights 1", "give 2 weights, not 1"),
        ("digits.py train --squash sigmod", "choose one of bare, step"),
        ("digits.py train --jiggle=no", "--jiggle takes no value"),
        ("digits.py train --forget", "add --model"),
        ("playground.py train --layers 5000,5000", "give smaller --layers"),
        ("digits.py train extra", "'extra' is not understood"),
        ("handwriting.py read", "FILE"),
        ("digits.py train --hidden 40,20", "several sizes with --layers"),
        ("digits.py train --filters 8", "--help lists"),
        ("momo.py --rate 0.1 -rate=0.2", "--rate is given twice"),
        ("digits.py train --jiggle --jiggle", "--jiggle is given twice"),
        ("digits.py train --hidden 5 --layers 4,3", "--layers and --hidden set the same thing"),
        ("digits.py check --layers 4,0", "whole number from 1 to 5,000"),
        ("digits.py check --layers 5000,5000,5000", "give smaller --layers"),
    ],
)
def test_bad_input_is_named(run, command, said):
    assert said in run(command).refusal()


@pytest.mark.parametrize("lesson", [*COMMANDS, "raster"])
def test_each_lesson_runs_bare_and_has_help_with_examples(run, lesson):
    assert len(run(f"{lesson}.py").lines) > 4
    assert f"    python {lesson}.py" in run(f"{lesson}.py --help").out


def test_a_modes_help_has_its_flags_defaults_and_examples(run):
    out = " ".join(run("digits.py train -h").out.split())
    assert "(default: 32)" in out
    assert "python digits.py train --save" in out
    assert "digits.py check" not in out


@pytest.mark.parametrize("flag", ["--save", "--shot"])
@pytest.mark.parametrize("path", ["file/x.png", "folder.png", "x" * 300 + ".png"])
def test_a_bad_path_is_refused_before_the_training(run, flag, path):
    Path("file").touch()
    Path("folder.png").mkdir()
    result = run("digits.py train", flag, path)
    assert str(Path(path)) in result.refusal()
    assert result.out == ""


def test_a_default_picture_name_replaces_only_a_picture_of_ours(run):
    mine = Path("squash-four.png")
    assert "wrote squash-four.png" in run("squash.py plot").out
    assert "wrote squash-four.png" in run("squash.py plot").out
    edited = mine.read_bytes().replace(b"IDAT", b"IDAT\1", 1)
    for content in (edited, (SAMPLES / "seven.png").read_bytes(), b""):
        mine.write_bytes(content)
        assert "wrote squash-four-2.png" in run("squash.py plot").out
        assert mine.read_bytes() == content
    assert "wrote squash-four.png" in run("squash.py plot --shot squash-four.png").out


@pytest.mark.parametrize("named", ["c.png", "c*.png", ".", "../*/c.png"])
def test_a_picture_never_replaces_an_input(run, named):
    seven = (SAMPLES / "seven.png").read_bytes()
    Path("c.png").write_bytes(seven)
    assert "would replace c.png" in run("handwriting.py read --shot c.png", named).refusal()
    assert Path("c.png").read_bytes() == seven


def test_checking_a_path_leaves_nothing_behind(run, monkeypatch):
    made, mkdir = [], Path.mkdir
    monkeypatch.setattr(
        Path, "mkdir", lambda path, *a, **k: (made.append(path), mkdir(path, *a, **k))
    )
    assert "needs some plates" in run("momo.py --shot a/b/c.png --bills 0:160").refusal()
    assert Path("a/b").resolve() in made
    assert os.listdir() == []


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    files.write_whole(tmp_path / "model", b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*model"):
        files.write_whole(tmp_path / "model", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("failures", [2, 99])
def test_a_file_that_a_virus_scanner_holds_is_waited_for(tmp_path, monkeypatch, failures):
    tries, replace = iter(range(failures)), os.replace

    def held(*paths):
        if next(tries, None) is not None:
            raise PermissionError(13, "Access is denied")
        replace(*paths)

    (tmp_path / "model").write_bytes(b"old")
    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr(files.time, "sleep", lambda _: None)
    with pytest.raises(PermissionError) if failures == 99 else contextlib.nullcontext():
        files.write_whole(tmp_path / "model", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [
        b"old" if failures == 99 else b"new"
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such names")
def test_control_characters_in_names_do_not_reach_the_terminal(run):
    Path("a\x1b[2J\n.png").write_bytes((SAMPLES / "seven.png").read_bytes())
    Path("b\x07\n.png").write_text("no picture")
    _, out, err = run("handwriting.py read . --shot", "c\x1b.png")
    assert r"a\x1b[2J\n.png: 7" in out
    assert r"wrote c\x1b.png" in out
    assert err.startswith(r"b\x07\n.png: ")


@pytest.mark.parametrize(
    ("platform", "executable", "on_path", "venv", "typed"),
    [
        ("linux", "bin/python3", {"python3": "bin/python3"}, False, "python3"),
        ("win32", "Py/python.exe", {"python": "Py/python.exe", "py": "py.exe"}, False, "python"),
        ("win32", "My Py/python.exe", {"python": "S/python.exe", "py": "py.exe"}, False, "py -3.9"),
        ("win32", "My Py/pythonw.exe", {"py": "py.exe"}, False, "py -3.9"),
        ("linux", "a/bin/python", {"python": "b/python"}, False, str(Path("a/bin/python"))),
        ("linux", "v/bin/python", {"python": "bin/python"}, True, str(Path("v/bin/python"))),
    ],
)
def test_advice_names_a_python_that_the_user_has(
    tmp_path, monkeypatch, platform, executable, on_path, venv, typed
):
    monkeypatch.chdir(tmp_path)
    here = Path.cwd()
    system = SimpleNamespace(platform=platform, executable=str(here / executable), base_prefix="")
    system.version_info = (3, 9, 1)
    system.prefix = str(here / "v") if venv else ""
    monkeypatch.setattr(advice, "sys", system)
    monkeypatch.setattr("shutil.which", lambda name: name in on_path and here / on_path[name])
    assert advice.python() == typed


def test_idle_gets_a_line_of_progress_now_and_then_and_no_redrawing(monkeypatch):
    class Shell(io.StringIO):
        def isatty(self):
            return True

    seconds = iter(range(1000))
    monkeypatch.setattr(progress, "monotonic", lambda: next(seconds))
    monkeypatch.setattr(sys, "stderr", Shell())
    list(progress.watched(range(12), "training"))
    lines = sys.stderr.getvalue().split("\n")
    assert [line.partition("] ")[2] for line in lines] == [" 50%, 0:06 left", "100%, 0:00 left", ""]
    assert "\r" not in sys.stderr.getvalue()


def test_a_closed_pipe_ends_quietly(tmp_path):
    command = [sys.executable, ROOT / "momo.py", "--rate", "1e-9", "--steps", "100000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline().startswith(b"step 1")
        child.stdout.close()
        assert child.stderr.read() == b""


def test_output_survives_a_cp1252_console_from_any_folder(tmp_path):
    (tmp_path / "\u0915.png").write_bytes((SAMPLES / "seven.png").read_bytes())
    done = subprocess.run(
        [sys.executable, ROOT / "handwriting.py", "read", "."],
        cwd=tmp_path,
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"\u0915.png: 7" in done.stdout


def test_ctrl_c_ends_quietly(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(progress.Bar, "advance", interrupt)
    assert run("xor_train.py --seed 1") == (130, "", "")


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_the_time_left_and_only_on_a_terminal(capsys, monkeypatch, terminal):
    seconds = iter(range(0, 1000, 10))
    monkeypatch.setattr(progress, "monotonic", lambda: next(seconds))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert list(progress.watched(range(4), "training")) == [0, 1, 2, 3]
    out, err = capsys.readouterr()
    assert out == ""
    if terminal:
        assert "training [######..................]  25%, 0:30 left" in err
        assert err.endswith(" \r")
    else:
        assert err == ""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
@pytest.mark.parametrize("python", [sys.executable, *OTHERS])
def test_help_in_a_colour_terminal_is_plain_text(python):
    ours, theirs = os.openpty()
    env = {**os.environ, "TERM": "xterm-256color", "FORCE_COLOR": "1"}
    with subprocess.Popen([python, ROOT / "digits.py", "train", "-h"], stdout=theirs, env=env):
        shown = b""
        while b"examples:" not in shown:
            shown += os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)
    assert b"--examples N|all" in shown
    assert b"\x1b" not in shown and b"x1b" not in shown


@pytest.mark.parametrize(("managed", "virtual"), [(False, False), (True, True), (True, False)])
def test_a_python_that_refuses_pip_is_given_a_virtual_environment(
    tmp_path, monkeypatch, managed, virtual
):
    if managed:
        (tmp_path / "EXTERNALLY-MANAGED").touch()
    monkeypatch.setattr("sysconfig.get_path", lambda _: tmp_path)
    monkeypatch.setattr(sys, "prefix", "v" if virtual else sys.base_prefix)
    command = advice.install("pillow")
    assert "pip install pillow" in command
    assert ("-m venv .venv" in command) == (managed and not virtual)
