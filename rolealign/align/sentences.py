"""One sentence out of the trees, dependencies and skeletons that several files give for it."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from rolealign.align import tokens
from rolealign.formats.documents import ONTONOTES, PENN
from rolealign.formats.records import Records
from rolealign.graph.dependencies import XPOS, Dependencies

Row = dict[str, Any]


def _is_tree(sentence: Row) -> bool:
    return "tree" in sentence and sentence.get("treebank") in (PENN, ONTONOTES)


def _tokens(sentence: Row, *, tags: bool = False) -> tuple[str, ...]:
    if tags or "words" not in sentence:
        return tuple(token[XPOS] for token in Dependencies(sentence.get("conllu", "")).tokens)
    return tokens.spelling(sentence["words"].split("\t"))


def _with_columns(host: Row, guest: Row) -> Row:
    """The host's CoNLL-U with those uninterpreted columns of the guest that it lacks."""
    own, given = host.get("extra_columns", "").split(), guest.get("extra_columns", "").split()
    new = [number for number, name in enumerate(given, 10) if name not in own]
    if not new:
        return {}
    words = iter(Dependencies(guest["conllu"]).tokens)
    lines = []
    for line in host["conllu"].split("\n"):
        cells = next(words) if line.partition("\t")[0].isdecimal() else []
        added = [] if line.startswith("#") else [cells[n] if n < len(cells) else "_" for n in new]
        lines.append("\t".join([line, *added]))
    return {"conllu": "\n".join(lines), "extra_columns": " ".join([*own, *(given[n - 10] for n in new)])}


