"""Other Pythons print the same and train the same. NEURONS_PYTHONS lists those to try."""

import os
import subprocess
from pathlib import Path

import pytest

from lessonkit.disk import SAMPLES

from conftest import ROOT
from makers import shape_folders

OTHERS = [path for path in os.environ.get("NEURONS_PYTHONS", "").split(os.pathsep) if path]
COMMANDS = [
    "neuron.py",
    "gate.py collapse",
    *(f"squash.py {mode}" for mode in ("hand", "curve", "plot", "bearing", "gate", "pick", "cost")),
    "momo.py --shot bowl.png",
    "xor_train.py --explain",
    "handwriting.py read pen.png",
    "digits.py trace",
    "conv.py show 4",
    "playground.py train --epochs 3",
    "digits.py test --data d --model ours.json",
    "examine.py stencils --model ours.json",
]
TRAIN = "digits.py train --data d --epochs 3 --jiggle --stop-early --save"


@pytest.mark.parametrize("python", OTHERS)
def test_the_same_output_and_the_same_network(run, python):
    def theirs(command):
        script, *words = command.split()
        done = subprocess.run([python, ROOT / script, *words], capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    shape_folders(Path("d"))
    Path("pen.png").write_bytes((SAMPLES / "blue-pen.png").read_bytes())
    run(f"{TRAIN} ours.json")
    theirs(f"{TRAIN} theirs.json")
    assert Path("theirs.json").read_bytes() == Path("ours.json").read_bytes()
    for command in COMMANDS:
        assert theirs(command) == run(command).out, command
