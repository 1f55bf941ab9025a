"""The sources of a sentence, and what is kept from each."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from rolealign.formats import paths
from rolealign.formats.paths import GOLD, ONTONOTES, TREEBANKS
from rolealign.formats.records import Origin
from rolealign.graph import tokens
from rolealign.graph.tables import Row, by_key
from rolealign.graph.tokens import COLUMNS, FEATS, FORM, ID, LEMMA, MASK, UPOS, XPOS

# The sources among all sentences, in the order in which they are aligned. A source is never aligned with itself.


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
class SentenceSource:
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
) -> list[SentenceSource]:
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
        sources.append(SentenceSource(members, opening, leads, annotates=not annotated.isdisjoint(members)))
    return sorted(sources, key=lambda source: source.precedence)


# One set of CoNLL-U lines and one tree for a sentence, from what two sources say of its words.


#: What holds of a word by itself. Heads and relations make sense only together, so they come from one source.
_OF_ONE_WORD = (LEMMA, UPOS, XPOS, FEATS)


def _completed(base: Row, others: Mapping[int, Sequence[str]], new_columns: Sequence[int] = ()) -> str:
    """The lines of `base`, with each word's blanks filled from its cells in `others`, and with more of those cells."""
    lines = []
    word = 0
    for line in base["conllu"].split("\n"):
        cells = line.split("\t")
        other: Sequence[str] = ()
        if cells[ID].isdecimal():
            other = others.get(word, ())
            word += 1
        for column in _OF_ONE_WORD if other else ():
            if cells[column] == "_":
                cells[column] = other[column]
        if not line.startswith("#"):
            cells += [other[column] if column < len(other) else "_" for column in new_columns]
        lines.append("\t".join(cells))
    return "\n".join(lines)


def _with_cells_of(base: Row, other: Row) -> Row:
    """The CoNLL-U of `base`, with the values and the uninterpreted columns that only `other` has."""
    present = base.get("extra_columns", "").split()
    given = dict(enumerate(other.get("extra_columns", "").split(), len(COLUMNS)))
    new = [column for column, name in given.items() if name not in present]
    lines = {"conllu": _completed(base, dict(enumerate(tokens.word_rows(other["conllu"]))), new)}
    names = [*present, *(given[column] for column in new)]
    return {**lines, "extra_columns": " ".join(names)} if names else lines


def _with_words(conllu: str, words: str) -> str:
    forms = iter(words.split("\t"))
    rows = (line.split("\t") for line in conllu.split("\n"))
    filled = ([cells[ID], next(forms), *cells[FORM + 1 :]] if cells[ID].isdecimal() else cells for cells in rows)
    return "\n".join(map("\t".join, filled))


def _tree_with_words(tree: str, words: str) -> str:
    forms = iter(re.sub(r"[\s()]", "_", form) for form in words.split("\t"))
    return re.sub(re.escape(MASK), lambda leaf: next(forms, "") or leaf[0], tree)


def on_same_tokens(kept: Row, incoming: Row) -> Row:
    """The columns of `kept` that change when it takes in a sentence with the same tokens."""
    merged: Row = {name: incoming[name] for name in ("words", "tree") if name in incoming and name not in kept}
    if "conllu" in incoming and "conllu" not in kept:
        merged |= {name: incoming[name] for name in ("conllu", "extra_columns") if name in incoming}
    elif "conllu" in incoming and incoming["conllu"] != kept["conllu"]:
        takes_over = "words" in incoming and is_parsed(incoming) and not is_parsed(kept)
        merged |= _with_cells_of(incoming, kept) if takes_over else _with_cells_of(kept, incoming)
    both = kept | merged
    if "words" in both and not ("words" in kept and "words" in incoming):
        if "conllu" in both:
            merged["conllu"] = _with_words(both["conllu"], both["words"])
        if "tree" in both:
            merged["tree"] = _tree_with_words(both["tree"], both["words"])
    return {name: value for name, value in merged.items() if kept.get(name) != value}


def on_other_tokens(kept: Row, incoming: Row, same_words: Mapping[int, int]) -> Row:
    """The same where only some words are alike: `same_words` gives the incoming word for each kept one that has one."""
    rows = tokens.word_rows(incoming.get("conllu", ""))
    others = {word: rows[other] for word, other in same_words.items() if other < len(rows)}
    if "words" not in kept or all(cells[column] == "_" for cells in others.values() for column in _OF_ONE_WORD):
        return {}
    lines = kept.get("conllu") or tokens.bare_lines(kept["words"].split("\t"))
    completed = _completed({"conllu": lines}, others)
    return {} if completed == lines else {"conllu": completed}
