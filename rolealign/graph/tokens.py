"""The words of sentences: their letters, and what their CoNLL-U lines say of them."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolealign.graph import schema, tables
from rolealign.graph.tables import Column, Ids, Mask, Row
from rolealign.graph.trees import Forest

# The CoNLL-U lines in which the graph keeps what is known of a sentence's words. `Tokens` reads many at once.


COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(len(COLUMNS))


def token_rows(conllu: str) -> list[list[str]]:
    """The cells of each line that is no comment."""
    return [line.split("\t") for line in conllu.split("\n") if line and not line.startswith("#")]


def word_rows(conllu: str) -> list[list[str]]:
    """The cells of each word, without the multiword tokens and the empty nodes."""
    return [row for row in token_rows(conllu) if row[ID].isdecimal()]


def bare_lines(words: Sequence[str], lemmas: Mapping[int, str | None] | None = None) -> str:
    """The lines for words of which nothing is known but the `lemmas` of some, by their number from 0."""
    blanks = "\t_" * (len(COLUMNS) - LEMMA - 1)
    spelled = {word: " ".join(lemma.split()) for word, lemma in (lemmas or {}).items() if lemma}
    return "\n".join(f"{word + 1}\t{form}\t{spelled.get(word, '_')}{blanks}" for word, form in enumerate(words))


# The letters of a text, which stay the same however it is cut into words, capitalised or quoted.


#: The Penn Treebank's names for brackets, which it also uses inside a word, as in `:-RRB-`.
_BRACKETS = {"-lrb-": "(", "-rrb-": ")", "-lcb-": "{", "-rcb-": "}", "-lsb-": "[", "-rsb-": "]"}
_BRACKET = re.compile("|".join(_BRACKETS))
_DOUBLE_QUOTES = '"“”„‟«»'
_SINGLE_QUOTES = "`´‘’‚‛‹›"
#: A double quotation mark becomes two single ones, as the Penn Treebank writes it. Invisible characters go.
_SIGNS = str.maketrans(
    {
        **dict.fromkeys(_DOUBLE_QUOTES, "''"),
        **dict.fromkeys(_SINGLE_QUOTES, "'"),
        **dict.fromkeys("‐‑–−", "-"),
        **dict.fromkeys("İı", "i"),  # Turkish pairs its capitals otherwise
        "—": "--",
        **dict.fromkeys("\\\u00ad\u200b\ufeff", None),
    }
)
#: Such as `<TURN>` and `</disfluency>`, which MASC's trees have as words.
_MARKUP = re.compile(r"</?[A-Za-z]+>")
#: A stretch of a text that is spelled on its own: the name of a bracket, or else one character.
_CHARACTER = re.compile(rf"{_BRACKET.pattern}|\S", re.IGNORECASE)


@lru_cache(maxsize=2**17)
def spelling(text: str) -> str:
    """`text` in lower case, without white space or a treebank's escapes, and with one kind of quotation mark."""
    plain = unicodedata.normalize("NFKD", text.translate(_SIGNS)).casefold()
    plain = _BRACKET.sub(lambda name: _BRACKETS[name[0]], plain)
    return "".join(plain.split())


def spellings(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(spelling, words))


@lru_cache(maxsize=2**17)
def alphanumeric(text: str) -> str:
    """The letters, accents and digits of the `spelling` of `text`. A transcript's markup has none."""
    if _MARKUP.fullmatch(text):
        return ""
    return "".join(character for character in spelling(text) if unicodedata.category(character)[0] in "LMN")


