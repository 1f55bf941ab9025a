"""One sentence out of the trees, dependencies and skeletons that several files give for it."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator

import numpy as np
import pandas as pd

from rolealign.align import tokens
from rolealign.formats.paths import GOLD, ONTONOTES, TREEBANKS, annotator_of
from rolealign.formats.records import Records
from rolealign.graph.dependencies import FORM, XPOS, Dependencies
from rolealign.graph.tables import Cell, Mask, Row
from rolealign.graph.trees import tags as tree_tags

_ALONE = "another source of this text has no sentence with these tokens; it stands alone"


def has_tokens(sentences: pd.DataFrame) -> Mask:
    """Which sentences are more than a document's name and a number."""
    return np.asarray(sentences[["words", "tree", "conllu"]].notna().any(axis=1)).copy()


def is_tree(sentence: Row) -> bool:
    return "tree" in sentence and sentence.get("treebank") in TREEBANKS


def _tokens(sentence: Row, *, tags: bool = False) -> tuple[str, ...]:
    if tags and "conllu" not in sentence:
        return tree_tags(sentence.get("tree", ""))
    if tags or "words" not in sentence:
        return tuple(token[XPOS] for token in Dependencies(sentence.get("conllu", "")).tokens)
    return tokens.spelling(sentence["words"].split("\t"))


def _with_columns(kept: Row, incoming: Row) -> Row:
    """The kept sentence's CoNLL-U with those uninterpreted columns of the incoming one that it lacks."""
    present, given = kept.get("extra_columns", "").split(), incoming.get("extra_columns", "").split()
    new = [number for number, name in enumerate(given, 10) if name not in present]
    if not new:
        return {}
    words = iter(Dependencies(incoming["conllu"]).tokens)
    lines = []
    for line in kept["conllu"].split("\n"):
        cells = next(words) if line.partition("\t")[0].isdecimal() else []
        added = [] if line.startswith("#") else [cells[n] if n < len(cells) else "_" for n in new]
        lines.append("\t".join([line, *added]))
    return {"conllu": "\n".join(lines), "extra_columns": " ".join([*present, *(given[n - 10] for n in new)])}


def _with_words(skeleton: Row, words: str) -> Row:
    forms = iter(words.split("\t"))
    lines = (line.split("\t") for line in skeleton["conllu"].split("\n"))
    filled = ([cells[0], next(forms), *cells[FORM + 1 :]] if cells[0].isdecimal() else cells for cells in lines)
    return {**skeleton, "conllu": "\n".join(map("\t".join, filled))}


def _is_parsed(sentence: Row) -> bool:
    conllu = sentence.get("conllu", "")
    return "\t0\t" in conllu and bool(Dependencies(conllu).heads)


def source_of(sentence: Row) -> tuple[float | None, str | None]:
    """The finished graph that a sentence comes from, if any, and its file."""
    return sentence.get("graph"), sentence.get("file")