class Merger:
    """After `run`, `into[i]` is the row that stands for row `i`; `word_maps[i]` exists where their tokens differ."""

    def __init__(self, sentences: list[Row], annotated: Collection[int], records: Records) -> None:
        self.sentences, self._annotated, self._records = sentences, annotated, records
        self.into = list(range(len(sentences)))
        self.word_maps: dict[int, list[range]] = {}
        self._by_document: dict[str | None, list[int]] = defaultdict(list)
        self._by_id: dict[str, int] = {}

    def run(self) -> None:
        self._merge_trees()
        files: dict[str, list[int]] = defaultdict(list)
        for row, sentence in enumerate(self.sentences):
            if "conllu" in sentence and not _is_tree(sentence):
                files[sentence.get("file", "")].append(row)
        free: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for row, sentence in enumerate(self.sentences if files else ()):
            if _is_tree(sentence) and "conllu" not in sentence and self.into[row] == row:
                free[_tokens(sentence)].append(row)
        for rows in sorted(files.values(), key=self._precedence):
            self._merge_file(rows, free)

    def _precedence(self, rows: list[int]) -> tuple[bool, ...]:
        """The file whose tokens are kept is one with words, with dependencies, and with roles."""
        first = self.sentences[rows[0]]
        parsed = any(Dependencies(self.sentences[row]["conllu"]).heads for row in rows[:5])
        return "words" not in first, not parsed, not any(row in self._annotated for row in rows)

    def _report(self, code: str, row: int, message: str) -> None:
        self._records.report(code, self.sentences[row].get("file"), self.sentences[row].get("line"), message)

    def _merge_trees(self) -> None:
        seen: dict[tuple[Any, ...], int] = {}
        for row, sentence in enumerate(self.sentences):
            if _is_tree(sentence):
                first = seen.setdefault(tuple(map(sentence.get, ("document", "sentence", "treebank"))), row)
                if first != row:
                    message = f"{self.sentences[first].get('file')} has this sentence too, and pointers go to that tree"
                    self._report("duplicate-entry", row, message)
                    self.into[row] = first if sentence["tree"] == self.sentences[first]["tree"] else row
                self._register(row)

    def _register(self, row: int) -> None:
        self._by_document[self.sentences[row].get("document")].append(row)
        if "sent_id" in self.sentences[row] and "words" in self.sentences[row]:
            self._by_id.setdefault(self.sentences[row]["sent_id"], row)

    def _onto_trees(self, rows: list[int], free: dict[tuple[str, ...], list[int]]) -> dict[int, int]:
        """Trees with the same words, if the file is a conversion of the treebank and not just shares a phrase."""
        words = {row: _tokens(self.sentences[row]) for row in rows if "words" in self.sentences[row]} if free else {}
        if 2 * sum(bool(free.get(own)) for own in words.values()) < min(len(rows), len(free)):
            return {}
        found, last = {}, 0
        for row, own in words.items():
            if candidates := free.get(own):
                document = self.sentences[row].get("document")
                named = (n for n, host in enumerate(candidates) if self.sentences[host].get("document") == document)
                found[row] = last = candidates.pop(next(named, bisect_left(candidates, last) % len(candidates)))
        return found

    def _onto_documents(self, rows: list[int]) -> dict[int, int]:
        """Sentences of the same document, by their words, or by their tags or `sent_id` if they have no words."""
        found: dict[int, int] = {}
        documents: dict[str | None, list[int]] = defaultdict(list)
        for row in rows:
            sentence = self.sentences[row]
            host = None if "words" in sentence else self._by_id.get(sentence.get("sent_id", ""))
            if host is not None and len(_tokens(sentence)) == len(_tokens(self.sentences[host])):
                found[row] = self.into[host]
            else:
                documents[sentence.get("document")].append(row)
        for document, guests in documents.items():
            if hosts := list(dict.fromkeys(self.into[host] for host in self._by_document.get(document, ()))):
                tags = any("words" not in self.sentences[row] for row in guests)
                both = ([_tokens(self.sentences[row], tags=tags) for row in side] for side in (guests, hosts))
                found.update((guests[guest], hosts[host]) for guest, host in tokens.pair_sentences(*both))
        return found

    def _merge_file(self, rows: list[int], free: dict[tuple[str, ...], list[int]]) -> None:
        on_trees = self._onto_trees(rows, free)
        found = on_trees | self._onto_documents([row for row in rows if row not in on_trees])
        doubled = [
            row for row, host in found.items() if "conllu" in self.sentences[host] and "words" in self.sentences[row]
        ]
        if doubled:
            other = self.sentences[found[doubled[0]]].get("file")
            message = f"{len(doubled):,} sentences of this file are also in {other}, whose tokens and comments are kept"
            self._report("duplicate-entry", doubled[0], message)
        for row in rows:
            known = self.sentences[row].get("document") in self._by_document
            if row in found:
                self._absorb(found[row], row)
            elif found or known or (free and row not in self._annotated and row == rows[0]):
                self._report(
                    "sentence-unmatched", row, "no sentence of another source has these tokens; it stands alone"
                )
        for row in rows:
            self._register(row)

    def _absorb(self, host_row: int, row: int) -> None:
        host, guest = self.sentences[host_row], self.sentences[row]
        self.into[row] = host_row
        tags = "words" not in guest
        own, theirs = _tokens(guest, tags=tags), _tokens(host, tags=tags)
        if len(own) != len(theirs) or (own != theirs and not tags):
            self.word_maps[row] = tokens.word_map(own, theirs)
            place = f"{host.get('file')}:{host.get('line')}"
            message = f"its {len(own)} tokens were aligned to the {len(theirs)} at {place}"
            self._report("tokens-differ", row, message)
            return
        if "conllu" in host:
            host.update(_with_columns(host, guest))
        else:
            host.update({name: guest[name] for name in ("conllu", "extra_columns") if name in guest})
        host.update({name: guest[name] for name in ("sent_id", "split") if name in guest and name not in host})
        if "tree" in guest and "tree" not in host:
            forms = iter(re.sub(r"[\s()]", "_", form) for form in host.get("words", "").split("\t"))
            host["tree"] = re.sub(r"\[WORD\]", lambda leaf: next(forms, "") or leaf[0], guest["tree"])
