"""What a reader of the lessons need not read. CONTRIBUTING.md has a map of its rooms.

It also offers the four functions of `notebook.py`, which docs/python.md shows in use.
"""

import importlib
from typing import TYPE_CHECKING

__all__ = ["load", "load_digits", "read_file", "save"]

if TYPE_CHECKING:
    from lessonkit.notebook import load, load_digits, read_file, save
else:

    def __getattr__(name: str) -> object:
        """Fetch the four only when one is used, so that a small command starts quickly."""
        if name not in __all__:
            raise AttributeError(f"module 'lessonkit' has no attribute {name!r}")
        return getattr(importlib.import_module("lessonkit.notebook"), name)
