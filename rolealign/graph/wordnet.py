"""WordNet's verbs or nouns: their senses, and the more general senses above those."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from rolealign.graph.tables import records, values


class Sense(NamedTuple):
    """A synset with its `field`, which is the number of one of WordNet's broad groups, such as verbs of motion."""

    synset: str
    field: str | None


class WordNet:
    """What a graph's tables hold of the verbs, or with the `letter` n of the nouns. It is false if that is nothing."""

    def __init__(self, tables: Mapping[str, pd.DataFrame], letter: str = "v") -> None:
        synsets = tables["wordnet_synsets"]
        senses = tables["wordnet_senses"]
        self._synsets = synsets[synsets["synset"].str.endswith(letter)]
        self._senses = senses[senses["synset"].str.endswith(letter)]

    def __bool__(self) -> bool:
        return len(self._senses) > 0

    @cached_property
    def _by_lemma(self) -> dict[str, list[Sense]]:
        fields = {synset: field for synset, field in records(self._synsets, "synset", "field")}  # noqa: C416
        senses = defaultdict(list)
        for lemma, synset in records(self._senses, "lemma", "synset"):
            senses[lemma].append(Sense(synset, fields.get(synset)))
        return dict(senses)

    def senses(self, lemma: str) -> list[Sense]:
        """The most frequent comes first."""
        return self._by_lemma.get(lemma, [])

    @cached_property
    def commonest(self) -> dict[str, str]:
        """The synset of each lemma's most frequent sense."""
        first = self._senses[self._senses["number"] == 1]
        return dict(zip(values(first["lemma"]), values(first["synset"]), strict=True))

    @cached_property
    def _hypernyms(self) -> dict[str, str | None]:
        return dict(zip(values(self._synsets["synset"]), values(self._synsets["hypernyms"]), strict=True))

    def lineage(self, synset: str) -> list[str]:
        """A synset and all those above it."""
        line = [synset]
        for member in line:
            line += [above for above in (self._hypernyms.get(member) or "").split() if above not in line]
        return line
