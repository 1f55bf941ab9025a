"""The sources among all sentences, in the order in which they are aligned. A source is never aligned with itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from rolealign.align.text.passages import Text
from rolealign.formats import paths
from rolealign.formats.paths import GOLD, ONTONOTES, TREEBANKS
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
        graph: The number of the finished graph that they come from, if any.
        leads: The others are compared with it, so its tokens and its names are kept.
        annotates: It has propositions.
    """

    texts: list[Text]
    graph: float | None
    leads: bool
    annotates: bool

    @property
    def has_trees(self) -> bool:
        return is_tree(self.texts[0].cells)

    @property
    def precedence(self) -> tuple[bool, ...]:
        """The tokens that are kept are a tree's, or else those with words, with dependencies, by people, with roles.

        Of two treebanks, OntoNotes comes first, because it has the tokens of the skeletons.
        """
        first = self.texts[0].cells
        if self.has_trees:
            return not self.leads, False, first["treebank"] != ONTONOTES
        parsed = any(is_parsed(text.cells) for text in self.texts[:5])
        automatic = paths.annotator_of(first.get("file", "")) not in (GOLD, None)
        return not self.leads, True, "words" not in first, not parsed, automatic, not self.annotates

    def claim_to_names(self, text: Text) -> tuple[bool, ...]:
        """Of two sources of a sentence, the one with the lower claim gives it its document and its number."""
        return not self.leads, not self.has_trees, not _states_its_document(text.cells), not self.annotates


def _collections(by_file: Mapping[str, list[Text]], origins: Mapping[str, Hashable]) -> Iterable[list[Text]]:
    """Each file, or together the files of one folder or archive that are the documents of one corpus.

    A file that repeats a document of that corpus starts a second one.
    """
    neighbours = Counter(origins.get(file, file) for file in by_file)
    versions = Counter[Hashable]()
    collections: dict[Hashable, list[Text]] = defaultdict(list)
    for file, texts in by_file.items():
        origin = origins.get(file, file)
        documents = {text.document for text in texts}
        is_one_named = len(documents) == 1 and _states_its_document(texts[0].cells)
        if is_one_named or neighbours[origin] > _MOST_ANNOTATORS:
            version = max(versions[origin, document] for document in documents)
            versions.update({(origin, document): version + 1 - versions[origin, document] for document in documents})
            collections[origin, version] += texts
        else:
            collections[file, -1] += texts
    return collections.values()


def in_order(
    texts: Sequence[Text], annotated: Collection[int], origins: Mapping[str, Hashable], *, comparing: bool
) -> list[Source]:
    """The sources, from the one whose tokens are kept first.

    Args:
        texts: The sentences that have tokens.
        annotated: The rows of those that have propositions.
        origins: For each file that was read just now, its format and what the user named it by.
        comparing: The first finished graph leads.
    """
    groups: dict[Hashable, list[Text]] = defaultdict(list)
    fresh = []
    for text in texts:
        cells = text.cells
        if "graph" in cells or is_tree(cells):
            groups[cells.get("graph"), is_tree(cells) and cells["treebank"], text.has_words].append(text)
        else:
            fresh.append(text)
    sources = []
    for members in [*groups.values(), *_collections(by_key(fresh, lambda text: text.cells.get("file", "")), origins)]:
        graph = members[0].cells.get("graph")
        annotates = any(text.row in annotated for text in members)
        sources.append(Source(members, graph, comparing and graph == 0, annotates))
    return sorted(sources, key=lambda source: source.precedence)
