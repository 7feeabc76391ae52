"""A zip gives what its folder would, or says why it cannot."""

import shutil
import struct
import unicodedata
import zipfile
import zlib
from pathlib import Path

import pytest

from lessonkit import datasets
from lessonkit.disk import members
from lessonkit.text.messages import Refusal

from makers import drawn, shape_folders
from set_makers import CLEAN, contents, sheet, write_idx


@pytest.mark.parametrize(
    ("train", "test"), [("Train", "Test"), ("TRAINING", "val"), ("training_set", "my-testSet")]
)
def test_a_zip_with_clutter_is_the_same_as_its_folder(tmp_path, train, test):
    root, names = tmp_path / "set", ["3", "train", unicodedata.normalize("NFD", "caf\xe9")]
    shape_folders(root / train, each=3, names=names)
    shape_folders(root / test, each=2, seed=1, names=names)
    for junk in (".DS_Store", f"{train}/3/._0.png", f"{train}/3/Thumbs.db", "__MACOSX/3/0.png"):
        (root / junk).parent.mkdir(parents=True, exist_ok=True)
        (root / junk).write_bytes(b"junk")
    archive = Path(shutil.make_archive(tmp_path / "set", "zip", tmp_path, "set"))
    folder, zipped = (datasets.for_training([path]) for path in (root, archive))
    assert (len(folder[0]), len(folder[1]), folder[2]) == (9, 6, ["3", "caf\xe9", "train"])
    assert [one[:2] for one in folder[0] + folder[1]] == [one[:2] for one in zipped[0] + zipped[1]]
    assert folder.warnings == zipped.warnings == []


def test_a_zip_from_a_mac_keeps_its_names(tmp_path):
    with zipfile.ZipFile(tmp_path / "d.zip", "w") as archive:
        archive.writestr("xyz/0.png", drawn([[(0, 0), (99, 99)]]).png())
    content = (tmp_path / "d.zip").read_bytes()  # UTF-8, without the flag that says so
    (tmp_path / "d.zip").write_bytes(content.replace(b"xyz/", "\u0915/".encode()))
    assert [label for label, _ in contents(tmp_path / "d.zip", ["\u0915"])] == ["\u0915"]


@pytest.mark.parametrize("name", ["caf\xe9", "\u0915\u0915"])
@pytest.mark.parametrize("renamed", [False, True])
def test_a_name_in_the_unicode_path_field_counts_while_it_matches(tmp_path, name, renamed):
    raw = b"caf\x82/0.png"  # as an older Windows spells caf\xe9
    stated = struct.pack("<BI", 1, zlib.crc32(raw) + renamed) + f"{name}/0.png".encode()
    info = zipfile.ZipInfo("WXYZ/0.png")
    info.extra = struct.pack("<HHBHH", 0x5455, 1, 0, 0x7075, len(stated)) + stated
    path = zipped(tmp_path / "d.zip", {info: drawn([[(0, 0), (99, 99)]], size=160).png()})
    path.write_bytes(path.read_bytes().replace(b"WXYZ/0.png", raw))
    if renamed:
        with pytest.raises(Refusal, match="which alphabet"):
            contents(path, [name])
    else:
        assert [label for label, _ in contents(path, [name])] == [name]


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_names_from_older_windows_are_refused_only_where_they_matter(tmp_path):
    def with_old_names(name):
        path = zipped(tmp_path / "d.zip", {name: drawn([[(0, 0), (99, 99)]], size=160).png()})
        path.write_bytes(
            path.read_bytes().replace(b"WXYZ", "\u043d\u043e\u043b\u044c".encode("cp866"))
        )
        return path

    assert len(contents(with_old_names("WXYZ/7/WXYZ.png"))) == 1
    with pytest.raises(Refusal, match=r"older Windows; unzip it"):
        contents(with_old_names("set/WXYZ/0.png"))


@pytest.mark.parametrize(("offset", "value", "cause"), [(10, 9, "Deflate64"), (8, 1, "password")])
def test_an_archive_that_python_cannot_unpack_says_to_unzip(tmp_path, offset, value, cause):
    path = zipped(tmp_path / "d.zip", {"d.csv": sheet()})
    content = bytearray(path.read_bytes())
    content[content.index(b"PK\1\2") + offset] = value
    path.write_bytes(content)
    with pytest.raises(Refusal, match=f"{cause}.*unzip it"):
        contents(path)


@pytest.mark.parametrize("zip64", [False, True])
def test_too_many_files_are_refused_from_the_end_record(tmp_path, monkeypatch, zip64):
    if zip64:
        monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 1)
    path = zipped(tmp_path / "d.zip", {f"7/{k}.png": b"" for k in range(4)})
    if zip64:  # the narrow field then says only to look at the wide one
        path.write_bytes(path.read_bytes()[:-12] + b"\xff\xff" + path.read_bytes()[-10:])
    monkeypatch.setattr(members, "MOST_FILES", 4)
    assert len(members.at(path)) == 4
    monkeypatch.setattr(members, "MOST_FILES", 3)
    if zip64:  # as every archive of over 65,535 files is; its list is then never read
        monkeypatch.delattr(zipfile, "ZipFile")
    with pytest.raises(Refusal, match="over 3 files"):
        contents(path)


def test_the_file_that_a_refusal_suggests_is_found_inside_the_archive(tmp_path):
    kaggle = {"set/train.csv": sheet(), "set/test.csv": "0,0", "set/sample_submission.csv": "1,0"}
    for name in ("one", "two"):
        write_idx(tmp_path / "in", f"{name}-test-images-idx3-ubyte")
    several = shutil.make_archive(tmp_path / "idx", "zip", tmp_path / "in")
    for path in (zipped(tmp_path / "csv.zip", kaggle), several):
        with pytest.raises(Refusal, match=r"(like|such as) ") as refusal:
            contents(path)
        assert contents(str(refusal.value).split()[-1]) == CLEAN
    with pytest.raises(Refusal, match="there is nothing at"):
        contents(tmp_path / "csv.zip/nowhere")
