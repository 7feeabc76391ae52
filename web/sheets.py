"""Turns the docs, once a Markdown library has made them HTML, into the site's views."""

from __future__ import annotations

import base64
import html
import re
from pathlib import Path
from typing import NamedTuple

VIEWS = {  # the view that stands for each doc
    "worksheets.md": "home",
    "chapter.md": "chapter",
    "glossary.md": "glossary",
    "exercises.md": "course",
}


class Sheet(NamedTuple):
    """One worksheet."""

    view: str
    title: str
    body: str


def command(line: str) -> str:
    """A command that gets a Run button. One that reads a folder of photos also gets the camera."""
    album = re.match(r"python handwriting\.py (?:read|cut) ([\w-]+)(?: |$)", line)
    photos = f' data-photos="{album[1]}"' if album else ""
    return f'<code class="command"{photos}>{line}</code>'


def with_commands(text: str) -> str:
    """Mark the commands in `sh` and `console` blocks, and each table cell that is one command."""
    text = re.sub(
        r'<pre><code class="language-console">\$ (.*)\n',
        lambda block: f"{command(block[1])}<pre><code>",
        text,
    )
    text = re.sub(
        r'<pre><code class="language-sh">(.*?)</code></pre>',
        lambda block: "\n".join(command(line) for line in block[1].splitlines() if line.strip()),
        text,
        flags=re.S,
    )
    return re.sub(
        r"<td><code>(python [^<]*)</code></td>", lambda cell: f"<td>{command(cell[1])}</td>", text
    )


def with_labels(table: re.Match[str]) -> str:
    """Give the cells their columns' headings, which a phone shows in front of them."""
    headings = [re.sub("<.*?>", "", text) for text in re.findall(r"<th\b.*?>(.*?)</th>", table[0])]

    def labelled(row: re.Match[str]) -> str:
        cells = re.findall(r"<td\b.*?>(.*?)</td>", row[0])
        tags = [
            f'<td data-label="{heading}">' if at and 'class="command"' not in cell else "<td>"
            for at, (heading, cell) in enumerate(zip(headings, cells))
        ]
        entry = "".join(f"{tag}{cell}</td>" for tag, cell in zip(tags, cells))
        return f'<tr class="entry">{entry}</tr>'

    stack = table[0].replace("<table>", '<table class="stack">')
    return re.sub(r"<tr>\s*<td.*?</tr>", labelled, stack, flags=re.S)


def with_links(text: str, root: Path) -> str:
    """Point links at the site's views, and lessons at the editor. Other links become plain text."""

    def link(match: re.Match[str]) -> str:
        view = VIEWS.get(match[1].partition("#")[0])
        return f'<a href="#{view}">{match[2]}</a>' if view else match[2]

    def lesson(match: re.Match[str]) -> str:
        exists = (root / f"{match[1]}.py").is_file()
        function = "" if match[2] == "py" else f"?{match[2]}"
        return f'<a href="#edit/{match[1]}.py{function}">{match[0]}</a>' if exists else match[0]

    def picture(match: re.Match[str]) -> str:
        content = base64.b64encode((root / "docs" / match[1]).read_bytes()).decode()
        return f'<img src="data:image/png;base64,{content}"'

    text = re.sub(r'<a href="(.*?)">(.*?)</a>', link, text, flags=re.S)
    text = re.sub(r"<code>(\w+)\.(?!json|png|csv)(\w+)[\w.]*</code>", lesson, text)
    return re.sub(r'<img src="(.*?)"', picture, text)


def dressed(text: str, root: Path) -> str:
    """A doc's HTML, made ready for the site."""
    text = with_links(with_commands(text), root)
    text = re.sub(r"<table>.*?</table>", with_labels, text, flags=re.S)
    text = text.replace("&quot;Save my work&quot;", '<a href="#work">“Save my work”</a>')
    return text.replace("<p><strong>Question", '<p class="question"><strong>Question')


def split(worksheets: str) -> tuple[str, list[Sheet]]:
    """The words before the first worksheet, and the worksheets."""
    introduction, *rest = re.split(r"<h2>(.*?)</h2>", worksheets)
    sheets = [
        Sheet(f"worksheet-{number}", title, re.sub(r"(</?)h3>", r"\1h2>", body))
        for number, (title, body) in enumerate(zip(rest[::2], rest[1::2]), 1)
    ]
    return re.sub(r"<h1>.*?</h1>", "", introduction), sheets


def section(view: str, body: str) -> str:
    """One view of the site."""
    return f'<section data-view="{view}" hidden>\n{body}</section>\n'


def card(view: str, title: str, words: str) -> str:
    """A link to a view, with a sentence about it."""
    return f'<li><a href="#{view}"><b>{title}</b> {words}</a></li>\n'


def sheet_views(sheets: list[Sheet]) -> str:
    """The worksheets, each with a link to the next."""
    onward = [f'<p class="next"><a href="#{s.view}">Next: {s.title}</a></p>' for s in sheets[1:]]
    return "".join(
        section(sheet.view, f"<h1>{sheet.title}</h1>{sheet.body}{link}")
        for sheet, link in zip(sheets, [*onward, ""])
    )


def sheet_cards(sheets: list[Sheet]) -> str:
    """The front page's list of worksheets, with their aims."""
    aims = [re.search(r"<strong>Aim\.</strong>(.*?)</p>", sheet.body, re.S) for sheet in sheets]
    return "".join(card(s.view, s.title, aim[1] if aim else "") for s, aim in zip(sheets, aims))


def lesson_cards(paths: list[Path]) -> str:
    """The list of lessons, each with the first line of its docstring."""
    lines = [path.read_text(encoding="utf-8").partition("\n")[0].strip('"') for path in paths]
    return "".join(card(f"edit/{p.name}", p.name, html.escape(s)) for p, s in zip(paths, lines))
