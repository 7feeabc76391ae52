"""A folder of collected drawings: one folder a class, one PNG file a drawing."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from lessonkit import pictures
from lessonkit.disk import files
from lessonkit.disk.members import is_clutter
from lessonkit.text.messages import Refusal, listed
from lessonkit.text.names import class_name

# What some system forbids in a folder's name. Pupils' folders move between systems.
UNFIT = re.compile(r'[<>:"/\\|?*]|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)


def folder_name(text: str) -> str:
    """A class's name, if a folder can have just that name everywhere."""
    name = class_name(text)
    if UNFIT.search(name) or is_clutter(name):
        raise Refusal(f"--classes: a folder cannot be called {name!r}; use letters and digits")
    return name


class Collection:
    """The classes to ask for, and how many drawings each has so far."""

    def __init__(self, folder: Path, classes: Sequence[str]) -> None:
        there = sorted(folder.iterdir()) if folder.is_dir() else []
        known = {class_name(p.name): p for p in there if p.is_dir() and not is_clutter(p.name)}
        names = [folder_name(name) for name in classes] or list(known)
        if not names:
            raise Refusal(f"{folder} has no classes yet; name some, like --classes cat,fish,house")
        spellings = {name.casefold(): name for name in [*names, *known]}
        if len({name.casefold() for name in names}) < len(names):
            raise Refusal(f"--classes: {listed(names)} names a class twice; give each once")
        names = [spellings[name.casefold()] for name in names]  # Cat goes into an existing cat
        self.folders = {name: known.get(name, folder / name) for name in names}
        self.counts = {name: len(pictures.inside(path)) for name, path in self.folders.items()}
        for name in names:
            files.writable(self.new_path(name))

    def wanted(self) -> str:
        """The class with the fewest drawings, so that the classes stay even."""
        return min(self.counts, key=self.counts.__getitem__)

    def new_path(self, name: str) -> Path:
        """A random name, so that folders from several pupils merge without a clash."""
        return files.unused(self.folders[name] / f"{os.urandom(8).hex()}.png")

    def add(self, png: bytes) -> None:
        """Save a drawing of the wanted class."""
        name = self.wanted()
        files.write_whole(self.new_path(name), png)
        self.counts[name] += 1

    def tally(self) -> str:
        """Each class with its count."""
        return listed([f"{name}: {count}" for name, count in self.counts.items()])
