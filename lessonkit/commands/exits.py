"""How a command ends: one line for bad input, and quietly when nobody is listening any more."""

from __future__ import annotations

import contextlib
import errno
import io
import os
import sys
from collections.abc import Iterator
from typing import TextIO

from lessonkit.text.advice import program
from lessonkit.text.messages import Refusal, one_line, plain, warn

# What a write fails with when its reader has gone: a pipe, a pipe on Windows, and a terminal.
GONE = (errno.EPIPE, errno.EINVAL, errno.EIO)


class Results(io.StringIO):
    """Standard output, with no control character let through, and one error for a lost reader."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self.stream = stream

    def __getattr__(self, name: str) -> object:  # the site's stream can also show a widget
        return getattr(self.stream, name)

    def isatty(self) -> bool:
        return self.stream.isatty()

    def write(self, text: str) -> int:
        try:
            self.stream.write(plain(text, keep="\n\t"))
        except OSError as error:
            if error.errno not in GONE:
                raise
            # Python flushes once more as it exits, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.stream.fileno())
            raise BrokenPipeError from None
        return len(text)

    def flush(self) -> None:
        if not self.stream.closed:
            self.stream.flush()


@contextlib.contextmanager
def polite_exit() -> Iterator[None]:
    """Turn bad input into one line and status 2; let Ctrl-C and a closed pipe end quietly."""
    sys.stdout = sys.stdout or io.StringIO()  # a program with no console has neither
    sys.stderr = sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):  # it is not in IDLE or a notebook
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        with contextlib.redirect_stdout(Results(sys.stdout)):
            yield
    except BrokenPipeError:
        sys.exit(141)
    except KeyboardInterrupt:
        sys.exit(130)
    except MemoryError:
        warn(f"{program()}: there is too little memory for that; ask for something smaller")
        sys.exit(2)
    except (Refusal, OSError, NotImplementedError) as error:  # the last: a missing slope
        warn(f"{program()}: {one_line(error)}")
        sys.exit(2)
