"""From a grey page to the writing on it."""

from lessonkit.pages.ink import find as writing

__all__ = ["writing"]
