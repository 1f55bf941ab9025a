"""How alike two rolesets of different releases are, by their ids, names, role descriptions and VerbNet classes."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import pandas as pd

from rolealign import labels
from rolealign.lexicon.maps import FRAMES
from rolealign.lexicon.spellings import records

Tables = Mapping[str, pd.DataFrame]
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|e|s)$")
#: A role is renumbered only to one that is described in the same words, and that is more alike by the margin than the
#: role with its own number. On sections 0 to 22 of the Wall Street Journal, every looser rule spoilt more labels than
#: it mended.
_SAME_WORDS, _MARGIN = 0.99, 0.8


@dataclass
class Sense:
    """One roleset of one release. `roles` has each label's description, and `lemmas` every word that evokes it."""

    id: str
    predicate: str
    name: str
    roles: dict[str, str] = field(default_factory=dict)
    lemmas: set[str] = field(default_factory=set)
    classes: set[str] = field(default_factory=set)

    @property
    def number(self) -> str:
        return self.id.rpartition(".")[2]


def _lemma(text: str) -> str:
    return re.sub(r"[\s_-]+", "_", text.lower())


def links_from(lexicon: Tables, source: str) -> pd.DataFrame:
    return lexicon["links"][lexicon["links"]["source"] == source]


def senses(lexicon: Tables, version: str) -> dict[str, Sense]:
    """The rolesets of one release, by id. Of two with one id, the first counts."""
    found: dict[str, Sense] = {}
    entries: dict[object, Sense] = {}
    for entry, (name, predicate, title, release) in enumerate(
        records(lexicon["rolesets"], "roleset", "predicate", "name", "version")
    ):
        if release == version and name not in found:
            lemmas = [_lemma(predicate or labels.roleset_lemma(name)), _lemma(labels.roleset_lemma(name))]
            found[name] = entries[entry] = Sense(name, lemmas[0], title or "", lemmas={*lemmas})
    for key, label, description in records(lexicon["roles"], "entry", "propbank", "description"):
        if key in entries:
            entries[key].roles.setdefault(label, description or "")
    for key, alias, label in records(lexicon["aliases"], "entry", "alias", "propbank"):
        if key in entries and alias and not label:
            entries[key].lemmas.add(_lemma(alias))
    for name, number in records(links_from(lexicon, FRAMES + version), "roleset", "verbnet_class"):
        if number and name in found:
            found[name].classes.add(labels.verbnet_family(number))
    return found


@lru_cache(maxsize=50_000)
def _words(text: str) -> frozenset[str]:
    return frozenset(_ENDING.sub("", word) for word in re.findall(r"[^\W\d_]+", text.lower()))


class Likeness:
    """Compares the rolesets of an `old` release with those of a `new` one. Every likeness is from 0 to 1."""

    def __init__(self, old: Mapping[str, Sense], new: Mapping[str, Sense]) -> None:
        self.old, self.new = old, new

    @cached_property
    def _weights(self) -> dict[str, float]:
        """The square of each word's inverse document frequency (Spärck Jones 1972), so that *thing* counts little."""
        every = [*self.old.values(), *self.new.values()]
        counts = Counter(word for sense in every for word in _words(" ".join([sense.name, *sense.roles.values()])))
        return {word: math.log(1 + len(every) / count) ** 2 for word, count in counts.items()}

    def _weight(self, words: Iterable[str]) -> float:
        return sum(self._weights[word] for word in sorted(words))

    def of_texts(self, one: str, other: str) -> float:
        """The cosine of two names or descriptions."""
        first, second = _words(one), _words(other)
        if not (common := first & second):
            return 0
        return self._weight(common) / math.sqrt(self._weight(first) * self._weight(second))

    def of_senses(self, old: Sense, new: Sense) -> float:
        """The mean likeness of the names and of the roles, whatever the roles' numbers."""
        descriptions = (" ".join(sense.roles.values()) for sense in (old, new))
        return (self.of_texts(old.name, new.name) + self.of_texts(*descriptions)) / 2

    @cached_property
    def _by_lemma(self) -> dict[str, list[Sense]]:
        found = defaultdict(list)
        for sense in self.new.values():
            for lemma in sense.lemmas:
                found[lemma].append(sense)
        return found

    def candidates(self, old: Sense) -> list[Sense]:
        """The new rolesets that a word of the old one evokes, or that word with a particle."""
        found = {sense.id: sense for lemma in sorted(old.lemmas) for sense in self._by_lemma.get(lemma, ())}
        return [*found.values()]

    def ranked(self, old: Sense) -> list[tuple[float, Sense]]:
        """The candidates, the most alike first."""
        return sorted(((self.of_senses(old, new), new) for new in self.candidates(old)), key=lambda pair: -pair[0])

    def renumbering(self, old: Sense, new: Sense) -> dict[str, str]:
        """The new label of each old role that has one. A role keeps its label unless the descriptions speak against it.

        The most alike pairs are taken first, one to one. Roles with different labels must be described in the same
        words, while neither is like the role that has its own label.
        """
        alike = {
            (old_label, new_label): self.of_texts(one, other)
            for old_label, one in old.roles.items()
            for new_label, other in new.roles.items()
        }
        found: dict[str, str] = {}
        for (label, successor), score in sorted(alike.items(), key=lambda pair: -pair[1]):
            rivals = max(alike.get((label, label), 0), alike.get((successor, successor), 0))
            clear = label == successor or score >= max(_SAME_WORDS, rivals + _MARGIN)
            if score and clear and label not in found and successor not in found.values():
                found[label] = successor
        taken = set(found.values())
        return found | {label: label for label in old.roles if label not in (*found, *taken) and label in new.roles}
