"""What the policy `predict` knows about a role."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from rolealign import labels
from rolealign.convert.routes import Case, Known, Route
from rolealign.graph.graph import Graph
from rolealign.graph.schemes import PROPBANK, VERBATLAS, VERBNET
from rolealign.graph.tables import records
from rolealign.graph.wordnet import WordNet
from rolealign.lexicon.framenet import FrameNet
from rolealign.lexicon.maps import Entry, Maps
from rolealign.lexicon.spellings import Names

# The frames' words for rolesets and roles, as evidence for a model.


#: A kind of evidence: its name, its weight and its values. One whose name ends in `*` is paired with the label.
Block = tuple[str, float, Iterable[str | None]]


def words_of(text: str) -> list[str]:
    """The words of a description, in lower case."""
    return re.findall(r"[^\W_]+", text.lower())


def stem(word: str) -> str:
    """The start of a word, without a common English ending."""
    return re.sub(r"(ing|ed|er|or|ee|ion|es|e|s)$", "", word)[:6]


def delexicalised(text: str, lemma: str) -> list[str]:
    """The words of a description with `V` in place of the lemma, so that *giver* and *buyer* are both `Ver`."""
    start = lemma[: max(3, len(lemma) - 2)]
    return [
        "V" + "".join(re.findall(r"(er|or|ed|ing|ee)$", word)) if start and word.startswith(start) else word
        for word in words_of(text)
    ]


def letter_groups(words: Iterable[str]) -> Iterator[str]:
    """The character 4-grams of each word, with `^` and `$` for its ends."""
    return (f"^{word}$"[start : start + 4] for word in words for start in range(len(word) - 1))


def class_kind(number: str) -> str:
    """The broadest grouping of VerbNet's classes: `13.1-1` is of kind `13`."""
    return re.split("[.-]", number)[0]


def vector(blocks: Iterable[Block], label: str | None) -> dict[str, float]:
    """A sparse vector in which each kind of evidence has the length of its weight."""
    features: dict[str, float] = {}
    for name, weight, values in blocks:
        present = [value for value in dict.fromkeys(values) if value]
        name = name.replace("*", f" {label}")
        features |= {f"{name}={value}": weight / len(present) ** 0.5 for value in present}
    return features


class Descriptions:
    """A roleset is described by the newest frames of the first graph that has it.

    Attributes:
        names: The name of each roleset.
        roles: For each roleset, the description and the function tag of each numbered label.
    """

    def __init__(self, names: Names, graphs: Sequence[Graph]) -> None:
        self.names: dict[str, str] = {}
        self.roles: dict[str, dict[str, tuple[str, str | None]]] = {}
        for graph in graphs:
            roles: dict[object, dict[str, tuple[str, str | None]]] = defaultdict(dict)
            for entry, label, text, tag in records(graph.tables["roles"], "entry", "propbank", "description", "tag"):
                if label in labels.CORE_LABELS:
                    roles[entry].setdefault(label, (text or "", tag))
            entries = enumerate(records(graph.tables["rolesets"], "version", "roleset", "name"))
            for row, (_, roleset, name) in sorted(entries, key=lambda pair: pair[1][0], reverse=True):
                self.names.setdefault(names.roleset(roleset), name or "")
                self.roles.setdefault(names.roleset(roleset), roles[row])


# What `predict` knows about a role: the frames' words for it and for the other roles, and its syntax.


#: So many of a verb's senses in WordNet describe it, the most frequent first.
_FIRST_SENSES = 2
#: These verbs in the name of a roleset say nothing of its roles.
_EMPTY_VERBS = ("be", "have", "make")


class Question(NamedTuple):
    """One source `label` among all the `labels` that its roleset and its proposition have."""

    lemma: str
    group: str | None
    label: str
    labels: tuple[str, ...]
    preposition: str | None = None
    tag: str | None = None
    function: str | None = None

    def others(self) -> list["Question"]:
        """The questions about the roleset's other labels."""
        return [Question(self.lemma, self.group, label, self.labels) for label in self.labels if label != self.label]


