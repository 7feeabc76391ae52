"""What the site costs a pupil: the download, the wait for Python, and the time to train.

    python tools/site_benchmark.py

Run it on the version of CPython that the site has, which it prints. It needs Playwright and
Chromium. Times are processor time.
"""

from __future__ import annotations

import platform
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from lessonkit.commands import flags, parser
from tools import build_site
from tools.site_visit import PHONE, Host, Tab, chromium
from tools.timing import timed

COMMANDS = [
    "digits.py train",
    "conv.py train --examples 500 --epochs 2",
    "playground.py train --shape circle",
    "handwriting.py read lessonkit/samples/page.png",
]


def site(rounds: int = 3) -> None:
    """Megabytes before the first result, and seconds in Chromium beside those of this Python."""
    with tempfile.TemporaryDirectory() as name, Host(Path(name)) as host, chromium() as browser:
        build_site.build(out := Path(name))
        processes = browser.new_browser_cdp_session()

        def seconds() -> float:
            everyone = processes.send("SystemInfo.getProcessInfo")["processInfo"]
            return float(sum(one["cpuTime"] for one in everyone if one["type"] == "renderer"))

        def megabytes() -> float:
            return sum((out / (file or "index.html")).stat().st_size for file in host.sent) / 1e6

        def on_site(command: str) -> float:
            before = seconds()
            tab.run(f"python {command}")
            return seconds() - before

        tab = Tab(browser.new_context(viewport=PHONE), host.address)
        tab.run("python neuron.py")
        print(f"first result: {megabytes():.2f} MB, {seconds():.1f} s")
        (version := out / "version.py").write_text("import sys; print(sys.version.split()[0])")
        tab.open([version])
        theirs = tab.run("python opened-code/version.py").split()[0]
        print(f"{'':48} site {theirs}  native {platform.python_version()}")
        for command in COMMANDS:
            pairs = [(on_site(command), timed(command).seconds) for _ in range(rounds)]
            there, here = map(min, zip(*pairs))
            print(f"  {command:48} {there:7.2f} s {here:11.2f} s {there / here:5.1f} times")
        twice = [file for file, count in Counter(host.sent).items() if count > 1]
        print(f"with the digits: {megabytes():.2f} MB; files fetched twice: {len(twice)}")


FLAGS = {"rounds": flags.count("runs of each command, of which the best counts", 1, 100)}

if __name__ == "__main__":
    parser.run(__doc__, FLAGS, {"site": site}, "site")
