"""Writing files so that none is left half written and no work is lost to a bad path."""

from __future__ import annotations

import contextlib
import itertools
import os
import time
from collections.abc import Iterator
from pathlib import Path

from lessonkit.text.messages import Refusal

PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8, 1.5)  # seconds between tries at a file that is in use


def at_home(word: str | os.PathLike[str]) -> Path:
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
        with contextlib.suppress(FileExistsError):  # another run is making the same trial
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
        replace(scratch, path)
    except OSError as error:  # it would name the scratch file, or no file at all
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with contextlib.suppress(OSError):
            scratch.unlink()


def replace(scratch: Path, path: Path) -> None:
    """Put a file in another's place. On Windows a virus scanner may hold either for a moment."""
    for pause in PAUSES:
        try:
            return os.replace(scratch, path)
        except PermissionError:
            time.sleep(pause)
    return os.replace(scratch, path)


def numbered(path: Path) -> Iterator[Path]:
    """The path itself, then name-2, name-3..."""
    yield path
    for number in itertools.count(2):
        yield path.with_stem(f"{path.stem}-{number}")


def is_taken(path: Path) -> bool:
    """Does anything have this name, if only a broken link?"""
    return os.path.lexists(path)


def unused(path: Path) -> Path:
    """The first of a path's numbered names that is free."""
    return next(name for name in numbered(path) if not is_taken(name))


def write_new(path: Path, content: bytes) -> Path:
    """Write to the first free numbered name, and return it. Two programs never get the same one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    while True:
        name = unused(path)
        try:
            name.touch(exist_ok=False)
        except FileExistsError:
            continue
        try:
            write_whole(name, content)
        except BaseException:
            name.unlink(missing_ok=True)
            raise
        return name
