"""The files in a folder or in a zip archive, listed and opened in one way."""

from __future__ import annotations

import contextlib
import os
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from lessonkit.text.messages import Refusal

MOST_FILES = 250_000
MOST_LIST_BYTES = 400 * MOST_FILES  # of an archive's list of its files
PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
LOCKED, UTF_8 = 0x1, 0x800  # flags of a file in an archive
UNICODE_PATH = 0x7075  # the extra field in which some programs give a name again, in UTF-8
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


def too_long(archive: Path) -> Refusal:
    """The refusal of an archive with too many files."""
    return Refusal(f"{archive} holds over {MOST_FILES:,} files; zip a part of it")


def check_length(path: Path) -> None:
    """Refuse an archive of too many files from its end record, before its list is read."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 2**16 - 200))  # a comment may follow the record
        tail = file.read()
    end = tail.rfind(b"PK\5\6")
    if end < 0 or len(tail) < end + 22:
        raise zipfile.BadZipFile
    files, length = struct.unpack_from("<HI", tail, end + 10)
    if end >= 76 and tail.startswith(b"PK\6\6", end - 76):  # Zip64 has wider fields, just before
        files, length = struct.unpack_from("<QQ", tail, end - 76 + 32)
    if files > MOST_FILES or length > MOST_LIST_BYTES:
        raise too_long(path)


def stated_name(info: zipfile.ZipInfo, raw: bytes) -> bytes | None:
    """A file's name in UTF-8, if the archive has a Unicode Path field that belongs to this name."""
    extra, start = info.extra, struct.pack("<BI", 1, zlib.crc32(raw))  # a version, and a checksum
    while len(extra) >= 4:
        kind, length = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + length], extra[4 + length :]
        if kind == UNICODE_PATH and field.startswith(start):
            return field[len(start) :]
    return None


def decoded_parts(info: zipfile.ZipInfo) -> tuple[str, ...]:
    """The folders and the name of an archive's file. Bytes that are not UTF-8 are spelt out."""
    raw = info.orig_filename.encode("utf-8" if info.flag_bits & UTF_8 else "cp437")
    path = (stated_name(info, raw) or raw).replace(b"\\", b"/")  # macOS does not flag its UTF-8
    *folders, name = path.decode("utf-8", "backslashreplace").split("/")
    return (*(folder for folder in folders if folder not in ("", ".")), name)


def in_archive(path: Path) -> list[Member]:
    """Everything in a zip, in the order that its folder would give."""
    try:
        check_length(path)
        archive = zipfile.ZipFile(path)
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
            packing = "Deflate64" if info.compress_type == 9 else "a method"
            raise Refusal(f"{path} is packed with {packing} that Python cannot unpack; {UNZIP}")
        shown = "/".join([str(path), *parts]).rstrip("/")
        members.append(Member(parts, shown, info.file_size, partial(archive.open, info)))
    members.sort(key=lambda member: member.parts)
    following = [*(member.parts for member in members[1:]), ()]
    members = [
        member
        for member, after in zip(members, following)
        if member.name or after[: len(member.parts) - 1] != member.parts[:-1]
    ]
    if len(members) > MOST_FILES:  # some programs count only to 65,535
        raise too_long(path)
    return members


def readable(members: list[Member], archive: Path) -> list[Member]:
    """The same files, if their folders' names can be read. One that wraps them all need not be."""
    folders = {member.parts[:-1] for member in members}
    above = [set(folder[:-1]) for folder in folders if len(folder) > 1]
    wrappers = set.intersection(*above) if above else set()
    if any("\\x" in name and name not in wrappers for folder in folders for name in folder):
        raise Refusal(
            f"{archive} does not say which alphabet its folders' names are in, "
            f"as happens with older Windows; {UNZIP}"
        )
    return members


def archive_of(path: Path) -> Path | None:
    """The archive that a path names, or that it leads into."""
    return next(
        (p for p in (path, *path.parents) if p.suffix.lower() == ".zip" and p.is_file()), None
    )


def at(path: Path) -> Member | list[Member]:
    """The file at a path, or everything under it. A path may go on inside an archive."""
    if archive := archive_of(path):
        inner = path.relative_to(archive).parts
        if not inner:
            return readable(in_archive(archive), archive)
        under = [m for m in in_archive(archive) if m.parts[: len(inner)] == inner]
        if under and under[0].parts == inner:
            return under[0]
        if under:
            return readable([m._replace(parts=m.parts[len(inner) :]) for m in under], archive)
    elif path.exists():
        return in_folder(path) if path.is_dir() else on_disk(str(path), (path.name,))
    raise Refusal(f"there is nothing at {path}; name a folder, a zip or a CSV file")


def beside(path: Path) -> list[Member]:
    """The files that may belong with this one: those in its folder, or in its archive."""
    if archive := archive_of(path):
        return in_archive(archive)
    return [on_disk(str(p), (p.name,)) for p in sorted(path.parent.iterdir()) if p.is_file()]
