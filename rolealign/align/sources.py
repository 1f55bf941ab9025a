"""The sources among all sentences, in the order in which they are aligned. A source is never aligned with itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from rolealign.formats import paths
from rolealign.formats.paths import GOLD, ONTONOTES, TREEBANKS
from rolealign.formats.records import Origin
from rolealign.graph.tables import Row, by_key

#: More files than this, of one format in one folder or archive, are parts of a corpus and not annotators of one text.
_MOST_ANNOTATORS = 20
_ROOT = re.compile(r"^[0-9]+(?:\t[^\t\n]*){5}\t0\t", re.MULTILINE)


def is_tree(sentence: Row) -> bool:
    """Whether a sentence has a tree that pointers can count on."""
    return "tree" in sentence and sentence.get("treebank") in TREEBANKS


def is_parsed(sentence: Row) -> bool:
    return _ROOT.search(sentence.get("conllu", "")) is not None


def _states_its_document(sentence: Row) -> bool:
    """Whether the document has a name of its own, and is not just called after the file."""
    file = sentence.get("file", "")
    return sentence.get("path", file) != file or sentence.get("document") != paths.document_name(file)


@dataclass
class Source:
    """Sentences that are all different from each other, even where their words are the same.

    Attributes:
        rows: Their places among all sentences.
        opening: The first few of them, which tell what kind of source it is.
        leads: The others are compared with it, so its tokens and its names are kept.
        annotates: It has propositions.
    """

    rows: list[int]
    opening: list[Row]
    leads: bool
    annotates: bool

    @property
    def graph(self) -> float | None:
        """The number of the finished graph that it comes from, if any."""
        return self.opening[0].get("graph")

    @cached_property
    def has_trees(self) -> bool:
        return is_tree(self.opening[0])

    @property
    def precedence(self) -> tuple[bool, ...]:
        """The tokens that are kept are a tree's, or else those with words, with dependencies, by people, with roles.

        Of two treebanks, OntoNotes comes first, because it has the tokens of the skeletons.
        """
        first = self.opening[0]
        if self.has_trees:
            return not self.leads, False, first["treebank"] != ONTONOTES
        parsed = any(map(is_parsed, self.opening))
        automatic = paths.annotator_of(first.get("file", "")) not in (GOLD, None)
        return not self.leads, True, "words" not in first, not parsed, automatic, not self.annotates

    def claim_to_names(self, sentence: Row) -> tuple[bool, ...]:
        """Of two sources of a sentence, the one with the lower claim gives it its document and its number."""
        return not self.leads, not self.has_trees, not _states_its_document(sentence), not self.annotates


def _corpora(files: Iterable[str], origins: Mapping[str, Origin]) -> dict[str, Origin]:
    """The origin of each file. Many files of one format are a corpus, also if a shell has named them one by one."""
    given = {file: origins.get(file, Origin(file, "")) for file in files}
    neighbours = Counter(given.values())
    alone = Counter(origin.format for origin, count in neighbours.items() if count == 1)
    for file, origin in given.items():
        if neighbours[origin] > _MOST_ANNOTATORS:
            given[file] = origin._replace(is_corpus=True)
        elif neighbours[origin] == 1 and alone[origin.format] > _MOST_ANNOTATORS and not origin.is_corpus:
            given[file] = Origin("", origin.format, is_corpus=True)
    return given


def _collections(sentences: Sequence[Row], rows: Iterable[int], origins: Mapping[str, Origin]) -> Iterable[list[int]]:
    """The rows of each file, or together those of the files in one folder or archive that make up one corpus.

    A file that repeats a document of that corpus starts a second one.
    """
    by_file = by_key(rows, lambda row: sentences[row].get("file", ""))
    versions = Counter[Hashable]()
    collections: dict[Hashable, list[int]] = defaultdict(list)
    for file, origin in _corpora(by_file, origins).items():
        of_file = by_file[file]
        documents = {sentences[row].get("document") for row in of_file}
        is_one_named = len(documents) == 1 and _states_its_document(sentences[of_file[0]])
        if is_one_named or origin.is_corpus:
            version = max(versions[origin, document] for document in documents)
            versions.update({(origin, document): version + 1 - versions[origin, document] for document in documents})
            collections[origin, version] += of_file
        else:
            collections[file, -1] += of_file
    return collections.values()


def in_order(
    sentences: Sequence[Row],
    rows: Iterable[int],
    annotated: Set[int],
    origins: Mapping[str, Origin],
    *,
    comparing: bool,
) -> list[Source]:
    """The sources, from the one whose tokens are kept first.

    Args:
        sentences: Those of all sources.
        rows: The places of those that have tokens.
        annotated: The places of those that have propositions.
        origins: Those of the files that were read just now.
        comparing: The first finished graph leads.
    """
    groups: dict[Hashable, list[int]] = defaultdict(list)
    fresh = []
    for row in rows:
        sentence = sentences[row]
        treebank = is_tree(sentence) and sentence["treebank"]
        if treebank or "graph" in sentence:
            groups[sentence.get("graph"), treebank, "words" in sentence].append(row)
        else:
            fresh.append(row)
    sources = []
    for members in [*groups.values(), *_collections(sentences, fresh, origins)]:
        opening = [sentences[row] for row in members[:5]]
        leads = comparing and opening[0].get("graph") == 0
        sources.append(Source(members, opening, leads, annotates=not annotated.isdisjoint(members)))
    return sorted(sources, key=lambda source: source.precedence)
