"""The digits and hypothesis are downloaded only when a command first needs them.

Python cannot wait for a download. So the command is broken off, and the web page fetches the
part, drops whatever the command wrote, and runs it again.
"""

from __future__ import annotations

import os
from pathlib import Path


class Needed(BaseException):
    """Breaks off a command. It is not an Exception, so that no lesson catches it."""


class Extras:
    """Notices a command reaching for a part that is not here yet."""

    def __init__(self, root: Path) -> None:
        self.missing = {"digits", "hypothesis"}
        self.digits = {str(path) for path in root.glob("lessonkit/data/*.gz")}  # empty for now
        self.needed = ""

    def need(self, part: str) -> None:
        """Break off the command, unless the part is here."""
        if part in self.missing:
            self.needed = part
            raise Needed

    def heard(self, event: str, details: tuple[object, ...]) -> None:
        """Python reports here each file that is opened, as an audit event."""
        reading = event == "open" and details[1] == "r"
        if reading and os.path.abspath(str(details[0])) in self.digits:
            self.need("digits")

    def find_spec(self, name: str, *where: object) -> None:
        """Python asks here about each module that it looks for, as `sys.meta_path` has us first."""
        if name == "hypothesis":
            self.need("hypothesis")
