"""Picture files in folders, where the folder that holds a picture is its class."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from lessonkit import pages, pictures
from lessonkit.datasets.piles import Pile, Piles
from lessonkit.disk.members import Member
from lessonkit.text.messages import Refusal, listed
from lessonkit.text.names import class_name
from tidy import Picture

ROLE = re.compile(
    r"(?:.*[-_ ])?(train|test|val)(?:ing|id|idation)?[-_ ]?(?:set|data|images)?", re.IGNORECASE
)


def is_labelled(member: Member) -> bool:
    """Is this a picture inside a folder?"""
    return len(member.parts) > 1 and pictures.is_picture(member.parts[-1])


def role_of(member: Member) -> str:
    """What the nearest Train or Test folder above its class says. A class may be `train`."""
    above = [match[1].lower() for match in map(ROLE.fullmatch, member.parts[:-2]) if match]
    return above[-1] if above else ""


def pile(members: Sequence[Member]) -> Pile:
    """Picture files, each to be decoded and searched for ink when it is asked for."""

    def picture(at: int) -> Picture:
        with members[at].open() as file, pictures.named(members[at].shown):
            pictures.check_length(members[at].size)
            return pages.writing(pictures.decode(file.read()))

    names = {folder: class_name(folder) for folder in {member.parts[-2] for member in members}}
    labels = [names[member.parts[-2]] for member in members]
    return Pile(labels, picture, lambda at: members[at].shown)


def piles(members: Sequence[Member], warnings: list[str]) -> Piles:
    """The pictures in class folders. Any file that is passed over is named."""
    by_role: dict[str, list[Member]] = {}
    for member in filter(is_labelled, members):
        by_role.setdefault(role_of(member), []).append(member)
    strays = [member for member in members if not is_labelled(member)]
    loose = by_role.pop("", [])
    unsorted = [member for member in loose if ROLE.fullmatch(member.parts[-2])]
    if by_role:  # beside a real split, what lies straight in Train or Test has no label
        strays += unsorted
        loose = [member for member in loose if not ROLE.fullmatch(member.parts[-2])]
    elif len(unsorted) == len(loose):
        raise Refusal("Train and Test hold pictures, not classes; sort them into a folder a class")
    if loose:
        by_role[""] = loose
    if strays:
        names = listed([member.shown for member in strays], most=5)
        warnings.append(f"left out, as not pictures in a class's folder: {names}")
    if "val" in by_role:
        spare = by_role.pop("val")
        if by_role.setdefault("test", spare) is not spare:
            warnings.append(
                f"left out, as neither training nor test: {len(spare):,} validation pictures"
            )
    return {role: partial(pile, own) for role, own in by_role.items()}
