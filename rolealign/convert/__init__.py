"""Conversion between role schemes. `Corpus` has the methods."""

from rolealign.convert.rating_accuracy import RatingScore
from rolealign.convert.scores import Score

__all__ = ["RatingScore", "Score"]
