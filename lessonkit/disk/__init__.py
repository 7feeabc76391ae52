"""Files and folders: listing them, and writing them so that nothing is lost."""

from pathlib import Path

KIT = Path(__file__).resolve().parent.parent
DATA, SAMPLES = KIT / "data", KIT / "samples"
READER = DATA / "reader.json"
