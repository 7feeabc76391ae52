"""Picture files in folders: FOLDER/split/writer/class/picture, where only the class is needed."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import partial

from lessonkit import pages, pictures
from lessonkit.datasets.classes import in_order, spellings
from lessonkit.datasets.piles import TEST, TRAIN, UNSPLIT, Pile, Piles
from lessonkit.datasets.remarks import Remarks
from lessonkit.datasets.split_folders import VALIDATION, Folder, split_folders, split_named
from lessonkit.disk.members import Member
from lessonkit.text.messages import Refusal, class_name, listed
from tidy import Picture

USES = (TRAIN, TEST, VALIDATION)
SPARE = re.compile(r"back.?up|\bcopy\b|\bold\b", re.I)
Place = tuple[str, str, str]  # a split, a class and a writer
Placed = tuple[Member, str, str]  # a picture file, its class and its writer


def is_labelled(member: Member) -> bool:
    """Is this a picture inside a folder?"""
    return len(member.parts) > 1 and pictures.is_picture(member.name)


def class_folders(files: Sequence[Member]) -> dict[Folder, Folder]:
    """For each folder of pictures, the folder that names their class. A few have none.

    A folder with both pictures and folders is a class, unless most of its pictures lie deeper,
    as a writer's do. In a single folder, they must be far more: it may only say `more`.
    """
    own = Counter(file.parts[:-1] for file in files)
    deeper: dict[Folder, list[int]] = defaultdict(list)
    for folder, count in own.items():
        for depth in range(1, len(folder)):
            if not SPARE.search(folder[depth]):
                deeper[folder[:depth]].append(count)
    classes = {f for f in own if own[f] * (4 if len(deeper[f]) == 1 else 1) >= sum(deeper[f])}
    above = {f: [f[:k] for k in range(1, len(f) + 1) if f[:k] in classes] for f in own}
    return {folder: found[0] for folder, found in above.items() if found}


def labelled(files: Sequence[Member]) -> dict[Folder, Folder]:
    """The same, less the folders that are a Train or a Test with no classes in it."""
    homes = class_folders(files)
    classes = set(homes.values())
    bare = {folder for folder in classes if split_named(folder[-1])}
    if bare == classes:
        raise Refusal("Train and Test hold pictures, not classes; sort them into a folder a class")
    splits = {f[:k] for f in classes for k in range(1, len(f)) if split_named(f[k - 1])}
    unsorted = {folder for folder in bare if folder[:-1] in {split[:-1] for split in splits}}
    return {folder: home for folder, home in homes.items() if home not in unsorted}


def placed(homes: Collection[Folder], splits: dict[Folder, str]) -> dict[Folder, Place]:
    """Each class folder's split, class and writer. The nearest folder above it says each.

    A folder that everyone has is nobody's name, and `Cy - Copy` is by Cy.
    """
    above = {home: [home[:depth] for depth in range(len(home) - 1, 0, -1)] for home in homes}
    names = {h: [class_name(f[-1]) for f in above[h] if f not in splits] for h in homes}
    shared = set.intersection(*map(set, names.values())) if homes else set()
    writers = {h: next((name for name in names[h] if name not in shared), "") for h in homes}
    one_name = spellings(Counter(writers.values()), (), Remarks())
    return {
        home: (
            next((splits[folder] for folder in above[home] if folder in splits), UNSPLIT),
            class_name(home[-1]),
            one_name[writers[home]],
        )
        for home in homes
    }


def question(places: Collection[Place], remarks: Remarks) -> None:
    """Point out a layout like 7/Ann, where the classes may lie above the writers."""
    classes, writers = (in_order({place[k] for place in places}) for k in (1, 2))
    are_digits = all(len(name) == 1 and name.isdecimal() for name in writers)
    count_pupils = writers == [str(k + 1) for k in range(len(writers))]
    if len(writers) > 1 and are_digits and not count_pupils and not set(classes) & set(writers):
        remarks.warnings.append(
            f"took {listed(writers, 3)} for writers and {listed(classes, 3)} for classes; "
            "if the digits are the classes, arrange the folders as writer/digit"
        )


def pile(files: Sequence[Placed], has_writers: bool) -> Pile:
    """Picture files, each to be decoded and searched for ink when it is asked for."""
    members, labels, writers = zip(*files)

    def picture(at: int) -> Picture:
        with members[at].open() as file, pictures.named(members[at].shown):
            return pages.writing(pictures.from_file(file, members[at].size))

    return Pile(labels, lambda at: members[at].shown, picture, writers if has_writers else ())


def piles(members: Sequence[Member], remarks: Remarks) -> Piles:
    """The pictures in class folders. Any file or folder that is passed over is named."""
    homes = labelled(list(filter(is_labelled, members)))
    splits = split_folders(set(homes.values()))
    of_home = placed(dict.fromkeys(homes.values()), splits)
    places = {folder: of_home[home] for folder, home in homes.items()}
    by_split: dict[str, list[Placed]] = {TRAIN: [], UNSPLIT: [], TEST: [], VALIDATION: []}
    strays: list[str] = []
    empty: list[str] = []
    for member in members:
        if is_labelled(member) and member.parts[:-1] in places:
            split, label, writer = places[member.parts[:-1]]
            by_split[split].append((member, label, writer))
        else:
            (strays if member.name else empty).append(member.shown)

    if not by_split[TEST]:
        by_split[TEST], by_split[VALIDATION] = by_split[VALIDATION], []
    if spare := by_split.pop(VALIDATION):
        remarks.warnings.append(
            f"left out, as neither training nor test: {len(spare):,} validation pictures"
        )
    for cause, names in (("not pictures in a class's folder", strays), ("empty folders", empty)):
        if names:
            remarks.warnings.append(f"left out, as {cause}: {listed(names, most=5)}")
    if splits:
        named = {use: ["/".join(f) for f in sorted(splits) if splits[f] == use] for use in USES}
        training = listed(named[TRAIN], 3) or "the other folders"
        testing = listed(named[TEST] or named[VALIDATION], 3)
        remarks.summary.append(f"took {training} for training and {testing} for testing")
    question(of_home.values(), remarks)
    has_writers = len({writer for _, _, writer in places.values()} - {""}) > 1
    return {split: partial(pile, files, has_writers) for split, files in by_split.items() if files}
