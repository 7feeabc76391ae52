"""Folders of pictures. A drawing is a PNG file in FOLDER/class or FOLDER/writer/class."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from lessonkit.disk import files
from lessonkit.disk.members import in_folder, is_clutter
from lessonkit.text.messages import Refusal, class_name, listed, natural

# What some system forbids in a folder's name. Pupils' folders move between systems.
UNFIT = re.compile(r'[<>:"/\\|?*]|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)
PICTURE = re.compile(r"\.(png|jpe?g|jfif|gif|bmp|tiff?|webp|p[bgp]m|hei[cf]|avif)$", re.I)


def is_picture(name: str) -> bool:
    """Does this file's name say that it is a picture?"""
    return bool(PICTURE.search(name))


def pictures_in(folder: Path) -> list[Path]:
    """The picture files in a folder and in the folders under it."""
    members = in_folder(folder) if folder.is_dir() else []
    return [folder.joinpath(*member.parts) for member in members if is_picture(member.name)]


def folder_name(text: str, flag: str) -> str:
    """A class's or a writer's name. It is refused unless every system allows it for a folder."""
    name = class_name(text)
    if not name or UNFIT.search(name) or is_clutter(name):
        raise Refusal(f"{flag}: a folder cannot be called {name!r}; use letters and digits")
    return name


def folders_in(folder: Path) -> dict[str, Path]:
    """The folders straight inside one, by name."""
    there = folder.iterdir() if folder.is_dir() else []
    found = {class_name(p.name): p for p in there if p.is_dir() and not is_clutter(p.name)}
    return {name: found[name] for name in sorted(found, key=natural)}


def is_a_writers(folder: Path) -> bool:
    """Does this folder hold classes, and no pictures of its own?"""
    return bool(folders_in(folder)) and not any(map(is_picture, os.listdir(folder)))


def spelt_as(name: str, known: Iterable[str]) -> str:
    """A name as it is already spelt, so that Cat goes into an existing cat."""
    return next((old for old in known if old.casefold() == name.casefold()), name)


class Collection:
    """The classes to ask for, and how many drawings each has so far, from this writer if named."""

    def __init__(self, folder: Path, classes: Sequence[str], writer: str | None = None) -> None:
        inside = folders_in(folder)
        writers = {name: path for name, path in inside.items() if is_a_writers(path)}
        loose = [name for name in inside if name not in writers]
        self.home = folder
        if writer is not None:
            writer = spelt_as(folder_name(writer, "--writer"), inside)
            if writer in loose and os.listdir(inside[writer]):
                raise Refusal(f"--writer: {writer} is a class in {folder}; give another name")
            self.home = inside.get(writer, folder / writer)
        elif writers and not (classes or loose):
            raise Refusal(f"{folder} has writers: {listed(list(writers))}; add --writer NAME")
        own = folders_in(self.home) if writer else {name: inside[name] for name in loose}
        others = [name for path in writers.values() for name in folders_in(path)]
        known = [name for name in [*own, *loose, *others] if name in own or name != writer]
        names = [spelt_as(folder_name(name, "--classes"), known) for name in classes]
        if len({name.casefold() for name in names}) < len(names):
            raise Refusal(f"--classes: {listed(classes)} names a class twice; give each once")
        names = names or sorted({spelt_as(name, known) for name in set(known)}, key=natural)
        if not names:
            raise Refusal(f"{folder} has no classes yet; name some, like --classes cat,fish,house")
        self.folders = {name: own.get(name, self.home / name) for name in names}
        self.counts = {name: len(pictures_in(path)) for name, path in self.folders.items()}
        for path in self.folders.values():
            files.writable(path / new_name())

    def make_folders(self) -> None:
        """Give each class its folder now, so that one with no drawing yet is not forgotten."""
        for path in self.folders.values():
            path.mkdir(parents=True, exist_ok=True)

    def fewest(self) -> str:
        """The class with the fewest drawings. Asking for it keeps the classes even."""
        return min(self.counts, key=self.counts.__getitem__)

    def add(self, name: str, png: bytes) -> Path:
        """Save a drawing of a class."""
        path = files.write_new(self.folders[name] / new_name(), png)
        self.counts[name] += 1
        return path

    def rescue(self, name: str, png: bytes) -> Path:
        """Save a drawing as the program ends. If its own folder fails, use the temporary one."""
        try:
            return self.add(name, png)
        except OSError:
            return files.write_new(Path(tempfile.gettempdir(), new_name()), png)

    def remove(self, name: str, path: Path) -> None:
        """Delete a drawing that `add` saved."""
        path.unlink(missing_ok=True)
        self.counts[name] -= 1

    def tally(self) -> str:
        """Each class with its count."""
        return listed([f"{name}: {count}" for name, count in self.counts.items()])


def new_name() -> str:
    """A random name, so that folders from several pupils merge without a clash."""
    return f"{os.urandom(8).hex()}.png"
