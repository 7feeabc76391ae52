"""Files and folders: listing them, and writing them so that nothing is lost."""

from pathlib import Path

KIT = Path(__file__).resolve().parent.parent
DATA, SAMPLES = KIT / "data", KIT / "samples"
READER = DATA / "reader.json"


def is_bundled(word: object) -> bool:
    """Is this the word that names our digits, or our reader? A path never is."""
    return isinstance(word, str) and word.strip().lower() == "bundled"
