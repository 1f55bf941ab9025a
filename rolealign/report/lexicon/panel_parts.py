"""What the panels of rolesets and of classes have in common."""

_MOST_OPEN = 2


def dotted(*parts: str | None) -> str:
    """The parts that are not empty, with a dot between each two."""
    return " · ".join(filter(None, parts))


def starts_folded(place: int, uses: int) -> bool:
    """The first panel is always open, and the second if the corpus uses its entry."""
    return place >= _MOST_OPEN or (place > 0 and not uses)
