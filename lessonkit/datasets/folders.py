"""Picture files in folders: FOLDER/split/writer/class/picture, where only the class is needed."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

from lessonkit import pages, pictures
from lessonkit.datasets.classes import in_order, spellings
from lessonkit.datasets.items import TEST, TRAIN, UNSPLIT, Item, Parts, Remarks
from lessonkit.disk.members import UNZIP, Member
from lessonkit.text.messages import Refusal, class_name, listed
from tidy import Picture

VALIDATION = "val"
WORD = re.compile(r"(train|test|val)(?:ing|id|idation)?(?:set|data|dataset|image|img)?s?")
SPARE = re.compile(r"back.?up|\bcopy\b|\bold\b", re.I)
NOBODY = ("my-", "our-")  # my-drawings and our-class do not say who drew
Folder = tuple[str, ...]


def split_named(name: str) -> str:
    """The split that a name has as one of its words, if just one.

    >>> [split_named(name) for name in ("mnistTest", "TRAINING 2", "Trainor", "train_test")]
    ['test', 'train', '', '']
    """
    words = re.findall("[a-z]+", re.sub("(?<=[a-zA-Z])(?=[A-Z][a-z])", " ", name).lower())
    found = {match[1] for match in map(WORD.fullmatch, words) if match}
    return found.pop() if len(found) == 1 else ""


def splits_among(names: Collection[str]) -> dict[str, str]:
    """The split that each of some folders, side by side, is named for.

    With nothing else beside them, `mnisttrain` and `mnisttest` need not keep their words apart.
    With no Train beside her, Val is a pupil.
    """
    run_in = {
        name: split_named(name) or "".join(re.findall("train|test", name.lower())) for name in names
    }
    if set(run_in.values()) - {VALIDATION} == {TRAIN, TEST}:
        return run_in
    named = {name: split_named(name) for name in names}
    meant = (TRAIN, TEST, VALIDATION) if TRAIN in named.values() else (TEST,)
    return {name: split for name, split in named.items() if split in meant}


def split_folders(classes: Collection[Folder]) -> dict[Folder, str]:
    """The splits above some class folders. There must be something to train on and to test on."""
    inside: dict[Folder, set[str]] = {}
    for folder in classes:
        for depth in range(len(folder) - 1):
            inside.setdefault(folder[:depth], set()).add(folder[depth])
    found = {
        (*parent, name): split
        for parent, names in inside.items()
        for name, split in splits_among(names).items()
    }
    if TEST not in found.values():
        found = {folder: split.replace(VALIDATION, TEST) for folder, split in found.items()}
    if TRAIN in found.values():
        return found if len(set(found.values())) > 1 else {}
    homes = {folder[:-1] for folder in classes}  # a Test may lie among the classes that it tests
    return {f: split for f, split in found.items() if split == TEST and f[:-1] in homes}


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
    """The same, without a Train or a Test that has no classes in it."""
    homes = class_folders(files)
    classes = set(homes.values())
    bare = {folder for folder in classes if split_named(folder[-1])}
    if bare == classes:
        raise Refusal("Train and Test hold pictures, not classes; sort them into a folder a class")
    splits = {f[:k] for f in classes for k in range(1, len(f)) if split_named(f[k - 1])}
    unsorted = {folder for folder in bare if folder[:-1] in {split[:-1] for split in splits}}
    return {folder: home for folder, home in homes.items() if home not in unsorted}


def writers_of(above: dict[Folder, list[str]]) -> dict[Folder, str]:
    """Each class folder's writer, from the names above it. There must be two writers, or none.

    It is the nearest name that not everyone has. `Cy - Copy` is by Cy.
    """
    shared = set.intersection(*map(set, above.values()))
    nearest = {home: next((n for n in above[home] if n not in shared), "") for home in above}
    one_name = spellings(Counter(nearest.values()))
    several = len(set(one_name.values()) - {""}) > 1
    return {home: one_name[name] if several else "" for home, name in nearest.items()}


def question(writers: dict[Folder, str], remarks: Remarks) -> None:
    """Point out a layout like 7/Ann, where the classes may lie above the writers."""
    classes, names = in_order({home[-1] for home in writers}), in_order(set(writers.values()))
    are_digits = all(len(name) == 1 and name.isdecimal() for name in names)
    count_pupils = names == [str(k + 1) for k in range(len(names))]
    if are_digits and not count_pupils and not set(classes) & set(names):
        remarks.warnings.append(
            f"took {listed(names, 3)} as the writers and {listed(classes, 3)} as the classes; "
            "if the digits are the classes, arrange the folders as writer/digit"
        )


def parts(path: Path, members: Sequence[Member], remarks: Remarks) -> tuple[Parts, list[str]]:
    """The pictures in class folders, and the names above those folders, nearest first."""
    homes = labelled(list(filter(is_labelled, members)))
    splits = split_folders(set(homes.values()))
    is_wrapped = path.is_file() and len({home[0] for home in homes.values()}) == 1  # in a zip
    above, split_of = {}, {}
    for home in homes.values():
        outer = [home[:depth] for depth in range(len(home) - 1, 0, -1)]
        split_of[home] = next((splits[folder] for folder in outer if folder in splits), UNSPLIT)
        names = [class_name(f[-1]) for f in outer if f not in splits and len(f) > is_wrapped]
        above[home] = [name for name in names if not name.startswith(NOBODY)]
    question(writers := writers_of(above), remarks)
    labels = {home: class_name(home[-1]) for home in above}
    if any("\\x" in name for name in (*labels.values(), *writers.values())):  # not UTF-8
        raise Refusal(
            f"{path} does not say which alphabet its folders' names are in, "
            f"as happens with older Windows; {UNZIP}"
        )

    def read(at: int) -> tuple[Picture, Picture]:
        with members[at].open() as file, pictures.named(members[at].shown):
            greys = pictures.from_file(file, members[at].size)
            return greys, pages.writing(greys)

    found: dict[str, list[Item]] = {TRAIN: [], UNSPLIT: [], TEST: [], VALIDATION: []}
    strays = []
    for at, member in enumerate(members):
        if is_labelled(member) and (home := homes.get(member.parts[:-1], ())):
            item = Item(labels[home], member.shown, read, at)
            item.is_file, item.writer = True, writers[home]
            found[split_of[home]].append(item)
        elif member.name:
            strays.append(member.shown)
    remarks.leave_out("file(s) other than pictures in a class's folder", strays)
    remarks.leave_out("empty folder", [member.shown for member in members if not member.name])
    remarks.leave_out("validation picture", [item.name for item in found.pop(VALIDATION)])
    if splits:
        train, test = (
            listed(["/".join(folder) for folder in sorted(splits) if splits[folder] == use], 3)
            for use in (TRAIN, TEST)
        )
        train = train or "the other folders"
        remarks.summary.append(f"took {train} for training and {test} for testing")
    by_split: Parts = {split: items.copy for split, items in found.items() if items}
    return by_split, [] if any(writers.values()) else max(above.values(), key=len)
