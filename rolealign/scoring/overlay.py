"""Moving a second corpus onto the sentences and tokens of the first, so that `join` finds them by name."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from rolealign.align import places
from rolealign.formats.conll_roles import WORDS
from rolealign.graph import tables
from rolealign.graph.dependencies import Dependencies
from rolealign.graph.graph import Graph
from rolealign.graph.tables import Ids
from rolealign.scoring.common_text import Correspondence, WordMap


def is_parsed(graph: Graph) -> bool:
    """Whether the arguments lie on dependency trees."""
    return bool(graph.arguments["deprel"].notna().any())


def _heads_first(word_map: WordMap, first: Graph, sentence: int) -> WordMap:
    """Where one token stands for several, a predicate or a head goes to the one that is listed first.

    That is a predicate of the first corpus if there is one, else the syntactic head, else the head of an argument.
    """
    propositions = first.propositions_of(sentence)
    predicates = {first.cell("propositions", "word", row) for row in propositions}
    heads = {
        first.cell("arguments", "head_word", argument) for row in propositions for argument in first.arguments_of(row)
    }
    parse = Dependencies(first.cell("sentences", "conllu", sentence) or "")

    def ordered(words: list[int]) -> list[int]:
        top = parse.head_of(words) if parse.heads and len(words) > 1 else None
        return sorted(words, key=lambda word: (word not in predicates, word != top, word not in heads))

    return [ordered([*words]) for words in word_map]


def _on_first_tokens(first: Graph, second: Graph, matches: Correspondence, partner: Ids) -> dict[str, pd.DataFrame]:
    maps = {row: _heads_first(word_map, first, matches.partners[row]) for row, word_map in matches.word_maps.items()}
    propositions, arguments = places.retokenise(second.propositions, second.arguments, maps)
    trees = (tables.take(first.sentences["tree"].array, partner), second.sentences["tree"].array)
    treebanks = (tables.take(first.sentences["treebank"].array, partner), second.sentences["treebank"].array)
    # A pointer holds only in the tree that it was made for. Under another tree, a predicate goes by its word instead.
    other_tree = np.isin(np.arange(len(partner)), [*maps]) | (tables.equal(*treebanks) & ~tables.equal(*trees))
    other_tree = other_tree[second.sentence_of] & propositions["word"].notna().to_numpy()
    moved = (partner >= 0) | np.isin(np.arange(len(partner)), [*matches.alone])
    changed = {
        "treebank": tables.where(other_tree, tables.label(WORDS, len(other_tree)), propositions["treebank"].array),
        "predicate": tables.where(other_tree, propositions["word"].array, propositions["predicate"].array),
        "path": propositions["path"].mask(moved[second.sentence_of]).array,
    }
    return {"propositions": tables.with_columns(propositions, changed), "arguments": arguments}


def _with_text_of(first: Graph, second: Graph, matches: Correspondence) -> pd.DataFrame:
    """The first corpus's sentences, with the words and the dependencies that only the second has."""
    source = np.full(len(first.sentences), -1)
    same = [row for row in matches.partners if row not in matches.word_maps]
    source[[matches.partners[row] for row in same]] = same
    kept, incoming = first.sentences, second.sentences
    columns = {"words": tables.filled(kept["words"].array, tables.take(incoming["words"].array, source))}
    if is_parsed(second) and not is_parsed(first):
        for name in ("conllu", "extra_columns"):
            columns[name] = tables.where(source >= 0, tables.take(incoming[name].array, source), kept[name].array)
    return tables.with_columns(kept, columns)


def _appended(first: pd.DataFrame, second: pd.DataFrame, alone: Mapping[int, str | None]) -> pd.DataFrame:
    """`first`, then the sentences that only `second` has. In a shared document they get numbers after the last."""
    last = first.groupby("document", observed=True)["sentence"].max().fillna(0).to_dict()
    changes: dict[str, dict[int, tables.Cell]] = {"document": {}, "sentence": {}, "path": {}}
    for place, document in enumerate(alone.values()):
        if document is not None:
            last[document] += 1
            changes["document"][place], changes["sentence"][place] = document, last[document]
            changes["path"][place] = None
    return tables.stack([first, tables.put(second.iloc[[*alone]], changes)])


def overlaid(first: Graph, second: Graph, matches: Correspondence) -> tuple[Graph, Graph]:
    """The two graphs with all the sentences of `matches` in the first, and only their names in the second.

    The tables of the second graph change, and its layers do not: the caller makes them anew from the tables.
    """
    if not matches.partners and not matches.alone:
        return first, second
    partner = np.full(len(second.sentences), -1)
    partner[[*matches.partners]] = [*matches.partners.values()]
    moved = _on_first_tokens(first, second, matches, partner)
    sentences = _appended(_with_text_of(first, second, matches), second.sentences, matches.alone)
    partner[[*matches.alone]] = len(first.sentences) + np.arange(len(matches.alone))
    columns = {name: second.sentences[name].mask(partner >= 0).array for name in second.sentences.columns}
    for name in ("document", "sentence"):
        columns[name] = tables.filled(columns[name], tables.take(sentences[name].array, partner))
    return (
        first.changed(first.provenance, sentences=sentences),
        second.changed(second.provenance, sentences=pd.DataFrame(columns), **moved),
    )
