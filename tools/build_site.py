"""Build the site: a folder for any plain web host, and one file for a USB stick.

    python tools/build_site.py OUT

It needs Node.js with npm, and pip. docs/site.md says how to publish what it writes.
"""

from __future__ import annotations

import base64
import gzip
import hashlib
import html
import io
import json
import shutil
import string
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from lessonkit.commands import flags, parser  # noqa: E402
from lessonkit.text.messages import Refusal  # noqa: E402
from web import sheets  # noqa: E402

PAGE, MODULES = ROOT / "web/page", ROOT / "node_modules"
WHEELS = MODULES / ".wheels"
LESSONS = "neuron gate squash momo xor_train digits raster tidy conv playground examine handwriting"
PROJECT = ["web/*.py", "exercises/**/*.py", "lessonkit/**/*.py"]
PROJECT += ["lessonkit/data/*", "lessonkit/samples/**/*.*"]
DIGITS = "lessonkit/data/*.gz"


def output_of(program: str, *words: object) -> bytes:
    """Run a program in the project's folder."""
    found = shutil.which(program, path=MODULES / ".bin") or shutil.which(program)
    if not found:
        raise Refusal(f"the build needs {program}; install Node.js 20 or later, which has npm")
    ran = subprocess.run([found, *map(str, words)], cwd=ROOT, stdout=subprocess.PIPE)
    if ran.returncode:
        raise Refusal(f"{Path(program).name} failed; its own message is above")
    return ran.stdout


def install() -> None:
    """Fetch the pinned packages, unless just these are here from an earlier build."""
    pins = b"".join((ROOT / n).read_bytes() for n in ("package-lock.json", "web/requirements.txt"))
    if (note := MODULES / ".pins").is_file() and note.read_bytes() == pins:
        return
    print("fetching Pyodide, the editor and hypothesis")
    output_of("npm", "ci", "--ignore-scripts", "--loglevel=error", "--no-audit", "--no-fund")
    pure = ["--no-deps", "--only-binary=:all:", "--platform=any", "--python-version=3.13"]
    wanted = ["-r", "web/requirements.txt", "-d", WHEELS]
    output_of(sys.executable, "-m", "pip", "download", "-q", *pure, *wanted)
    note.write_bytes(pins)


def bundled(name: str, *options: str) -> bytes:
    """A script of the site, joined with all that it imports."""
    return output_of("esbuild", PAGE / name, "--bundle", "--log-level=warning", *options)


def zipped(files: dict[str, bytes]) -> bytes:
    """A zip with no dates and no compression, since gzip does better on the whole."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return content.getvalue()


def unzipped(*paths: Path) -> dict[str, bytes]:
    """All the files in some zips."""
    files = {}
    for path in paths:
        with zipfile.ZipFile(path) as archive:
            files.update({n: archive.read(n) for n in archive.namelist() if not n.endswith("/")})
    return files


def matching(*patterns: str) -> dict[str, bytes]:
    """Files of the project, by their names."""
    paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}


def project() -> bytes:
    """The lessons, the kit and the course. An empty file stands in for each file of digits."""
    lessons = [f"{name}.py" for name in LESSONS.split()]  # and no copy that lies beside them
    return zipped({**matching(*lessons, *PROJECT), **dict.fromkeys(matching(DIGITS), b"")})


def parts() -> dict[str, bytes]:
    """The large parts, which the web page fetches when it needs them."""
    pyodide = MODULES / "pyodide"
    scripts = [(pyodide / name).read_bytes() for name in ("pyodide.js", "pyodide.asm.js")]
    plain = {
        "worker": b"\n;".join([*scripts, bundled("worker.js")]),
        "wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "stdlib": output_of("node", "web/precompile.js"),
        "project": project(),
        "digits": zipped(matching(DIGITS)),
        "hypothesis": zipped(unzipped(*WHEELS.glob("*.whl"))),
        "editor": bundled("codemirror.js", "--format=esm", "--minify"),
    }
    return {name: gzip.compress(content, mtime=0) for name, content in plain.items()}


def rendered(name: str) -> str:
    """A Markdown file as HTML for the site."""
    return sheets.dressed(output_of("markdown-it", "--no-html", name).decode(), ROOT)


def licences() -> str:
    """Whose work the site holds, and on what terms."""
    ours, editor = ROOT / "LICENSE", MODULES / "codemirror/LICENSE"
    texts = [f"<pre>{html.escape(path.read_text('utf-8'))}</pre>" for path in (ours, editor)]
    words = (PAGE / "credits.html").read_text("utf-8")
    data = rendered("lessonkit/data/README.md").replace("h1>", "h2>")
    return string.Template(words).substitute(ours=texts[0], editor=texts[1], data=data)


def words_of_page() -> dict[str, str]:
    """What fills the gaps in index.html. Only these docs go in, so the teachers' answers do not."""
    introduction, worksheets = sheets.split(rendered("docs/worksheets.md"))
    others = [sheets.section(name, rendered(f"docs/{name}.md")) for name in ("chapter", "glossary")]
    styles = [PAGE / "site.css", ROOT / "lessonkit/widgets/web/widget.css"]
    return {
        "style": "\n".join(path.read_text("utf-8") for path in styles),
        "introduction": introduction,
        "contents": sheets.sheet_cards(worksheets),
        "sheets": sheets.sheet_views(worksheets) + "".join(others),
        "lessons": sheets.lesson_cards([ROOT / f"{name}.py" for name in LESSONS.split()]),
        "credits": licences(),
    }


def build(out: Path) -> None:
    """Write the site into a folder."""
    if out.exists() and any(out.iterdir()) and not (out / "neurons-by-hand.html").exists():
        raise Refusal(f"{out} has other files in it; name a new folder, or an earlier build")
    install()
    packed = parts()
    # Some hosts would unpack a file that ends in .gz on its way.
    names = {n: f"parts/{n}-{hashlib.sha256(c).hexdigest()[:12]}.bin" for n, c in packed.items()}
    listing = json.dumps({n: {"file": names[n], "size": len(packed[n])} for n in packed})
    script = f"const PARTS = {listing};\n{bundled('main.js').decode()}"
    words = {**words_of_page(), "script": script}
    inline = "".join(
        f'<script type="text/plain" id="part-{name}">{base64.b64encode(c).decode()}</script>\n'
        for name, c in packed.items()
    )
    template = string.Template((PAGE / "index.html").read_text("utf-8"))
    files = {
        "neurons-by-hand.html": template.substitute(words, parts=inline).encode(),
        **{names[name]: content for name, content in packed.items()},
        "offline.js": (PAGE / "offline.js").read_bytes(),
        "index.html": template.substitute(words, parts="").encode(),
    }
    (out / "parts").mkdir(parents=True, exist_ok=True)
    for old in out.glob("parts/*.bin"):
        old.unlink()
    for name, content in files.items():
        (out / name).write_bytes(content)
    print(f"wrote {out / 'index.html'} with its parts, and {out / 'neurons-by-hand.html'}")


FLAGS = {"out": flags.positional(flags.path("the folder for the site", "OUT"))}

if __name__ == "__main__":
    parser.run(__doc__, FLAGS, {"build": build}, "build")
