"""Lessons need no kit, two of them need nothing at all, and a pupil's copy runs its own code."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from conftest import LESSONS, PRINT_ALONE, ROOT
from makers import shape_folders

TINY_RUN = "train --data d --epochs 3"


def python(*words, path=""):
    """What a fresh Python prints in this folder, with nothing on its path but `path`."""
    env = {**os.environ, "PYTHONPATH": str(path)}
    done = subprocess.run([sys.executable, "-S", *words], capture_output=True, text=True, env=env)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def edited(lesson, old, new):
    source = (ROOT / f"{lesson}.py").read_text(encoding="utf-8")
    assert source.count(old) == 1
    Path("my_copy.py").write_text(source.replace(old, new), encoding="utf-8")
    return "my_copy.py"


def test_with_the_kit_deleted_every_lesson_passes_its_doctests_and_four_print_their_runs(run):
    for lesson in LESSONS:
        shutil.copy(ROOT / f"{lesson}.py", ".")
    out = python("-m", "doctest", "-v", *(f"{lesson}.py" for lesson in LESSONS))
    assert out.count("Test passed.") == len(LESSONS)
    for lesson, same in zip(PRINT_ALONE, ["--bias -4", "table", "--steps 6", "--seed 11"]):
        assert python(f"{lesson}.py") == run(f"{lesson}.py {same}").out


@pytest.mark.parametrize("lesson", ["neuron", "momo"])
def test_two_lessons_run_as_lone_files_and_in_a_notebook_cell(run, lesson):
    shutil.copy(ROOT / f"{lesson}.py", "lone.py")
    cell = "exec(open('lone.py', encoding='utf-8').read())"  # with a kernel's own arguments
    assert python("lone.py") == python("-c", cell, "-f", "kernel.json") == run(f"{lesson}.py").out


@pytest.mark.parametrize(
    ("lesson", "old", "new", "flags", "printed"),
    [
        ("neuron", "if z > 0 else", "if z > 5 else", "--inputs 1,1,0", "=  1  -> 0"),
        (
            "gate",
            "[-1, -1], 1.5)  # NAND",
            "[-1, -1], 2.5)",
            "table",
            "1 1 -> 1",
        ),
        ("squash", "0.0 if z < 0 else z", "z / 4", "curve --sums -2", "-0.500000"),
        ("momo", "(4, 610)]", "(4, 100)]", "--steps 20", "w =  85.67"),
        ("momo", "rate = 0.05", "rate = 0.2", "--steps 1", "runs away"),
        ("xor_train", "(1, 1, 0)]", "(1, 1, 1)]", "--rounds 300", "round  300: error 0.0031"),
        ("digits", "h * (1.0 - h)", "h", "check --hidden 2 --batch 1", "not agree"),
        ("digits", "rate / len(batch))", "0.0)", TINY_RUN, "It learned little"),
        ("conv", "z if z > 0.0 else 0.0", "0.0", f"{TINY_RUN} --filters 1", "It learned little"),
        ("tidy", "BOX = 10", "BOX = 2", "--shot t.png", "|" + " " * 28 + "|\n+"),
    ],
    ids=range(10),
)
def test_a_renamed_and_edited_copy_runs_its_own_code_with_flags(
    run, lesson, old, new, flags, printed
):
    shape_folders(Path("d"), each=2)
    out = python(edited(lesson, old, new), *flags.split(), path=ROOT)
    assert printed in out
    assert out != run(f"{lesson}.py {flags}").out


def test_a_notebook_that_runs_a_copy_twice_sees_the_edit_between(run):
    Path(edited("momo", "rate = 0.05", "rate = 0.2")).rename("first.py")
    edited("momo", "rate = 0.05", "rate = 0.01")
    twice = (
        "import runpy\nfor f in 'first.py', 'my_copy.py': runpy.run_path(f, run_name='__main__')"
    )
    out = python("-c", twice, "--steps", "1", path=ROOT)
    assert out == run("momo.py --steps 1 --rate 0.2").out + run("momo.py --steps 1 --rate 0.01").out


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_lesson_hands_its_own_command_line_to_the_kit(lesson):
    assert f" {lesson}.py" in python(ROOT / f"{lesson}.py", "--help")


YIELD = "            yield done + 1, len(pile) - at - len(batch)\n"
BATCH = "            batch = pile[at : at + recipe.batch]\n"


@pytest.mark.parametrize(
    ("old", "new", "flags", "printed"),
    [
        (YIELD, f"{YIELD}        print('mine', done, len(pile))\n", "", "mine 2 3"),
        (
            YIELD,
            f"{YIELD}            assert net.read(one.inputs)[0] > 0\n",
            "--skip-known",
            "epoch   3",
        ),
        (BATCH, f"{BATCH}            if at: break\n", "--batch 1", "epoch   3"),
        ("range(recipe.epochs):", "range(2 * recipe.epochs):", "--steady", "epoch   6"),
        ("steady: bool = False", "steady: bool = True", "", "The learning rate is 1.5.\n"),
        (
            YIELD,
            f"            net.layers = deepcopy(net.layers)\n{YIELD}",
            "--epochs 30",
            "training 100.0%",
        ),
    ],
    ids=["print", "print while skipping", "break", "more epochs", "default", "new lists"],
)
def test_the_kit_follows_a_pupils_edit_to_the_loop(run, old, new, flags, printed):
    shape_folders(Path("d"), each=2)
    epochs = [] if "--epochs" in flags else ["--epochs", "3"]
    out = python(edited("digits", old, new), *f"train --data d {flags}".split(), *epochs, path=ROOT)
    assert printed in out
    assert out.splitlines()[-1].startswith("test accuracy")
