"""One line on standard error that says what a long job is doing, for as long as a person is looking."""

import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
_DELAY = 2.0  # seconds, so that quick jobs show nothing
_REFRESHES = 4  # in a second


@dataclass(eq=False)
class _Step:
    description: str
    total: int | None = None
    done: int = 0

    def __str__(self) -> str:
        return f"{self.description} {self.done / self.total:.0%}" if self.total and self.total > 1 else self.description


#: The steps under way in the job that is shown, if one is.
_steps: list[_Step] | None = None


def _draw(steps: list[_Step], finished: threading.Event) -> None:
    """Show `steps`, and a clock that goes on even while no step advances, until the job has `finished`."""
    began = time.monotonic()
    if finished.wait(_DELAY):
        return
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    def line() -> Text:
        # A notebook cannot erase a line, so each one is padded to cover the one before, and the last is blank.
        text = " "
        if not finished.is_set():
            text = f"{time.monotonic() - began:.0f} s  {': '.join(map(str, steps))}"
        return Text(text, justify="left", no_wrap=True, overflow="crop")

    # A notebook is drawn on like a terminal, since rich's own display there needs ipywidgets.
    console = Console(stderr=True, force_terminal=True, force_jupyter=False)
    with Live(
        console=console,
        get_renderable=line,
        refresh_per_second=_REFRESHES,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ):
        finished.wait()


def _is_watched() -> bool:
    """Whether standard error is a terminal or a notebook's cell."""
    return bool(sys.stderr) and (sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel"))


@contextmanager
def shown() -> Iterator[None]:
    """Show the steps of a job, once it has lasted a few seconds."""
    global _steps
    if _steps is not None or not _is_watched():
        yield
        return
    _steps = []
    finished = threading.Event()
    drawing = threading.Thread(target=_draw, args=(_steps, finished), daemon=True)
    try:
        drawing.start()
        yield
    finally:
        _steps = None
        finished.set()
        if drawing.is_alive():
            drawing.join()


@contextmanager
def step(description: str, total: int | None = None) -> Iterator[_Step]:
    """Name a part of a job. It appears only if the job is `shown`."""
    steps = [] if _steps is None else _steps
    current = _Step(description, total)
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
