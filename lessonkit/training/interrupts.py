"""Every polite way to stop a run is made into Ctrl-C, and none may cut saving short."""

from __future__ import annotations

import _thread
import contextlib
import signal
import sys
import threading
from collections.abc import Callable, Iterator

SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
CLOSE_EVENT = 2  # Windows numbers a closed console 2, a log-off 5 and a shutdown 6


class Guard:
    """Lets one stop through, as KeyboardInterrupt, until it is told to hold them all back."""

    def __init__(self) -> None:
        self.holding = False
        self.done = threading.Event()

    def on_signal(self, *_: object) -> None:
        """Stop the run, unless it has stopped already."""
        if not self.holding:
            self.holding = True
            raise KeyboardInterrupt

    def on_console_event(self, event: int) -> bool:
        """Windows ends the program as soon as this returns, so it waits for the save."""
        if event < CLOSE_EVENT:  # Ctrl-C and Ctrl-Break arrive as signals
            return False
        _thread.interrupt_main()
        return self.done.wait()


@contextlib.contextmanager
def console_events(handler: Callable[[int], bool]) -> Iterator[None]:
    """On Windows, closing the console is no signal; it calls this handler on another thread."""
    if sys.platform == "win32":
        import ctypes

        routine = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(routine, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(routine, False)
    else:
        yield


@contextlib.contextmanager
def guarded() -> Iterator[Guard]:
    """Inside this `with`, a guard hears every stop. One that nohup has turned off stays off."""
    guard = Guard()
    heard = [s for s in SIGNALS if signal.getsignal(s) not in (signal.SIG_IGN, None)]
    on_main = threading.current_thread() is threading.main_thread()
    before = {s: signal.signal(s, guard.on_signal) for s in heard if on_main}
    with console_events(guard.on_console_event):
        try:
            yield guard
        finally:
            guard.done.set()
            for number, handler in before.items():
                signal.signal(number, handler)
