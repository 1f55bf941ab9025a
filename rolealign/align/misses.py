"""Refusing a table whose rows mostly find nothing where they point, as when it counts its sentences from 1."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from rolealign.align.layering import Slot
from rolealign.align.text.passages import could_be_lemma
from rolealign.errors import RoleAlignError
from rolealign.graph import schema, spans, tables
from rolealign.graph.tables import Ids, Mask
from rolealign.graph.tokens import Tokens


def _on_their_lemmas(sentences: pd.DataFrame, propositions: pd.DataFrame) -> Mask:
    """Which predicates are on a word that can be a form of their lemma."""
    used, sentence_of = np.unique(tables.ids(propositions["sentence_id"]), return_inverse=True)
    tokens = Tokens(sentences.iloc[used])
    words = tokens.numbers(sentence_of, tables.ids(propositions["word"]))
    forms = tables.values(tables.take(tokens.column("form"), words))
    both = zip(tables.values(propositions["lemma"]), forms, strict=True)
    begins_alike = np.array([bool(lemma and form and could_be_lemma(lemma, form)) for lemma, form in both], dtype=bool)
    has_lemma = tables.equal(propositions["lemma"].array, tables.take(tokens.column("lemma"), words))
    return np.asarray(begins_alike | has_lemma)


def _fit_only_from_1(keys: Ids, mine: Ids, theirs: Ids) -> Ids:
    """Those of the rows `mine` whose key, which ends in a word's number, is one of `theirs` only when it is 1 less."""
    known = keys[theirs][keys[theirs] >= 0]
    return mine[(keys[mine] > 0) & np.isin(keys[mine] - 1, known) & ~np.isin(keys[mine], known)]


def _numbered_keys(propositions: pd.DataFrame, arguments: pd.DataFrame, into: Ids) -> Iterator[Ids]:
    """For each argument and each way of numbering words, a key made of what is above it and that number, or -1."""
    owner = tables.ids(arguments["proposition"])
    numbers = (
        (tables.ids(propositions["sentence_id"])[owner], tables.ids(propositions["predicate"])[owner]),
        (into[owner], tables.ids(arguments["head_word"])),
        (into[owner], spans.first_words(arguments["span"].array)),
    )
    return (np.where(number < 0, -1, above * 2**31 + number) for above, number in numbers)


def check(
    sentences: pd.DataFrame, propositions: pd.DataFrame, arguments: pd.DataFrame, slots: Sequence[Slot], into: Ids
) -> None:
    """Raise for such a table among `slots`. `into` gives the proposition that each was joined to, or itself.

    A row has found something if its predicate is one of the corpus's, or if its own words bear it out. It has not
    if its numbers fit the corpus only when they are counted from 1.
    """
    checked = [slot for slot in slots if slot.layer.pairing.checked]
    others = [slot.rows for slot in slots if not slot.layer.pairing.checked]
    if not (checked and others):
        return
    documents = tables.ids(sentences["document"])[tables.ids(propositions["sentence_id"])]
    in_known_document = np.isin(documents, documents[np.concatenate(others)]) & (documents >= 0)
    owner = tables.ids(arguments["proposition"])
    has_partner = np.bincount(into)[into] > 1
    is_lost = ~tables.missing(arguments[schema.LOST_PLACE])
    found_its_text = arguments[["text", "span"]].notna().all(axis=1).to_numpy() & tables.missing(arguments["pointer"])
    found_its_text &= ~tables.missing(propositions["word"])[owner]
    theirs = np.flatnonzero(np.isin(owner, np.concatenate(others)))
    numbered = [*_numbered_keys(propositions, arguments, into)]
    for slot in checked:
        rows = np.flatnonzero(np.isin(owner, slot.rows[in_known_document[slot.rows]]))
        missed = rows[is_lost[rows] | ~(has_partner[owner[rows]] | found_its_text[rows])]
        if 2 * len(missed) > len(rows):
            missed = missed[is_lost[missed] | ~_on_their_lemmas(sentences, propositions.iloc[owner[missed]])]
        shifted = (_fit_only_from_1(keys, rows, theirs) for keys in numbered)
        missed = max(missed, *shifted, key=len)
        if 2 * len(missed) > len(rows):
            first = next(tables.rows(arguments[["file", "line"]].iloc[missed[:1]]))
            message = (
                f"{len(missed):,} of {len(rows):,} rows, like this one, find no predicate or no words where they point."
                " Check that sentence, predicate, span and head_word count from 0, as in `to_frame`, and that character"
                " offsets are in the columns start and end. Rows that add new predicates need their `text` or `lemma`"
            )
            raise RoleAlignError(message, file=first.get("file"), line=first.get("line"))
