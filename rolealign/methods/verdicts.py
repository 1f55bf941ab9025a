"""What is said of a claim once it has been tested."""

from enum import StrEnum


class Verdict(StrEnum):
    SUPPORTED = "supported"
    CONTRADICTED = "contradicted"
    UNDECIDED = "undecided"

    @classmethod
    def of(cls, *, holds: bool, fails: bool) -> "Verdict":
        """Evidence against a claim outweighs evidence for it."""
        if fails:
            return cls.CONTRADICTED
        return cls.SUPPORTED if holds else cls.UNDECIDED
