"""Picture files in folders, where the folder that holds a picture is its class."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from lessonkit import Picture, Refusal, ink, listed, pictures, warn
from lessonkit.datasets.piles import Pile, Piles, class_name
from lessonkit.members import Member

ROLES = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["test", "testing"], "test"),
    **dict.fromkeys(["val", "valid", "validation"], "validation"),
}


def is_labelled(member: Member) -> bool:
    """Is this a picture inside a folder?"""
    return len(member.parts) > 1 and pictures.is_picture(member.parts[-1])


def role_of(member: Member) -> str:
    """What the nearest Train or Test folder above its class says. A class may be `train`."""
    above = [ROLES[part.lower()] for part in member.parts[:-2] if part.lower() in ROLES]
    return above[-1] if above else ""


def pile(members: Sequence[Member]) -> Pile:
    """Picture files, each to be decoded and searched for ink when it is asked for."""

    def picture(at: int) -> Picture:
        with members[at].open() as file, pictures.named(members[at].shown):
            pictures.check_length(members[at].size)
            return ink.find(pictures.decode(file.read()))

    names = {folder: class_name(folder) for folder in {member.parts[-2] for member in members}}
    labels = [names[member.parts[-2]] for member in members]
    return Pile(labels, picture, lambda at: members[at].shown)


def piles(members: Sequence[Member]) -> Piles:
    """The pictures in class folders. Any file that is passed over is named."""
    by_role: dict[str, list[Member]] = {}
    for member in filter(is_labelled, members):
        by_role.setdefault(role_of(member), []).append(member)
    if all(member.parts[-2].lower() in ROLES for own in by_role.values() for member in own):
        raise Refusal("Train and Test hold pictures, not classes; sort them into a folder a class")
    if strays := [member.shown for member in members if not is_labelled(member)]:
        warn(f"left out, as not pictures in a class's folder: {listed(strays, most=5)}")
    if "validation" in by_role:
        spare = by_role.pop("validation")
        if by_role.setdefault("test", spare) is not spare:
            warn(f"left out, as neither training nor test: {len(spare):,} validation pictures")
    return {role: partial(pile, own) for role, own in by_role.items()}
