"""Writing files so that none is left half written and no work is lost to a bad path."""

from __future__ import annotations

import contextlib
import itertools
import os
from pathlib import Path

from lessonkit import Refusal


def at_home(word: str) -> Path:
    """The path with a leading ~ made into the home folder."""
    return Path(os.path.expanduser(word))


def scratch_beside(path: Path) -> Path:
    """A hidden name that nothing else uses, in the same folder."""
    return path.with_name(f".{os.urandom(6).hex()}.part")


def writable(path: Path) -> Path:
    """The same path, once a trial has shown that a file can be written there."""
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a plain file; give a file's name")
        if path.exists() and not os.access(path, os.W_OK):
            raise Refusal(f"{path} is read-only; choose another name")
        real = Path(os.path.realpath(path))
        missing = [folder for folder in real.parents if not folder.exists()]
        real.parent.mkdir(parents=True, exist_ok=True)
        trial = scratch_beside(real) if real.exists() else real
        trial.touch(exist_ok=False)
        trial.unlink()
        for folder in missing:
            with contextlib.suppress(OSError):  # somebody else has begun to use it
                folder.rmdir()
    except OSError as error:
        raise Refusal(f"cannot write {path} ({error.strerror}); choose another place") from None
    return path


def write_whole(path: Path, content: bytes) -> None:
    """Write a file all at once, making its folders: it is either whole or as it was before."""
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = scratch_beside(path)
    try:
        with scratch.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def unused(path: Path) -> Path:
    """The path itself if nothing has that name, or else the first free name-2, name-3..."""
    numbered = (path.with_stem(f"{path.stem}-{n}") for n in itertools.count(2))
    return next(name for name in itertools.chain([path], numbered) if not name.exists())
