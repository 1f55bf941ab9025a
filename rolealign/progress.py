"""One line on standard error that says what a long job is doing, for as long as a person is looking.

The line is plain text that is written over itself, which a Unix terminal, a Windows console and a notebook all show.
"""

import shutil
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
_DELAY = 2.0  # seconds, so that quick jobs show nothing
_TICK = 0.25


@dataclass(eq=False)
class _Step:
    description: str
    total: int | None = None
    done: int = 0

    def __str__(self) -> str:
        return f"{self.description} {self.done / self.total:.0%}" if self.total and self.total > 1 else self.description


class _Line(threading.Thread):
    """Shows the steps under way, and a clock that goes on even while no step advances."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.steps: list[_Step] = []
        self.finished = threading.Event()
        self._began, self._width = time.monotonic(), 0

    def _write(self, text: str) -> None:
        with suppress(OSError, ValueError):  # a terminal that has gone must not stop the work
            print(f"\r{text:{self._width}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self._width = len(text)

    def run(self) -> None:
        pause = _DELAY
        while not self.finished.wait(pause):
            text = f"{time.monotonic() - self._began:.0f} s  {': '.join(map(str, self.steps))}"
            self._write(text[: shutil.get_terminal_size().columns - 1])
            pause = _TICK
        if self._width:
            self._write("")


_line: _Line | None = None


def _is_watched() -> bool:
    """Whether standard error is a terminal or a notebook's cell."""
    return bool(sys.stderr) and (sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel"))


@contextmanager
def shown() -> Iterator[None]:
    """Show the steps of a job, once it has lasted a few seconds."""
    global _line
    if _line or not _is_watched():
        yield
        return
    line = _line = _Line()
    try:
        line.start()
        yield
    finally:
        _line = None
        line.finished.set()
        if line.is_alive():
            line.join()


@contextmanager
def step(description: str, total: int | None = None) -> Iterator[_Step]:
    """Name a part of a job. It appears only if the job is `shown`."""
    steps, current = _line.steps if _line else [], _Step(description, total)
    steps.append(current)
    try:
        yield current
    finally:
        steps.remove(current)


def counted(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Iterate over `items` as a `step`, which shows the share that is done."""
    with step(description, len(items) if isinstance(items, Sized) else total) as current:
        for item in items:
            yield item
            current.done += 1


def track(items: Iterable[T], description: str, *, show: bool, total: int | None = None) -> Iterator[T]:
    """As `counted`, for a loop that is a job of its own if `show`."""
    with shown() if show else nullcontext():
        yield from counted(items, description, total)
