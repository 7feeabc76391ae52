"""What a loader has to tell the user, kept until a command prints it."""

from __future__ import annotations

from lessonkit.text.messages import Refusal

MOST_CAUSES = 3


class Remarks:
    """Use it in a `with`, and a refusal also tells what had been left out before it."""

    def __init__(self) -> None:
        self.summary: list[str] = []  # what was taken for what
        self.warnings: list[str] = []  # what was left out or looks wrong

    def __enter__(self) -> Remarks:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, Refusal) and self.warnings:
            causes = [f"[{warning}]" for warning in self.warnings[:MOST_CAUSES]]
            if (more := len(self.warnings) - MOST_CAUSES) > 0:
                causes.append(f"[and {more:,} more]")
            raise type(error)(" ".join([str(error), *causes])) from None


def counted(number: int, thing: str) -> str:
    """A number of things.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{number:,} {thing}{'s' * (number != 1)}"
