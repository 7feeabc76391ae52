"""The pupil's folder: a copy of the project, in which all that differs from it is their work.

The browser stores the work, and this folder lasts only until Stop or a reload. An entry's name is
its path, with a / at the end for a folder.
"""

from __future__ import annotations

import contextlib
import io
import itertools
import os
import zipfile
from pathlib import Path
from typing import Optional

Changes = dict[str, Optional[bytes]]  # each entry's new bytes, or None if it is work no longer
WRITING = os.O_WRONLY | os.O_RDWR


class Folder:
    """Keeps the files on disk in step with the browser's storage."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.originals: dict[str, bytes] = {}
        self.settled: dict[str, int] = {}  # the time of each entry that storage knows about
        self.times = itertools.count(1_000_000_000, 2)
        self.touched = False  # might something have been written since `changes` last looked?

    def install(self, archive: bytes) -> None:
        """Add files of the project, from a zip."""
        with zipfile.ZipFile(io.BytesIO(archive)) as packed:
            added = {name: packed.read(name) for name in packed.namelist()}
        folders = {f"{above.as_posix()}/" for name in added for above in Path(name).parents}
        added.update(dict.fromkeys(folders - {"./"}, b""))
        self.originals.update(added)
        for name, content in added.items():
            self.put(name, content)

    def put(self, name: str, content: bytes) -> None:
        """Write an entry that storage need not be told about."""
        path = self.root / name
        if name.endswith("/"):
            path.mkdir(parents=True, exist_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        self.settle(name)

    def settle(self, name: str) -> None:
        """Give a file a time of its own, long ago, so that any later write shows.

        Python also looks at this time before it uses a compiled copy of a lesson.
        """
        self.settled[name] = 0 if name.endswith("/") else next(self.times)
        os.utime(self.root / name, (self.settled[name], self.settled[name]))

    def forget(self, name: str) -> None:
        """Remove an entry, or put the project's own back in its place."""
        self.settled.pop(name, None)
        if name in self.originals:
            self.put(name, self.originals[name])
        elif name.endswith("/"):
            (self.root / name).rmdir()
        else:
            (self.root / name).unlink()

    def receive(self, changes: Changes) -> None:
        """Take in what the editor, another tab or an earlier visit has stored."""
        gone = [name for name, content in changes.items() if content is None]
        for name in sorted(gone, reverse=True):
            with contextlib.suppress(OSError):  # it is gone already, or a folder is still in use
                self.forget(name)
        for name, content in changes.items():
            if content is not None:
                with contextlib.suppress(OSError):  # two tabs gave one name to a file and a folder
                    self.put(name, content)
                if content == self.originals.get(name):  # an edit was undone, so storage can let go
                    self.settled.pop(name, None)

    def entries(self) -> dict[str, int]:
        """Everything in the folder, with the time of each file."""
        found = {}
        for folder, subfolders, names in os.walk(self.root):
            above = Path(folder).relative_to(self.root).as_posix()
            above = "" if above == "." else f"{above}/"
            found.update({f"{above}{name}/": 0 for name in subfolders})
            found.update({above + n: int(os.lstat(f"{folder}/{n}").st_mtime) for n in names})
        return found

    def changes(self) -> Changes:
        """What storage must be told, since it was last told."""
        entries = self.entries()
        changes: Changes = dict.fromkeys(self.settled.keys() - entries.keys())
        for name in changes:
            with contextlib.suppress(OSError):  # it is gone already
                self.forget(name)
        for name, time in entries.items():
            if time != self.settled.get(name):
                content = self.read(name)
                changes[name] = None if content == self.originals.get(name) else content
                self.settle(name)
        self.touched = False
        return changes

    def heard(self, event: str, details: tuple[object, ...]) -> None:
        """Note an audit event that may change a file. A widget has no time to look at them all."""
        flags = details[2] if event == "open" else 0
        if event in ("os.mkdir", "os.remove", "os.rename", "os.rmdir") or (
            isinstance(flags, int) and flags & WRITING
        ):
            self.touched = True

    def read(self, name: str) -> bytes:
        """An entry's bytes. A folder has none."""
        return b"" if name.endswith("/") else (self.root / name).read_bytes()

    def is_edited(self, name: str) -> bool:
        """Is this one of the project's Python files, which the pupil has changed?"""
        ours = name.endswith(".py") and name in self.originals
        return ours and self.read(name) != self.originals[name]

    def work(self) -> list[str]:
        """The names of all that the pupil has made or changed."""
        return sorted(n for n in self.entries() if n not in self.originals or self.is_edited(n))

    def original(self, name: str) -> bytes | None:
        """What a lesson or an exercise held before the pupil changed it."""
        return self.originals.get(name.replace("my_exercises/", "exercises/stubs/", 1))
