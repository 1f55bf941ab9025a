"""Two annotations of one text. `Corpus.score`, `agreement` and `changes` make these results."""

from rolealign.methods.f1 import Counts
from rolealign.scoring.agreement import Agreement
from rolealign.scoring.changes import Changes
from rolealign.scoring.scorecard import Scorecard, ScoreDifference

__all__ = ["Agreement", "Changes", "Counts", "ScoreDifference", "Scorecard"]
