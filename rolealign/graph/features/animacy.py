"""Whether a noun or a name stands for something animate, by its commonest sense in WordNet."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import pandas as pd

from rolealign.graph import tables
from rolealign.graph.languages import Language


def _of_nouns(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["synset"].astype("string").str.endswith("-n")]


class Nouns:
    """WordNet's nouns, as a graph's tables hold them. It is false if they have none."""

    def __init__(self, of_graph: Mapping[str, pd.DataFrame]) -> None:
        self._tables = of_graph

    def __bool__(self) -> bool:
        return bool(self._commonest_senses)

    def __contains__(self, lemma: str) -> bool:
        return lemma.lower() in self._commonest_senses

    @cached_property
    def _commonest_senses(self) -> dict[str, str]:
        senses = self._tables["wordnet_senses"]
        return dict(tables.records(_of_nouns(senses[senses["number"] == 1]), "lemma", "synset"))  # type: ignore[arg-type]

    @cached_property
    def _hypernyms(self) -> dict[str, str | None]:
        return dict(tables.records(_of_nouns(self._tables["wordnet_synsets"]), "synset", "hypernyms"))  # type: ignore[arg-type]

    def _lineage(self, lemma: str) -> list[str]:
        """The commonest sense of `lemma` and all those above it. It is empty if WordNet lacks the word."""
        line = [*filter(None, [self._commonest_senses.get(lemma.lower())])]
        for synset in line:
            line += (self._hypernyms.get(synset) or "").split()
        return line

    def _is_a(self, lemma: str, kinds: Iterable[str]) -> bool:
        return not set(self._lineage(lemma)).isdisjoint(self._commonest_senses.get(kind.lower()) for kind in kinds)

    def is_animate(self, noun: str, language: Language) -> bool | None:
        """None for a noun that WordNet lacks, or that may be either: a `doubtful` one, or one as general as *group*."""
        animate = language.wordnet["animate"]
        if self._is_a(noun, animate):
            return True
        is_general = any(self._is_a(kind, [noun]) for kind in animate)
        return (
            None if is_general or self._is_a(noun, language.wordnet["doubtful"]) or not self._lineage(noun) else False
        )

    def names_someone(self, name: str, language: Language) -> bool:
        """A name is that of a person or an organisation, unless WordNet knows it as a place, a time or the like."""
        return not self._is_a(name, language.wordnet["inanimate_names"])
