"""Which files the names, folders and patterns on a command line stand for."""

from __future__ import annotations

import glob
from collections.abc import Sequence
from pathlib import Path

from lessonkit.disk.members import in_folder

SUFFIXES = "png jpg jpeg jfif gif bmp tif tiff webp pbm pgm ppm heic heif avif".split()  # noqa: SIM905


def is_picture(name: str) -> bool:
    """Does this file's name say that it is a picture?"""
    return name.lower().rpartition(".")[2] in SUFFIXES


def inside(folder: Path) -> list[Path]:
    """The picture files in a folder and in the folders under it."""
    members = in_folder(folder) if folder.is_dir() else []
    return [folder.joinpath(*member.parts) for member in members if is_picture(member.parts[-1])]


def among(paths: Sequence[Path]) -> list[Path]:
    """The files that were named, with each folder opened and each * pattern filled in."""
    found = []
    for path in paths:
        if path.exists():
            found += inside(path) or [path]
        else:  # shells on Windows leave *.png as it is
            found += sorted(map(Path, glob.glob(str(path)))) or [path]
    return found
