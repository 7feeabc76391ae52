"""The files in a folder or in a zip archive, listed and opened in one way."""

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

MOST_FILES = 250_000
PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
LOCKED, UTF_8 = 0x1, 0x800  # flags of a file in an archive
UNICODE_PATH = b"up"  # the extra field in which some programs give a name again, in UTF-8
UNZIP = "unzip it, and name the folder"
CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "icon\r"}


class Member(NamedTuple):
    """A file on disk or inside an archive; or an empty folder, whose `name` is empty."""

    parts: tuple[str, ...]  # its folders, from the one that the user named, and then its name
    shown: str
    size: int
    opener: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        return self.parts[-1]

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


def on_disk(path: str, parts: tuple[str, ...]) -> Member:
    """One file as a member."""
    size = os.path.getsize(path) if os.path.exists(path) else 0  # a broken link fails when read
    return Member(parts, path, size, lambda: Path(path).open("rb"))


def in_folder(root: Path) -> list[Member]:
    """Everything under a folder, in an order that is the same on every system."""

    def fail(error: OSError) -> None:
        raise error

    members: list[Member] = []
    seen = set()
    for folder, subfolders, names in os.walk(root, onerror=fail, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:  # a link may lead back to where we have been
            subfolders.clear()
            continue
        seen.add(real)
        subfolders[:] = sorted(name for name in subfolders if not is_clutter(name))
        names = [name for name in names if not is_clutter(name)]
        if len(members) + len(names) > MOST_FILES:
            raise Refusal(f"{root} holds over {MOST_FILES:,} files; name a folder inside it")
        above = Path(folder).relative_to(root).parts
        if above and not names and not subfolders:
            names = [""]
        members += [on_disk(str(Path(folder, name)), (*above, name)) for name in names]
    return sorted(members, key=lambda member: member.parts)


def stated_count(archive: Path) -> int:
    """How many files a very large archive has. Its Zip64 record says so, 98 bytes from its end."""
    with archive.open("rb") as file:
        file.seek(max(0, archive.stat().st_size - 98))
        record = file.read()
    return int.from_bytes(record[32:40], "little") if record.startswith(b"PK\6\6") else 0


def decoded_parts(info: zipfile.ZipInfo) -> tuple[str, ...]:
    """The folders and the name of an archive's file. Bytes that are not UTF-8 are spelt out."""
    path = info.orig_filename.encode("utf-8" if info.flag_bits & UTF_8 else "cp437")
    mark = b"\1" + zlib.crc32(path).to_bytes(4, "little")  # ties a field to the name that it is for
    before, found, after = info.extra.partition(mark)
    if found and before[-4:-2] == UNICODE_PATH:
        path = after[: int.from_bytes(before[-2:], "little") - len(mark)]
    *folders, name = path.replace(b"\\", b"/").decode("utf-8", "backslashreplace").split("/")
    return (*(folder for folder in folders if folder not in ("", ".")), name)


def in_archive(path: Path) -> list[Member]:
    """Everything in a zip, in the order that its folder would give."""
    try:
        archive = zipfile.ZipFile(path) if stated_count(path) <= MOST_FILES else None
        if not archive or len(archive.infolist()) > MOST_FILES:
            raise Refusal(f"{path} holds over {MOST_FILES:,} files; zip a part of it")
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Refusal(f"{path} is not a whole zip file; download it again") from None
    members = []
    for info in archive.infolist():
        parts = decoded_parts(info)
        if parts == ("",) or any(map(is_clutter, parts)):
            continue
        if info.flag_bits & LOCKED:
            raise Refusal(f"{path} has a password; {UNZIP}")
        if info.compress_type not in PACKINGS:
            raise Refusal(f"{path} uses a method that Python lacks, such as Deflate64; {UNZIP}")
        shown = "/".join([str(path), *parts]).rstrip("/")
        members.append(Member(parts, shown, info.file_size, partial(archive.open, info)))
    members.sort(key=lambda member: member.parts)
    following = [*(member.parts for member in members[1:]), ()]
    return [  # a folder's own entry is kept only if nothing inside it follows
        member
        for member, after in zip(members, following)
        if member.name or after[: len(member.parts) - 1] != member.parts[:-1]
    ]


def archive_of(path: Path) -> Path | None:
    """The archive that a path names, or that it leads into."""
    return next(
        (p for p in (path, *path.parents) if p.suffix.lower() == ".zip" and p.is_file()), None
    )


def at(path: Path) -> Member | list[Member]:
    """The file at a path, or everything under it. A path may go on inside an archive."""
    if archive := archive_of(path):
        inner = path.relative_to(archive).parts
        under = [m for m in in_archive(archive) if m.parts[: len(inner)] == inner]
        if under and under[0].parts == inner:
            return under[0]
        if under or not inner:
            return [m._replace(parts=m.parts[len(inner) :]) if inner else m for m in under]
    elif path.exists():
        return in_folder(path) if path.is_dir() else on_disk(str(path), (path.name,))
    raise Refusal(f"there is nothing at {path}; name a folder, a zip or a CSV file")


def beside(path: Path) -> list[Member]:
    """The files that may belong with this one: those in its folder, or in its archive."""
    if archive := archive_of(path):
        return in_archive(archive)
    return [on_disk(str(p), (p.name,)) for p in sorted(path.parent.iterdir()) if p.is_file()]
