"""Conversion between role schemes, and what the maps behind it say. `Corpus` has the methods."""

from rolealign.convert.auditing import Audit
from rolealign.convert.scoring import Score

__all__ = ["Audit", "Score"]
