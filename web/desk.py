"""Every job that the web page can ask of Python. Each takes and returns plain data."""

from __future__ import annotations

import contextlib
import io
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from lessonkit.text.messages import Refusal, listed, natural
from web import opening
from web.extras import Extras, Needed
from web.folder import Changes, Folder
from web.screen import Screen, Show
from web.shell import Command

Reply = dict[str, Any]
MOST_TEXT = 1_000_000  # bytes of a file that the editor opens


class Desk:
    """The pupil's folder, and the command that is running in it."""

    def __init__(self, root: Path, project: bytes, show: Show) -> None:
        self.folder, self.show = Folder(root), show
        self.folder.install(project)
        self.extras = Extras(root)
        self.command: Command | None = None

    def hook(self) -> None:
        """Have Python tell us of the files that it opens and the modules that it looks for."""
        sys.addaudithook(self.folder.heard)
        sys.addaudithook(self.extras.heard)
        sys.meta_path.insert(0, self.extras)
        sys.pycache_prefix, sys.dont_write_bytecode = tempfile.mkdtemp(), False

    def do(self, job: str, arguments: list[Any], received: Changes) -> Reply:
        """Take in what was stored, do one job, and say what must be stored now."""
        self.folder.receive(received)
        self.extras.needed = ""
        reply: Reply = {}
        try:
            reply["result"] = getattr(self, job)(*arguments)
        except Needed:
            self.close()
        except Refusal as refusal:
            reply["refusal"] = str(refusal)
        except OSError as error:
            reply["refusal"] = f"{error.strerror}; choose another name"
        changes = self.folder.changes() if job != "answer" or self.folder.touched else {}
        return {**reply, "needs": self.extras.needed, "changes": changes}

    def install(self, part: str, archive: bytes) -> None:
        """Add the digits, or hypothesis."""
        self.extras.missing.discard(part)
        if part == "digits":
            self.folder.install(archive)
        else:
            zipfile.ZipFile(io.BytesIO(archive)).extractall(packages := tempfile.mkdtemp())
            sys.path.append(packages)

    def run(self, line: str) -> Reply:
        """Run a command line. It stays open if it shows a widget."""
        self.close()
        self.command = command = Command(self.folder.root, Screen(self.show))
        command.run(line)
        edited = [name for name in command.files_used() if self.folder.is_edited(name)]
        if command.status or not command.screen.widget:
            self.close()
        return {
            "status": command.status,
            "widget": self.command is not None,
            "edited": edited,
            "named": [name for name in command.files_named() if name not in edited],
        }

    def answer(self, event: str) -> str | None:
        """The widget's reply to an event."""
        return self.command.answer(event) if self.command else None

    def close(self) -> None:
        """End the command that is open, if any."""
        command, self.command = self.command, None
        if command:
            command.close()

    def listing(self, above: str) -> list[Reply]:
        """The pupil's files and folders that lie straight inside a folder, or at the top for ""."""
        counts: dict[str, int] = {}
        for name in self.folder.work():
            first, slash, _ = name.removeprefix(above).partition("/")
            if name.startswith(above) and first and not first.startswith("."):
                entry = above + first + slash
                counts[entry] = counts.get(entry, 0) + (not name.endswith("/") and "/." not in name)
        return [{"name": name, "files": counts[name]} for name in sorted(counts, key=natural)]

    def path(self, name: str) -> Path:
        """Where a file of this name lies."""
        if not opening.inside(name):
            raise Refusal(f"{name!r} is not a name inside your folder")
        return self.folder.root / name

    def content(self, name: str) -> bytes:
        """A file's bytes."""
        if not self.path(name).is_file():
            raise Refusal(f"there is no file {name}")
        return self.folder.read(name)

    def source(self, name: str) -> Reply:
        """A text file for the editor: its text, its original, and a command that runs it."""
        if len(content := self.content(name)) > MOST_TEXT:
            raise Refusal(f"{name} is too long to edit here")
        try:
            text = content.decode()
        except UnicodeDecodeError:
            raise Refusal(f"{name} is not text in UTF-8, so it cannot be edited here") from None
        original = self.folder.original(name)
        command = f"python {name}" if name.endswith(".py") else ""
        if name.startswith("my_exercises/") and original:
            command = f"python -m exercises {int(Path(name).name[2:4])}"
        elif name.startswith("exercises/"):
            command = ""
        return {"text": text, "original": original and original.decode(), "command": command}

    def free(self, name: str) -> Path:
        """The path for a new file. It may not replace a file, or hide a module of Python's."""
        if (path := self.path(name)).exists():
            raise Refusal(f"there is a {name} already; choose another name")
        if path.suffix == ".py" and path.stem in getattr(sys, "stdlib_module_names", sys.modules):
            raise Refusal(f"Python has a {path.name} of its own; choose another name")
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def create(self, name: str) -> None:
        """Make an empty file."""
        self.free(name).touch()

    def rename(self, name: str, new: str) -> None:
        """Give a file or a folder another name, or move it into a folder."""
        self.path(name).rename(self.free(new))

    def remove(self, name: str) -> None:
        """Delete a file or a folder. A lesson comes back as it was at first."""
        with contextlib.suppress(FileNotFoundError):  # another tab was quicker
            if self.path(name).is_dir():
                shutil.rmtree(self.path(name))
            else:
                self.path(name).unlink()

    def pack(self, owner: str) -> Reply:
        """The zip for "Save my work", named after the pupil."""
        return {"name": f"{opening.plain_name(owner)}.zip", "bytes": opening.packed(self.folder)}

    def take(self, name: str, content: bytes, album: str) -> Reply:
        """Keep a file that was opened. A picture goes into the folder `album`."""
        written, photos = opening.take(self.folder, name, bytes(content), album)
        return {"written": written, "photos": [photo._asdict() for photo in photos]}

    def keep_photo(self, name: str, width: int, rgba: bytes) -> str:
        """Keep a photo that the browser has decoded."""
        return opening.keep_photo(self.folder, name, width, rgba)

    def after_opening(self, written: list[str]) -> Reply:
        """What to say once files are kept: where they are, and what can be done with them."""
        zips = [name for name in written if name.startswith(f"{opening.OPENED}/")]
        return {
            "said": f"Kept as {listed(written, 5)}." if written else "",
            "own": zips[0] if len(zips) == 1 else None,
            "command": f"python digits.py train --data {opening.OPENED} --jiggle" if zips else "",
        }

    def put_back(self, name: str) -> str:
        """Unpack the pupil's own zip, and say what happened."""
        renamed = opening.put_back(self.folder, name)
        clashes = [f"{old} is {new}" for old, new in renamed.items() if "/." not in old]
        note = f" Some names were taken, so the zip's {listed(clashes, 5)}." if clashes else ""
        return f"Your files are back.{note}"
