"""Progress bars on standard error."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def track(items: Iterable[T], description: str, *, show: bool, total: int | None = None) -> Iterator[T]:
    """Iterate over `items`, with a bar if `show`. Bars do not nest."""
    if not show:
        yield from items
        return
    from rich import progress
    from rich.console import Console
    from rich.markup import escape

    yield from progress.track(items, escape(description), total=total, console=Console(stderr=True))
