"""Where a command's picture goes, settled before any work so that it replaces nothing of value."""

from __future__ import annotations

import glob
from pathlib import Path
from typing import Any

from lessonkit import charts
from lessonkit.disk import files
from lessonkit.text.messages import Refusal


def checked(values: dict[str, Any], typed: bool) -> Path | None:
    """The path for --shot, given every flag's value. A default name gives way to a user's file."""
    shot: Path | None = values.pop("shot", None)
    if not shot:
        return None
    if not typed:
        names = files.numbered(shot)
        free = (name for name in names if not files.is_taken(name) or charts.is_ours(name))
        return files.writable(next(free))
    target = files.writable(shot).resolve()
    for name, value in values.items():
        # A data set's pictures lie in its class folders, and never straight inside it.
        folders = (target.parent if name == "data" else target).parents if target.exists() else ()
        if any(path.resolve() in (target, *folders) for path in paths_in(value)):
            raise Refusal(f"the picture would replace {shot}; choose another --shot")
    return shot


def paths_in(value: object) -> list[Path]:
    """The paths in a flag's value, and the files that they match if they have a * in them."""
    values = value if isinstance(value, (list, tuple)) else [value]
    paths = [one for one in values if isinstance(one, Path)]
    return paths + [Path(match) for path in paths for match in glob.glob(str(path))]
