"""Files that come in and go out: "Open" overwrites nothing, and "Save my work" makes one zip."""

from __future__ import annotations

import io
import re
import tempfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import raster
from lessonkit import pictures
from lessonkit.disk import files, members
from lessonkit.text.messages import Refusal
from web.folder import Folder

MARKER, FORMAT = "neurons-by-hand.txt", "Neurons by Hand work, format 1\n"
OPENED, CODE = "opened", "opened-code"  # folders for work zips, and for Python files
MOST_BYTES, MOST_FILES = 300_000_000, 30_000  # of one zip, unpacked
PLAIN_PNG = 2_600_000  # pixels; the browser makes a larger PNG smaller, as it does a photo


class Photo(NamedTuple):
    """A picture that the browser must decode, and the name that its PNG file is to have."""

    name: str
    content: bytes


def plain_name(name: str) -> str:
    """A file's name without the characters that a command line or some system would trip on.

    >>> plain_name("Asha's work (1).zip"), plain_name("../आशा.png")
    ('Asha-s-work-1.zip', 'आशा.png')
    """
    name = re.sub(r"""[\x00-\x20"#$&'()*/:;<>?[\\\]`|]+""", "-", name)
    return re.sub(r"-\.", ".", name).strip("-.")[-80:] or "file"


def inside(name: str) -> bool:
    """Does this path stay inside the folder?"""
    path = PurePosixPath(name)
    return bool(path.parts) and not (path.is_absolute() or ".." in path.parts or "\\" in name)


def place(folder: Folder, name: str, content: bytes) -> str:
    """Write a file under its name, or else a numbered one. The same bytes are kept only once."""
    for path in files.numbered(folder.root / name):
        if not files.is_taken(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        if path.is_file() and path.read_bytes() == content:
            break
    return path.relative_to(folder.root).as_posix()


def packed(folder: Folder) -> bytes:
    """All of the pupil's work as a zip. The same work always gives the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(zipfile.ZipInfo(MARKER), FORMAT)
        for name in folder.work():
            if name != MARKER:
                entry = zipfile.ZipInfo(name)
                entry.external_attr = (0o40755 if entry.is_dir() else 0o100644) << 16
                archive.writestr(entry, folder.read(name), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def checked_zip(content: bytes) -> zipfile.ZipFile:
    """A zip that is whole and not too large."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        entries = archive.infolist()
        if len(entries) > MOST_FILES or sum(entry.file_size for entry in entries) > MOST_BYTES:
            limits = f"{MOST_FILES:,} files or {MOST_BYTES // 10**6} MB"
            raise Refusal(f"it holds over {limits}; zip a part of it")
        if archive.testzip():
            raise zipfile.BadZipFile
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Refusal("this zip is damaged or has a password; ask for it again") from None
    return archive


def is_work(name: str, content: bytes) -> bool:
    """Is this a zip that "Save my work" made?"""
    return name.lower().endswith(".zip") and MARKER in checked_zip(content).namelist()


def needs_decoding(name: str, content: bytes) -> bool:
    """Is this a picture that our own PNG reader cannot read, or would read slowly?"""
    if content.startswith(b"\x89PNG"):
        width, height = (int.from_bytes(content[at : at + 4], "big") for at in (16, 20))
        return width * height > PLAIN_PNG
    return pictures.is_picture(name)


def pictures_in(archive: Path) -> list[Photo]:
    """The pictures in a zip, named as they would be in a folder of the zip's name."""
    found = []
    for member in members.in_archive(archive):
        if pictures.is_picture(member.name) and inside(within := "/".join(member.parts)):
            with member.open() as file:
                found.append(Photo(f"{archive.stem}/{within}", file.read()))
    return found


def take(folder: Folder, name: str, content: bytes, album: str) -> tuple[list[str], list[Photo]]:
    """Keep a file that was opened. Returns what was written, and the photos still to decode."""
    again = re.search(r" \(\d+\)(?=\.zip$)", name)  # --data knows "Asha (1).zip" as Asha's
    if is_work(name, content):
        owner = plain_name(name[: again.start() if again else -len(".zip")])
        return [place(folder, f"{OPENED}/{owner}{again[0] if again else ''}.zip", content)], []
    name = plain_name(name)
    if name.lower().endswith((".py", ".pyc")):  # at the top, a lesson might import it
        return [place(folder, f"{CODE}/{name}", content)], []
    found = [Photo(f"{album}/{name}", content)] if pictures.is_picture(name) else []
    if name.lower().endswith(".zip"):
        with tempfile.TemporaryDirectory() as scratch:
            (archive := Path(scratch, name)).write_bytes(content)
            found = pictures_in(archive)
        if all(photo.content.startswith(b"\x89PNG") for photo in found):
            found = []  # --data reads such a zip as it is
    if not found:
        return [place(folder, name, content)], []
    written = [place(folder, *photo) for photo in found if not needs_decoding(*photo)]
    return written, [photo for photo in found if needs_decoding(*photo)]


def keep_photo(folder: Folder, name: str, width: int, rgba: bytes) -> str:
    """Keep the pixels that the browser decoded, as the kind of PNG that is quickest to read."""
    pixels, color_type = bytearray(rgba), 6
    height = len(pixels) // (4 * width)
    if pixels[3::4].count(255) == width * height:  # nothing shows through
        del pixels[3::4]
        color_type = 2
    step = len(pixels) // height
    rows = b"".join(b"\0" + pixels[at : at + step] for at in range(0, len(pixels), step))
    header = width.to_bytes(4, "big") + height.to_bytes(4, "big") + bytes([8, color_type, 0, 0, 0])
    chunks = {b"IHDR": header, b"IDAT": zlib.compress(rows, 1), b"IEND": b""}
    png = b"\x89PNG\r\n\x1a\n" + b"".join(raster.chunk(*chunk) for chunk in chunks.items())
    return place(folder, str(PurePosixPath(name).with_suffix(".png")), png)


def put_back(folder: Folder, zip_name: str) -> dict[str, str]:
    """Unpack the pupil's own zip, code and all. Returns the files that had to take new names."""
    archive = checked_zip(folder.read(zip_name))
    if not archive.read(MARKER).startswith(FORMAT.encode()):
        raise Refusal("a newer version of this site saved it; reload this web page")
    names = [name for name in archive.namelist() if name != MARKER]
    if not all(map(inside, names)):
        raise Refusal("it names files outside your folder, so it was not unpacked")
    renamed = {}
    for name in names:
        path = folder.root / name
        if name.endswith("/"):
            path.mkdir(parents=True, exist_ok=True)
        elif path.is_file() and path.read_bytes() == folder.original(name):
            path.write_bytes(archive.read(name))  # the original can always be had again
        elif archive.read(name) != folder.original(name) or not path.exists():
            renamed[name] = place(folder, name, archive.read(name))
    (folder.root / zip_name).unlink()
    return {name: new for name, new in renamed.items() if new != name}