class Merger:
    """After `run`, `into[i]` is the row that stands for row `i`; `word_maps[i]` exists where their tokens differ."""

    def __init__(self, sentences: list[Row], annotated: Collection[int], records: Records) -> None:
        self.sentences, self._annotated, self._records = sentences, annotated, records
        self.into = list(range(len(sentences)))
        #: The rows whose cells are no longer as they were given.
        self.changed: set[int] = set()
        self.word_maps: dict[int, list[range]] = {}
        self._by_document: dict[str | None, list[int]] = defaultdict(list)
        self._by_id: dict[str, int] = {}
        #: For each CoNLL-U file, the row of the sentence at each position.
        self.ordinals: dict[str, dict[int, int]] = defaultdict(dict)
        for row, sentence in enumerate(sentences):
            if "ordinal" in sentence:
                self.changed.add(row)
                sentence.setdefault("ordinal_file", sentence.get("file", ""))
                self.ordinals[sentence["ordinal_file"]][sentence["ordinal"]] = row

    def run(self) -> None:
        self._merge_trees()
        files: dict[tuple[float | None, str | None], list[int]] = defaultdict(list)
        for row, sentence in enumerate(self.sentences):
            if "conllu" in sentence and not is_tree(sentence):
                files[source_of(sentence)].append(row)
        free: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for row, sentence in enumerate(self.sentences if files else ()):
            if is_tree(sentence) and "conllu" not in sentence and self.into[row] == row:
                free[_tokens(sentence)].append(row)
        for rows in sorted(files.values(), key=self._precedence):
            self._merge_file(rows, free)

    def _precedence(self, rows: list[int]) -> tuple[bool, ...]:
        """The file whose tokens are kept is one with words, with dependencies, made by people, and with roles."""
        first = self.sentences[rows[0]]
        parsed = any(_is_parsed(self.sentences[row]) for row in rows[:5])
        automatic = annotator_of(first.get("file", "")) not in (GOLD, None)
        return "words" not in first, not parsed, automatic, not any(row in self._annotated for row in rows)

    def _report(self, code: str, row: int, message: str) -> None:
        self._records.report(code, self.sentences[row].get("file"), self.sentences[row].get("line"), message)

    def _already_apart(self, row: int, other: int) -> bool:
        """Whether the two come from one finished graph, which has already kept them apart."""
        return bool(self.sentences[row].get("graph", -1) == self.sentences[other].get("graph"))

    def _repeats(self, row: int, other: int) -> bool:
        """Whether to say that two files hold a sentence. Annotations that are joined later are expected to."""
        return "graph" not in self.sentences[row] and "graph" not in self.sentences[other]

    def _merge_trees(self) -> None:
        seen: dict[tuple[Cell, ...], int] = {}
        for row, sentence in enumerate(self.sentences):
            if is_tree(sentence):
                first = seen.setdefault(tuple(map(sentence.get, ("document", "sentence", "treebank"))), row)
                same = sentence["tree"] == self.sentences[first]["tree"]
                if first != row and (self._repeats(row, first) or not (same or self._already_apart(row, first))):
                    message = f"{self.sentences[first].get('file')} has this sentence too, and pointers go to that tree"
                    self._report("duplicate-entry", row, message)
                if first != row and same:
                    self._absorb(first, row)
                self._register(row)

    def _register(self, row: int) -> None:
        self._by_document[self.sentences[row].get("document")].append(row)
        if "sent_id" in self.sentences[row] and "words" in self.sentences[row]:
            self._by_id.setdefault(self.sentences[row]["sent_id"], row)

    def _onto_trees(self, rows: list[int], free: dict[tuple[str, ...], list[int]]) -> dict[int, int]:
        """Trees with the same words, if the file is a conversion of the treebank and not just shares a phrase."""
        words = {row: _tokens(self.sentences[row]) for row in rows if "words" in self.sentences[row]} if free else {}
        if 2 * sum(bool(free.get(spelled)) for spelled in words.values()) < min(len(rows), len(free)):
            return {}
        found, last = {}, 0
        for row, spelled in words.items():
            if (candidates := free.get(spelled)) and not self._already_apart(row, candidates[0]):
                document = self.sentences[row].get("document")
                named = (n for n, kept in enumerate(candidates) if self.sentences[kept].get("document") == document)
                found[row] = last = candidates.pop(next(named, bisect_left(candidates, last) % len(candidates)))
        return found

    def _onto_documents(self, rows: list[int]) -> dict[int, int]:
        """Sentences of the same document, by their words, or by their tags or `sent_id` if they have no words."""
        found: dict[int, int] = {}
        documents: dict[str | None, list[int]] = defaultdict(list)
        for row in rows:
            sentence = self.sentences[row]
            kept = None if "words" in sentence else self._by_id.get(sentence.get("sent_id", ""))
            if (
                kept is not None
                and not self._already_apart(row, kept)
                and len(_tokens(sentence)) == len(_tokens(self.sentences[kept]))
            ):
                found[row] = self.into[kept]
            else:
                documents[sentence.get("document")].append(row)
        for document, incoming_rows in documents.items():
            if kept_rows := self._candidates(document, incoming_rows[0]):
                found.update(self._paired(incoming_rows, kept_rows))
        return found

    def _candidates(self, document: str | None, incoming: int) -> list[int]:
        """The sentences of a document in the other sources. Of two treebanks, OntoNotes has the skeletons' tokens."""
        rows = (row for row in self._by_document.get(document, ()) if not self._already_apart(incoming, row))
        kept_rows = list(dict.fromkeys(self.into[row] for row in rows))
        return [row for row in kept_rows if self.sentences[row].get("treebank") == ONTONOTES] or kept_rows

    def _paired(self, incoming_rows: list[int], kept_rows: list[int]) -> Iterator[tuple[int, int]]:
        tags = any("words" not in self.sentences[row] for row in incoming_rows)
        incoming_tokens, kept_tokens = (
            [_tokens(self.sentences[row], tags=tags) for row in side] for side in (incoming_rows, kept_rows)
        )
        numbered = {self.sentences[kept].get("sentence"): place for place, kept in enumerate(kept_rows)}
        places = [numbered.get(self.sentences[incoming].get("sentence"), -1) for incoming in incoming_rows]
        in_step = len(set(places)) == len(places) and all(
            n >= 0 and a == kept_tokens[n] for a, n in zip(incoming_tokens, places, strict=True)
        )
        pairs = enumerate(places) if in_step else tokens.pair_sentences(incoming_tokens, kept_tokens)
        return ((incoming_rows[incoming], kept_rows[kept]) for incoming, kept in pairs)

    def _passed_over(self, rows: list[int], found: dict[int, int]) -> Iterator[int]:
        """The sentences that a file lacks, in the documents that it names or annotates."""
        names = {self.sentences[row].get("document") for row in rows}
        annotates, taken = any(row in self._annotated for row in rows), set(found.values())
        for document in dict.fromkeys(self.sentences[kept].get("document") for kept in found.values()):
            if annotates or document in names:
                yield from (kept for kept in self._candidates(document, rows[0]) if kept not in taken)

    def _merge_file(self, rows: list[int], free: dict[tuple[str, ...], list[int]]) -> None:
        on_trees = self._onto_trees(rows, free)
        found = on_trees | self._onto_documents([row for row in rows if row not in on_trees])
        doubled = [
            row
            for row, kept in found.items()
            if "conllu" in self.sentences[kept] and "words" in self.sentences[row] and self._repeats(row, kept)
        ]
        if doubled:
            other = self.sentences[found[doubled[0]]].get("file")
            message = f"{len(doubled):,} sentences of this file are also in {other}, whose tokens and comments are kept"
            self._report("duplicate-entry", doubled[0], message)
        for kept in self._passed_over(rows, found):
            self._report("sentence-unmatched", kept, _ALONE)
        known = {
            name for name in {self.sentences[row].get("document") for row in rows} if self._candidates(name, rows[0])
        }
        fresh = "graph" not in self.sentences[rows[0]]
        for row in rows:
            if row in found:
                self._absorb(found[row], row)
            elif (
                found
                or self.sentences[row].get("document") in known
                or (free and fresh and row == rows[0] and row not in self._annotated)
            ):
                self._report("sentence-unmatched", row, _ALONE)
        for row in rows:
            self._register(row)

    def _absorb(self, kept_row: int, row: int) -> None:
        kept, incoming = self.sentences[kept_row], self.sentences[row]
        self.into[row] = kept_row
        self.changed.add(kept_row)
        for name in {"genre", "language"}.intersection(incoming).difference(kept):
            kept[name] = incoming[name]
        if "ordinal" in incoming and ("ordinal" not in kept or row not in self._annotated):
            kept.update(ordinal=incoming["ordinal"], ordinal_file=incoming["ordinal_file"])
        tags = "words" not in incoming
        incoming_tokens, kept_tokens = _tokens(incoming, tags=tags), _tokens(kept, tags=tags)
        if len(incoming_tokens) != len(kept_tokens) or (incoming_tokens != kept_tokens and not tags):
            self.word_maps[row] = tokens.word_map(incoming_tokens, kept_tokens, spelled=not tags)
            place = f"{kept.get('file')}:{kept.get('line')}"
            message = f"its {len(incoming_tokens)} tokens were aligned to the {len(kept_tokens)} at {place}"
            self._report("tokens-differ", row, message)
            return
        if "conllu" in incoming and "conllu" in kept and (tags or _is_parsed(kept) or not _is_parsed(incoming)):
            kept.update(_with_columns(kept, incoming))
        elif "conllu" in incoming:
            given = _with_words(incoming, kept["words"]) if tags and "words" in kept else incoming
            columns = {name: given[name] for name in ("conllu", "extra_columns") if name in given}
            kept.update(columns | _with_columns(given, kept))
        kept.update({name: incoming[name] for name in ("sent_id", "split") if name in incoming and name not in kept})
        if "tree" in incoming and "tree" not in kept:
            forms = iter(re.sub(r"[\s()]", "_", form) for form in kept.get("words", "").split("\t"))
            kept["tree"] = re.sub(r"\[WORD\]", lambda leaf: next(forms, "") or leaf[0], incoming["tree"])
