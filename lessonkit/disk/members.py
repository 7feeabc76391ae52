"""The files in a folder or in a zip, listed and opened in one way."""

from __future__ import annotations

import contextlib
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from lessonkit.text.messages import Refusal

MOST_FILES = 1_000_000
CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "icon\r"}


class Member(NamedTuple):
    """A file on disk or inside a zip."""

    parts: tuple[str, ...]  # its folders, from the one that the user named, and then its name
    shown: str
    size: int
    opener: Callable[[], IO[bytes]]

    @contextlib.contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The file's bytes. Damage found while they are read becomes a refusal."""
        try:
            with self.opener() as file:
                yield file
        except (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError) as error:
            cause = "it is damaged, locked or cut short; fetch it again"
            if isinstance(error, OSError) and error.strerror:
                cause = f"{error.strerror}; check that it is there and that you may read it"
            raise Refusal(f"{self.shown} cannot be read: {cause}") from None


def is_clutter(name: str) -> bool:
    """Is this something that an operating system left behind?"""
    return name.startswith(".") or name.lower() in CLUTTER


def on_disk(path: Path, parts: tuple[str, ...]) -> Member:
    """One file as a member."""
    size = path.stat().st_size if path.exists() else 0  # a broken link is named when it is read
    return Member(parts, str(path), size, lambda: path.open("rb"))


def in_folder(root: Path) -> list[Member]:
    """Every file under a folder, in an order that is the same on every system."""

    def fail(error: OSError) -> None:
        raise error

    members, seen = [], set()
    for folder, subfolders, names in os.walk(root, onerror=fail, followlinks=True):
        real = os.path.realpath(folder)
        subfolders[:] = [] if real in seen else sorted(n for n in subfolders if not is_clutter(n))
        if real not in seen:  # a link may lead back to where we have been
            above = Path(folder).relative_to(root).parts
            members += [on_disk(Path(folder, n), (*above, n)) for n in names if not is_clutter(n)]
        seen.add(real)
        if len(members) > MOST_FILES:
            raise Refusal(f"{root} holds over {MOST_FILES:,} files; name a folder inside it")
    return sorted(members, key=lambda member: member.parts)


def in_zip(path: Path) -> list[Member]:
    """Every file in a zip, in the order that its folder would give."""
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Refusal(f"{path} is not a whole zip file; download it again") from None
    members = []
    for info in archive.infolist():
        name = info.filename.replace("\\", "/")
        if not info.flag_bits & 0x800:  # macOS writes UTF-8 without setting the flag for it
            with contextlib.suppress(UnicodeError):
                name = name.encode("cp437").decode("utf-8")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if parts and not name.endswith("/") and not any(map(is_clutter, parts)):
            shown = f"{path}/{name}"
            members.append(Member(parts, shown, info.file_size, partial(archive.open, info)))
    if len(members) > MOST_FILES:
        raise Refusal(f"{path} holds over {MOST_FILES:,} files; zip a part of it")
    return sorted(members, key=lambda member: member.parts)
