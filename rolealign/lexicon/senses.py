"""The rolesets that a predicate can have when only its lemma is known."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from rolealign import labels
from rolealign.graph.graph import Graph
from rolealign.lexicon.spellings import Names, records


class Senses:
    """The rolesets of the frames that were read, and those that are `mapped`."""

    def __init__(self, graph: Graph, names: Names, mapped: Iterable[str]) -> None:
        self._tables, self._names, self._mapped = graph.tables, names, mapped

    @cached_property
    def _rolesets(self) -> dict[str, list[str]]:
        """The rolesets of each lemma.

        Those of `give_up` are also under `give`. An alias counts only for a word that has no roleset itself.
        """
        framed = self._tables["rolesets"]["roleset"].dropna().unique()
        found, aliased = defaultdict(list), defaultdict(list)
        for roleset in sorted(
            {*map(self._names.roleset, [*self._mapped, *framed])}, key=lambda name: ("_" in name, name)
        ):
            lemma = labels.roleset_lemma(roleset).lower()
            for name in dict.fromkeys([lemma, lemma.partition("_")[0]]):
                found[name].append(roleset)
        aliases = self._tables["aliases"]
        aliases = aliases[aliases["alias"].notna() & aliases["propbank"].isna()]
        for roleset, alias in sorted({*records(aliases, "roleset", "alias")}):
            aliased[alias.lower().replace(" ", "_")].append(self._names.roleset(roleset))
        return aliased | found

    @cached_property
    def _labels(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for roleset, label in records(self._tables["roles"], "roleset", "propbank"):
            found[self._names.roleset(roleset)].add(label)
        return found

    def of(self, lemma: str | None, given: Collection[str | None] = ()) -> list[str]:
        """Those of the lemma's rolesets that lack the fewest of the `given` labels, in the order of their numbers."""
        rolesets = self._rolesets.get((lemma or "").lower().replace(" ", "_"), [])
        wanted = set(filter(None, given))
        lacking = {name: len(wanted - self._labels.get(name, wanted)) for name in rolesets}
        return [name for name, count in lacking.items() if count == min(lacking.values())]
