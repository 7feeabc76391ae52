"""EMNIST's mapping files, which say what character each label stands for."""

from __future__ import annotations

import re
from collections.abc import Sequence

from lessonkit.disk.members import Member
from lessonkit.text.messages import class_name

PREFIX = re.compile(r"emnist-[a-z]+-", re.I)


def characters(file: Member, beside: Sequence[Member]) -> dict[str, str]:
    """Each label's character, if the file is EMNIST's and its mapping is there."""
    if not (prefix := PREFIX.match(file.name)):
        return {}
    for member in beside:
        if member.name.lower() == f"{prefix[0].lower()}mapping.txt":
            with member.open() as mapping:
                pairs = re.findall(rb"^(\d\d?) (\d{2,3})\b", mapping.read(10**4), re.M)
            return {str(int(label)): class_name(chr(int(code))) for label, code in pairs}
    return {}
