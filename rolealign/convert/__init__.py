"""Conversion between role schemes. `Corpus` has the methods."""

from rolealign.convert.scores import RatingScore, Score

__all__ = ["RatingScore", "Score"]
