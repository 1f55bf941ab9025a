"""The frames' words for rolesets and roles, as evidence for a model."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rolealign import labels
from rolealign.graph.graph import Graph
from rolealign.lexicon.spellings import Names, records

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
    found: dict[str, float] = {}
    for name, weight, values in blocks:
        present = [value for value in dict.fromkeys(values) if value]
        name = name.replace("*", f" {label}")
        found |= {f"{name}={value}": weight / len(present) ** 0.5 for value in present}
    return found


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