class RoleFeatures:
    """Turns a `Question` into a sparse vector."""

    def __init__(self, route: Route, maps: Maps, graphs: Sequence[Graph]) -> None:
        self._route = route
        self._maps = maps
        self._framenet = max((FrameNet(graph.tables) for graph in graphs), key=bool)
        self._wordnet = max((WordNet(graph.tables) for graph in graphs), key=bool)
        self._frames = Descriptions(maps.names, graphs if route.source == PROPBANK else ())

    def questions(self, case: Case) -> list[Question | None]:
        """One for each argument that has a label to convert. A bare lemma is described by its first roleset."""
        given = case.labels(self._route.source)
        group = case.group(self._route.source) or next(iter(self._route.rolesets(case)), None)
        lemma = (case.lemma or labels.roleset_lemma(case.roleset or "")).partition("_")[0]
        core = [label for label, slot in zip(given, case.slots, strict=True) if label and not slot.adjunct]
        among = tuple(sorted({*core, *self._frames.roles.get(group or "", ())}))
        voice = case.known.get("voice", "active")

        def question(label: str, known: Known) -> Question:
            function = f"{known['function']} {voice}" if "function" in known else None
            return Question(lemma, group, label, among, known.get("preposition"), known.get("tag"), function)

        return [question(label, slot.known) if label else None for label, slot in zip(given, case.slots, strict=True)]

    def _blocks(self, question: Question) -> Iterator[Block]:
        lemma, group, label = question[:3]
        yield "label", 1, [label]
        yield "labels*", 0.5, [" ".join(question.labels)]
        yield "preposition", 1, [question.preposition]
        yield "preposition*", 0.5, [question.preposition]
        yield "function*", 0.3, [question.function]
        if self._route.source != PROPBANK:
            yield "others*", 1, question.labels
            yield "lemma*", 0.5, [lemma]
            yield "class*", 1, [group, labels.verbnet_family(group), class_kind(group)] if group else []
            return
        roles = self._frames.roles.get(group or "", {})
        name = self._frames.names.get(group or "", "")
        text, tag = roles.get(label, ("", None))
        described, general = words_of(text), delexicalised(text, lemma)
        others = {key: delexicalised(value[0], lemma) for key, value in roles.items() if key != label}
        verbs = [lemma, re.sub(r"^(re|un|over|under|out|mis|pre|dis|de|co)(?=....)", "", lemma), *words_of(name)]
        yield "described*", 1, [str(bool(roles))]
        yield "tag", 1, [tag, question.tag]
        yield "tag*", 0.5, [tag, question.tag]
        yield "word", 1, described + general
        yield "word*", 1, described + general
        yield "pair", 0.7, map(" ".join, pairwise(["^", *general, "$"]))
        yield "letters", 0.5, letter_groups(described)
        yield "description*", 0.4, [" ".join(general)]
        yield "other word*", 0.7, (f"{key} {word}" for key, words in others.items() for word in words)
        yield "other description*", 0.5, (" ".join([key, *words]) for key, words in others.items())
        yield "other tag*", 0.5, (f"{key} {each}" for key, (_, each) in roles.items() if key != label and each)
        yield "name*", 0.5, words_of(name)
        yield "affix*", 0.4, [f"{lemma[:2]}-", lemma[-3:]]
        yield "stem*", 1.2, map(stem, verbs + words_of(" ".join(value[0] for value in roles.values())))

        yield "role of its kin", 0.7, self._roles_of(verbs[:2], group, label)
        yield "role of its name", 0.7, self._roles_of(set(verbs[2:]) - {lemma, *_EMPTY_VERBS}, group, label)
        yield from self._of_other_lexicons(lemma, group, label)

    @cached_property
    def _links(self) -> dict[str, list[tuple[str, Entry]]]:
        """For each verb, its rolesets with what the maps to the target say of them."""
        by_verb: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
        for roleset, entries in self._maps.between(PROPBANK, self._route.target).items():
            if roleset:
                by_verb[labels.roleset_lemma(roleset).partition("_")[0]] += [(roleset, entry) for entry in entries]
        return dict(by_verb)

    def _roles_of(self, verbs: Iterable[str], roleset: str | None, label: str) -> list[str]:
        """What a label is in other rolesets of some verbs. *Reabsorb* is like *absorb*, and like its name's verbs."""
        entries = (entry for verb in verbs for other, entry in self._links.get(verb, ()) if other != roleset)
        return sorted({role for entry in entries for role in entry.roles.get(label, ())})

    @cached_property
    def _other_maps(self) -> dict[str, Mapping[str | None, list[Entry]]]:
        schemes = (each for each in (VERBNET, VERBATLAS) if each.name != self._route.target.name)
        return {scheme.name: self._maps.between(PROPBANK, scheme) for scheme in schemes}

    def _of_other_lexicons(self, lemma: str, roleset: str | None, label: str) -> Iterator[Block]:
        """Where one inventory lacks a verb, another may have it. Each counts only if it was read."""
        for name, links in self._other_maps.items():
            entries = links.get(roleset or "", [])
            yield f"{name} role", 1, (role for entry in entries for role in entry.roles.get(label, ()))
            yield f"{name} frame*", 1, (entry.group for entry in entries)
        units = self._framenet.units_with(lemma)
        yield "lexical unit*", 1, (unit.frame for unit in units if (unit.lemma, unit.pos) == (lemma, "verb"))
        senses = self._wordnet.senses(lemma)[:_FIRST_SENSES]
        yield "field*", 0.5, (sense.field for sense in senses)
        yield "hypernym*", 0.7, (above for sense in senses for above in self._wordnet.lineage(sense.synset))

    def __call__(self, question: Question) -> dict[str, float]:
        return vector(self._blocks(question), question.label)
