"""Redraw the pictures in docs/pictures, each with the command that a reader would type.

For example:

    python tools/draw_docs.py
"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PICTURES = {
    "one-digit": "digits.py show 4",
    "trace": "digits.py trace",
    "sigmoid": "squash.py curve",
    "playground": "playground.py train",
    "filters": "conv.py show 4",
    "four": "squash.py plot",
    "pass": "squash.py cost",
    "xor": "gate.py table",
    "bowl": "momo.py --rate 0.12 --steps 20",
    "xor-learned": "xor_train.py",
    "overfit": "examine.py overfit",
    "stencils": "examine.py stencils",
    "mistakes": "examine.py mistakes",
}

if __name__ == "__main__":
    for name, command in PICTURES.items():
        shot = f"docs/pictures/{name}.png"
        words = [sys.executable, *command.split(), "--shot", shot]
        subprocess.run(words, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        print(f"wrote {shot}")
