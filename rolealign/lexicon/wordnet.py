"""WordNet's verbs: their senses, and the more general senses above those."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from rolealign.graph.tables import records


class VerbSense(NamedTuple):
    """A synset with its `field`, which is the number of one of WordNet's broad groups, such as verbs of motion."""

    synset: str
    field: str | None


def _of_verbs(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["synset"].astype("string").str.endswith("-v")]


class WordNet:
    """What a graph's tables hold of them. It is false if they have no sense."""

    def __init__(self, tables: Mapping[str, pd.DataFrame]) -> None:
        self._synsets = _of_verbs(tables["wordnet_synsets"])
        self._senses = _of_verbs(tables["wordnet_senses"])

    def __bool__(self) -> bool:
        return len(self._senses) > 0

    @cached_property
    def _by_lemma(self) -> dict[str, list[VerbSense]]:
        fields = {synset: field for synset, field in records(self._synsets, "synset", "field")}  # noqa: C416
        senses = defaultdict(list)
        for lemma, synset in records(self._senses, "lemma", "synset"):
            senses[lemma].append(VerbSense(synset, fields.get(synset)))
        return dict(senses)

    def senses(self, lemma: str) -> list[VerbSense]:
        """The most frequent comes first."""
        return self._by_lemma.get(lemma, [])

    @cached_property
    def _hypernyms(self) -> dict[str, list[str]]:
        return {synset: (above or "").split() for synset, above in records(self._synsets, "synset", "hypernyms")}

    def lineage(self, synset: str) -> list[str]:
        """A synset and all those above it."""
        line = [synset]
        for member in line:
            line += [above for above in self._hypernyms.get(member, ()) if above not in line]
        return line
