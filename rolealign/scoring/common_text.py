"""Which sentence of one corpus is which sentence of another, when the user says that both annotate one text.

`join` pairs documents by their names, and a labeller's output is seldom named like the gold file. Here the sentences
are paired by their words, or failing words by their tags, or by their lengths and predicates.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from operator import eq
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.align import tokens
from rolealign.formats import paths
from rolealign.graph import tables, trees
from rolealign.graph.dependencies import XPOS, Dependencies
from rolealign.graph.graph import Graph

#: Places in a list of the first corpus's sentences, each with its partner's place in a list of the second's.
Pairs = list[tuple[int, int]]
#: For each token of the second corpus's sentence, the tokens of the first corpus's that stand in its place.
WordMap = Sequence[Sequence[int]]
_TEXT_COLUMNS = ["words", "tree", "conllu"]


class _Text(NamedTuple):
    """What can identify a sentence. `tokens` are its words, or its tags, or as many blanks as it has words."""

    row: int
    number: int | None
    tokens: tuple[str, ...]
    predicates: tuple[int, ...]
    lemmas: tuple[str, ...]


class Correspondence(NamedTuple):
    """What becomes of the rows of the second corpus's sentences. Those that are in none of these are left to `join`.

    Attributes:
        partners: For each paired sentence, the row of the first corpus's.
        word_maps: For those of them whose tokens differ, how they correspond.
        alone: For each sentence that the first corpus lacks, the document of that corpus in which it lies, if any.
        by_tags: Some tokens were aligned by their tags alone.
    """

    partners: dict[int, int]
    word_maps: dict[int, WordMap]
    alone: dict[int, str | None]
    by_tags: bool


class _Sentences:
    """The sentences of a corpus that have tokens, by document."""

    def __init__(self, graph: Graph) -> None:
        self._graph, table = graph, graph.sentences
        self.documents: dict[str, list[int]] = {name: [] for name in table["document"].dropna().unique()}
        annotated = np.isin(np.arange(len(table)), graph.sentence_of)
        usable = table[table[_TEXT_COLUMNS].notna().any(axis=1) & table["document"].notna()]
        usable = usable.iloc[np.argsort(~annotated[usable.index], kind="stable")]
        usable = usable.drop_duplicates(["document", "sentence"]).sort_index()  # a sentence can be in two treebanks
        for row, name in zip(usable.index.tolist(), tables.values(usable["document"]), strict=True):
            self.documents[name].append(row)

    def _cell(self, column: str, row: int) -> tables.Cell:
        return self._graph.cell("sentences", column, row)

    def have_words(self, rows: Sequence[int]) -> bool:
        """Whether most of these sentences have words."""
        return 2 * sum(self._cell("words", row) is not None for row in rows) > len(rows)

    def has_tags(self, row: int) -> bool:
        return set(self.tags(row)) != {"_"}

    def words(self, row: int) -> tuple[str, ...]:
        words = self._cell("words", row)
        return tokens.spelling(words.split("\t")) if words else self.blanks(row)

    def tags(self, row: int) -> tuple[str, ...]:
        if tree := self._cell("tree", row):
            return trees.tags(tree)
        if conllu := self._cell("conllu", row):
            return tuple(token[XPOS] for token in Dependencies(conllu).tokens)
        return self.blanks(row)

    def blanks(self, row: int) -> tuple[str, ...]:
        words = self._cell("words", row)
        return ("_",) * (words.count("\t") + 1 if words else len(self.tags(row)))

    def texts(self, rows: Sequence[int], read: Callable[[int], tuple[str, ...]], *, numbered: bool) -> list[_Text]:
        graph, texts = self._graph, []
        starts, ends = (np.searchsorted(graph.sentence_of, rows, side).tolist() for side in ("left", "right"))
        for place, (row, start, end) in enumerate(zip(rows, starts, ends, strict=True)):
            words, lemmas = (
                tuple(
                    value
                    for proposition in range(start, end)
                    if (value := graph.cell("propositions", name, proposition)) is not None
                )
                for name in ("word", "lemma")
            )
            texts.append(_Text(row, self._cell("sentence", row) if numbered else place, read(row), words, lemmas))
        return texts


def _same_documents(first: Sequence[str], second: Sequence[str]) -> dict[str, str]:
    """For each name in `second`, the same name in `first`, or the only one there that differs just in its genre."""
    partners = {name: name for name in set(first).intersection(second)}
    stems: list[dict[str, list[str]]] = [defaultdict(list), defaultdict(list)]
    for side, names in zip(stems, (first, second), strict=True):
        for name in names:
            side[paths.genre_and_stem(name)[1]].append(name)
    for stem, (name, *others) in stems[1].items():
        if not others and len(namesakes := stems[0].get(stem, [])) == 1:
            genres = {paths.genre_and_stem(document)[0] for document in (name, namesakes[0])}
            if len(genres - {None}) < 2:
                partners[name] = namesakes[0]
    return partners


def _characters(text: _Text) -> str:
    return "".join(text.tokens)


def _by_number(firsts: Sequence[_Text], seconds: Sequence[_Text], *, words: bool) -> Pairs:
    """Pairs by number, if every pair fits. Like the official scorers, this allows a few other words or tags."""
    numbered = {first.number: place for place, first in enumerate(firsts)}
    pairs = [(numbered[second.number], place) for place, second in enumerate(seconds) if second.number in numbered]

    def fit(first: _Text, second: _Text) -> bool:
        if len(first.tokens) != len(second.tokens):
            return False
        if words:
            return 2 * sum(map(eq, first.tokens, second.tokens)) > len(first.tokens)
        return len(firsts) == len(seconds) or first.lemmas == second.lemmas

    whole = len(pairs) == min(len(firsts), len(seconds))
    return pairs if whole and all(fit(firsts[first], seconds[second]) for first, second in pairs) else []


def _in_order(firsts: Sequence[_Text], seconds: Sequence[_Text], key: Callable[[_Text], Hashable]) -> Pairs:
    """Sentences with equal keys, and between those the ones with similar tokens."""
    pairs: Pairs = []
    matcher = SequenceMatcher(None, [*map(key, firsts)], [*map(key, seconds)], autojunk=False)
    for kind, start, end, second_start, second_end in matcher.get_opcodes():
        if kind == "equal":
            pairs += zip(range(start, end), range(second_start, second_end), strict=True)
        elif kind == "replace":
            gaps = ([text.tokens for text in side] for side in (seconds[second_start:second_end], firsts[start:end]))
            pairs += [(start + first, second_start + second) for second, first in tokens.pair_sentences(*gaps)]
    return pairs


def _by_words(firsts: Sequence[_Text], seconds: Sequence[_Text]) -> Pairs:
    """Sentences in order, and then those with the same words elsewhere, since a labeller may sort its input."""
    pairs = _in_order(firsts, seconds, _characters)
    texts = [[*map(_characters, side)] for side in (firsts, seconds)]
    inexact = [(first, second) for first, second in pairs if texts[0][first] != texts[1][second]]
    exact = dict(set(pairs).difference(inexact))
    free: dict[str, list[int]] = defaultdict(list)
    for first in reversed(range(len(firsts))):
        if first not in exact:
            free[texts[0][first]].append(first)
    for second in sorted(set(range(len(seconds))).difference(exact.values())):
        if free[texts[1][second]]:
            exact[free[texts[1][second]].pop()] = second
    taken = set(exact.values())
    similar = [(first, second) for first, second in inexact if first not in exact and second not in taken]
    return [*exact.items(), *similar]


def _share_predicates(firsts: Sequence[_Text], seconds: Sequence[_Text], pairs: Pairs) -> bool:
    """Whether the paired sentences share half of the predicates. Equal lengths alone would pair unrelated texts."""
    shared = sum(
        max(
            len(set(firsts[first].predicates).intersection(seconds[second].predicates)),
            (Counter(firsts[first].lemmas) & Counter(seconds[second].lemmas)).total(),
        )
        for first, second in pairs
    )
    return 2 * shared >= min(sum(len(text.predicates) for text in side) for side in (firsts, seconds))


def _word_map(first: _Text, second: _Text) -> WordMap:
    """By characters where both spell the same text, and else by the tokens that they have in common."""
    if _characters(first) != _characters(second):
        return tokens.word_map(second.tokens, first.tokens)
    word_of_character = [word for word, form in enumerate(first.tokens) for _ in form]
    ends = [*accumulate(map(len, second.tokens))]
    return [sorted(set(word_of_character[start:end])) for start, end in zip([0, *ends], ends, strict=False)]


def _groups(first: _Sentences, second: _Sentences) -> Iterator[tuple[str | None, list[int], list[int]]]:
    """Each document that both have or, if they share no name, all their sentences together."""
    same = _same_documents([*first.documents], [*second.documents])
    for name, rows in second.documents.items():
        if name in same:
            yield same[name], first.documents[same[name]], rows
    if not same:
        first_rows, second_rows = (
            [row for rows in side.documents.values() for row in rows] for side in (first, second)
        )
        yield None, first_rows, second_rows


def _paired_texts(
    firsts: Sequence[_Text], seconds: Sequence[_Text], *, words: bool, tags: bool
) -> list[tuple[_Text, _Text]]:
    """The sentences that are the same, by their `words`, by their `tags`, or with neither by their lengths."""
    pairs = _by_number(firsts, seconds, words=words)
    if words:
        pairs = pairs or _by_words(firsts, seconds)
    else:
        pairs = pairs or _in_order(firsts, seconds, lambda text: (text.tokens, text.predicates))
        pairs = [(one, other) for one, other in pairs if tags or len(firsts[one].tokens) == len(seconds[other].tokens)]
        pairs = pairs if _share_predicates(firsts, seconds, pairs) else []
    return [(firsts[one], seconds[other]) for one, other in pairs]


def correspondence(first: Graph, second: Graph) -> Correspondence:
    """Pair the sentences that have tokens in both graphs."""
    of_first, of_second = _Sentences(first), _Sentences(second)
    matches, by_tags = Correspondence({}, {}, {}, by_tags=False), False
    for document, first_rows, second_rows in _groups(of_first, of_second):
        if not (first_rows and second_rows):
            continue
        words = of_first.have_words(first_rows) and of_second.have_words(second_rows)
        tags = not words and of_first.has_tags(first_rows[0]) and of_second.has_tags(second_rows[0])
        firsts, seconds = (
            side.texts(rows, side.words if words else side.tags if tags else side.blanks, numbered=bool(document))
            for side, rows in ((of_first, first_rows), (of_second, second_rows))
        )
        for one, other in _paired_texts(firsts, seconds, words=words, tags=tags):
            matches.partners[other.row] = one.row
            if len(one.tokens) != len(other.tokens) or (words and one.tokens != other.tokens):
                word_map = _word_map(one, other) if words else tokens.word_map(other.tokens, one.tokens)
                if [[*targets] for targets in word_map] != [[word] for word in range(len(one.tokens))]:
                    matches.word_maps[other.row], by_tags = word_map, by_tags or tags
        matches.alone.update({row: document for row in second_rows if row not in matches.partners})
    return matches._replace(by_tags=by_tags)


def names(sentences: pd.DataFrame) -> pd.MultiIndex:
    """The document and number of each sentence."""
    return pd.MultiIndex.from_frame(tables.plain(sentences[["document", "sentence"]]))
