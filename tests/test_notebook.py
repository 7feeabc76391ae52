"""The lessons and the four functions in a real Jupyter kernel."""

import re

import pytest

from conftest import LESSONS, ROOT

manager = pytest.importorskip("jupyter_client.manager")
pytest.importorskip("ipykernel")
pytestmark = pytest.mark.slow


@pytest.fixture
def cell(tmp_path):
    """Runs a cell in a new kernel. Gives what it printed, its pictures and its error's lines."""
    kernel, client = manager.start_new_kernel(cwd=str(tmp_path))

    def cell(code):
        messages = []
        client.execute_interactive(code, output_hook=messages.append, timeout=120)
        parts = [message["content"] for message in messages]
        error = "\n".join(line for part in parts for line in part.get("traceback", []))
        return (
            "".join(part.get("text", "") for part in parts),
            [part["data"]["image/png"] for part in parts if "image/png" in part.get("data", {})],
            re.sub(r"\x1b\[[\d;]*m", "", error),
        )

    cell(f"import sys; sys.path.insert(0, {str(ROOT)!r})")
    yield cell
    client.stop_channels()
    kernel.shutdown_kernel(now=True)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_pasted_lesson_prints_what_its_file_does(run, cell, lesson):
    printed, _, error = cell((ROOT / f"{lesson}.py").read_text(encoding="utf-8"))
    assert error == ""
    from_file = run(f"{lesson}.py").lines
    assert len(printed.splitlines()) == len(from_file)
    assert printed.splitlines()[-1] == from_file[-1]


def test_pictures_show_inline(cell):
    for code in "import squash; squash.plot()", f"%run {ROOT / 'momo.py'} --shot bowl.png":
        (picture,) = cell(code)[1]
        assert picture.startswith("iVBORw0KGgo")  # how every PNG file starts, in Base64


def test_running_a_lesson_leaves_the_notebook_as_it_was(cell):
    cell("import digits, lessonkit\nfrom lessonkit.text.messages import Refusal")
    mistakes = "digits.untrained(digits.UNIT, 10).read([1])", "lessonkit.load('no.json')"
    before = [cell(code)[2] for code in mistakes]
    assert "takes 196 inputs, not 1" in before[0]
    assert "the loss was" in cell(f"%run {ROOT / 'digits.py'} trace")[0]
    cell("import digits, lessonkit")
    after = [cell(code)[2] for code in mistakes]
    assert [re.sub(r"In\[\d+", "", e) for e in after] == [re.sub(r"In\[\d+", "", e) for e in before]
    assert cell("try: lessonkit.load('no.json')\nexcept Refusal: print('caught')")[0] == "caught\n"


@pytest.mark.parametrize(("lesson", "recipe"), [("digits", "UNIT"), ("conv", "USUAL")])
def test_a_network_from_a_pasted_lesson_can_be_saved(cell, lesson, recipe):
    cell((ROOT / f"{lesson}.py").read_text(encoding="utf-8"))
    cell(f"import lessonkit; net = untrained({recipe}, 10); lessonkit.save(net, 'm.json', [])")
    assert cell("print(lessonkit.load('m.json').net)")[0] == cell("print(net)")[0] != ""