def located(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The `spelling` of a text, and for each of its letters the start and the end of what it stands for there."""
    letters = []
    places = []
    for character in _CHARACTER.finditer(text):
        spelled = spelling(character[0])
        letters.append(spelled)
        places += [character.span()] * len(spelled)
    return "".join(letters), places


def shared_letters(first: str, second: str) -> list[tuple[int, int, int]]:
    """The stretches that two spellings have in common: where each starts in both, and its length."""
    if first == second:
        return [(0, 0, len(first))]
    return list(SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks())


def _verbatim_offsets(text: str, words: Sequence[str]) -> list[tuple[int, int] | None] | None:
    """The offsets, if `text` is just these words with or without white space between them."""
    offsets: list[tuple[int, int] | None] = []
    end = 0
    for word in words:
        start = text.find(word, end)
        if start < 0 or text[end:start].strip():
            return None
        end = start + len(word)
        offsets.append((start, end))
    return offsets


def offsets_in(text: str, words: Sequence[str]) -> list[tuple[int, int] | None]:
    """Where each word starts and ends in `text`, as in a slice. It is None for a word that the text lacks."""
    if verbatim := _verbatim_offsets(text, words):
        return verbatim
    letters, places = located(text)
    spelled = spellings(words)
    word_of_letter = [word for word, form in enumerate(spelled) for _ in form]
    word_offsets: list[tuple[int, int] | None] = [None] * len(words)
    for in_words, in_text, length in shared_letters("".join(spelled), letters):
        for step in range(length):
            word = word_of_letter[in_words + step]
            start, end = places[in_text + step]
            so_far = word_offsets[word]
            word_offsets[word] = (so_far[0] if so_far else start, end)
    return word_offsets


# The words of many sentences as one table, with what their CoNLL-U lines, their trees and their texts say of each.


#: What stands for a word in a file that may not show its words.
MASK = "[WORD]"
#: What CoNLL-U writes for no value, and what stands in a tree for no tag.
_BLANK, _NO_TAG = "_", "XX"
#: How many sentences have their words in memory at a time, where all of a corpus is worked on.
BATCH = 20_000
_TEXT_COMMENT = re.compile(r"^#\s*text\s*=[ \t]*(.*\S)", re.MULTILINE)


def raw_text(sentence: Row) -> str | None:
    """The text in which character offsets count: as its source wrote it, or else the words parted by spaces."""
    if "raw_text" in sentence:
        return str(sentence["raw_text"])
    if "words" not in sentence:
        return None
    if comment := _TEXT_COMMENT.search(sentence.get("conllu", "")):
        return comment[1]
    return str(sentence["words"].replace("\t", " "))


def word_offsets(sentence: Row) -> list[tuple[int, int] | None]:
    """Where each word starts and ends in `raw_text`. The words of German *im*, *in* and *dem*, share its place."""
    text = raw_text(sentence)
    if text is None:
        return []
    words = sentence["words"].split("\t")
    written_as = list(range(len(words)))
    forms = dict(enumerate(words))
    rows = token_rows(sentence["conllu"]) if re.search(r"\n\d+-", sentence.get("conllu", "")) else []
    for row in rows:
        if multiword := re.fullmatch(r"(\d+)-(\d+)", row[ID]):
            members = range(len(words))[int(multiword[1]) - 1 : int(multiword[2])]
            spelled = "".join(spellings(words[word] for word in members))
            if members and spelled != spelling(row[FORM]) and row[FORM] in text:
                forms[members[0]] = row[FORM]
                written_as[members.start : members.stop] = [members[0]] * len(members)
    written = list(dict.fromkeys(written_as))
    offsets = dict(zip(written, offsets_in(text, [forms[word] for word in written]), strict=True))
    return [offsets[word] for word in written_as]


def _without(placeholder: str) -> Callable[[pa.Array], pa.Array]:
    return lambda texts: pc.if_else(pc.equal(texts, placeholder), pa.scalar(None, texts.type), texts)


class Tokens:
    """The words of `sentences`, numbered through all of them. Traces, empty nodes and multiword tokens are no words.

    Attributes:
        lengths: How many words each sentence has.
        first: The number of each sentence's first word, and then the number of words.
    """

    def __init__(self, sentences: pd.DataFrame) -> None:
        self._sentences = sentences
        self._columns: dict[str, pd.Categorical] = {}
        lines = pc.split_pattern(tables.to_arrow(sentences["conllu"]), "\n")
        is_word = pc.match_substring_regex(lines.flatten(), r"^[0-9]+\t")
        self._lines = lines.flatten().filter(is_word)
        sentence_of_line = pc.list_parent_indices(lines).filter(is_word).to_numpy()
        in_lines = np.bincount(sentence_of_line, minlength=len(sentences))
        self._has_lines = in_lines > 0
        self._words = pc.split_pattern(tables.to_arrow(sentences["words"]), "\t")
        in_words = pc.list_value_length(self._words).fill_null(0).to_numpy()
        self.lengths: Ids = np.where(self._has_lines, in_lines, in_words).astype(np.int64)
        only_tree = np.flatnonzero((self.lengths == 0) & ~tables.missing(sentences["tree"]))
        if len(only_tree):
            self.lengths[only_tree] = np.diff(Forest(sentences["tree"].iloc[only_tree]).first_word)
        self.first: Ids = np.append(0, np.cumsum(self.lengths))

    def __len__(self) -> int:
        return int(self.first[-1])

    @cached_property
    def sentence(self) -> Ids:
        """The sentence of each word."""
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    @cached_property
    def word(self) -> Ids:
        """The number of each word within its sentence."""
        return np.arange(len(self)) - self.first[self.sentence]

    def numbers(self, sentences: Ids, words: Ids) -> Ids:
        """The number of a word of each of `sentences`, or -1 where the sentence has no such word."""
        return np.where((words >= 0) & (words < self.lengths[sentences]), self.first[sentences] + words, -1)

    def _spread(self, values: pd.Categorical, sentences: Mask) -> pd.Categorical:
        """`values`, one for each word of these sentences, as a column that is blank for the others."""
        if sentences.all():
            return values
        return tables.take(values, tables.renumbering(np.flatnonzero(sentences[self.sentence]), len(self)))

    @cached_property
    def _cells(self) -> pa.Array:
        return pc.split_pattern(self._lines, "\t", max_splits=len(COLUMNS) - 1)

    def _from_lines(self, name: str) -> pd.Categorical:
        cells = pc.list_element(self._cells, COLUMNS.index(name))
        return self._spread(tables.from_arrow(cells, _without(_BLANK)), self._has_lines)

    def _forms(self) -> pd.Categorical:
        return self._spread(tables.from_arrow(self._words.flatten()), ~tables.missing(self._sentences["words"]))

    def _with_tags_of_trees(self, tags: pd.Categorical) -> pd.Categorical:
        lacking = np.zeros(len(self.lengths), dtype=bool)
        lacking[self.sentence[tables.missing(tags)]] = True
        lacking &= ~tables.missing(self._sentences["tree"])
        if not lacking.any():
            return tags
        forest = Forest(self._sentences["tree"][lacking])
        codes, names = forest.categories(forest.leaf)
        of_trees = tables.coded([None if name == _NO_TAG else name for name in names], codes)
        return tables.as_labels(tables.filled(tags, self._spread(of_trees, lacking)))

    def column(self, name: str) -> pd.Categorical:
        """One of CoNLL-U's columns, by its name in lower case. A word without an `xpos` there has its tree's tag."""
        if name not in self._columns:
            values = self._forms() if name == "form" else self._from_lines(name)
            self._columns[name] = self._with_tags_of_trees(values) if name == "xpos" else values
        return self._columns[name]

    def where(self, name: str, holds: Callable[[str], object]) -> Mask:
        """The words of whose value in a column something `holds`. One more entry, False, stands for the word -1."""
        values = self.column(name)
        verdicts = np.array([*(bool(holds(value)) for value in values.categories.tolist()), False])
        return np.append(verdicts[values.codes], False)

    def among(self, name: str, values: Collection[str]) -> Mask:
        """The words that have one of `values` in a column, as in `where`."""
        return self.where(name, values.__contains__)

    def with_feature(self, features: Collection[str]) -> Mask:
        """The words that have one of `features` in the column FEATS, as in `where`."""
        return self.where("feats", lambda cell: any(feature in features for feature in cell.split("|")))

    def offsets(self) -> tuple[Column, Column]:
        """Where each word starts and ends in its sentence's `raw_text`."""
        starts: list[int | None] = []
        ends: list[int | None] = []
        sentences = tables.rows(self._sentences[["words", "conllu", "raw_text"]])
        for sentence, length in zip(sentences, self.lengths.tolist(), strict=True):
            places = word_offsets(sentence) or [None] * length
            starts += [place and place[0] for place in places]
            ends += [place and place[1] for place in places]
        return tables.typed(starts, schema.INDEX), tables.typed(ends, schema.INDEX)


def in_batches(sentences: pd.DataFrame, rows: Ids) -> Iterator[tuple[Ids, Tokens]]:
    """Some of the `rows` at a time with their words, so that memory does not grow with the corpus."""
    for start in range(0, len(rows), BATCH):
        batch = rows[start : start + BATCH]
        yield batch, Tokens(tables.rows_at(sentences, batch))
