"""Frame-semantic CoNLL, as open-sesame reads and writes it.

It has CoNLL-2009's first twelve columns, with the sentence's number in place of the features, and then the lexical
unit, the frame, and the frame elements as `B-`, `I-`, `S-` and `O` tags. A sentence is repeated for each frame.
"""

import re
from collections.abc import Iterator, Sequence

from rolealign import labels
from rolealign.formats import conll_roles, conll_sentences
from rolealign.formats.codec import Reader, each
from rolealign.formats.conll_roles import BLANK, Mark
from rolealign.formats.conll_sentences import Block
from rolealign.formats.files import File
from rolealign.formats.records import Records, quoted
from rolealign.graph.layers import Layer
from rolealign.graph.schemes import FRAMENET

#: The lemma, the head and the relation are each followed by a predicted one.
_ID, _FORM, _LEMMA, _, _POS, _PPOS, _NUMBER, _, _HEAD, _, _DEPREL, _, _UNIT, _FRAME, _TAG = range(15)
_BIO = re.compile(r"O|([BIS])-(.+)")
#: `UNK` stands for what is not in the labeller's vocabulary.
_NOTHING = (*BLANK, "UNK")
_KEPT = ("FRAMENET:POS", "FRAMENET:SENTENCE")


def recognise(file: File) -> bool:
    rows = conll_sentences.token_rows(file)
    fitting = [row for row in rows if len(row) == _TAG + 1 and _BIO.fullmatch(row[_TAG]) and row[_UNIT] != "Y"]
    return 2 * len(fitting) > len(rows) and any(row[_NUMBER].isdecimal() or "." in row[_UNIT] for row in fitting)


def _token(row: Sequence[str]) -> list[str]:
    """CoNLL-U's ten columns, from the predicted ones where the gold ones are blank, then those of `_KEPT`."""
    lemma, head, relation = (row[gold] if row[gold] != "_" else row[gold + 1] for gold in (_LEMMA, _HEAD, _DEPREL))
    return [row[_ID], row[_FORM], lemma, "_", row[_PPOS], "_", head, relation, "_", "_", row[_POS], row[_NUMBER]]


def _elements(block: Block, file: File, records: Records) -> Iterator[Mark]:
    elements: list[tuple[str, list[int]]] = []
    unfinished = None
    for word, (row, line) in enumerate(zip(block.rows, block.lines, strict=True)):
        tag = _BIO.fullmatch(row[_TAG])
        if not tag and row[_TAG] != "_":
            message = f"{quoted(row[_TAG])} was left out: a tag is O, or B-, I- or S- and a frame element"
            records.report("bad-label", file.name, line, message)
        kind, element = tag.groups() if tag else (None, None)
        if kind == "I" and element == unfinished:
            elements[-1][1].append(word)
        elif element:
            elements.append((element, [word]))
            if kind == "I":
                message = f"{row[_TAG]} does not follow B-{element}, and was read as the start of an argument"
                records.report("bad-label", file.name, line, message)
        unfinished = None if kind == "S" else element
    return (Mark(element, block.lines[words[0]], None, words) for element, words in elements)


def _add_frame(block: Block, sentence: int, file: File, records: Records) -> None:
    target = [word for word, row in enumerate(block.rows) if {row[_UNIT], row[_FRAME]} != {"_"}]
    marks = list(_elements(block, file, records))
    named = {(block.rows[word][_UNIT], block.rows[word][_FRAME]) for word in target}
    if len(named) != 1:
        if named or marks:
            message = (
                f"its frame elements were left out: a copy of a sentence has one target, and this has {len(named)}"
            )
            records.report("bad-record", file.name, block.lines[0], message)
        return
    [(unit, frame)], word = named, target[0]
    stem, _, letters = unit.rpartition(".") if "." in unit else (unit, "", "")
    lemma = next((text for text in (stem, _token(block.rows[word])[_LEMMA]) if text not in _NOTHING), "_")
    marks.append(Mark("V", block.lines[word], None, target))
    rows = conll_roles.proposition_rows(word, None, lemma, marks, file, records, FRAMENET.name)
    rows[0]["framenet_frame"] = None if frame in _NOTHING else frame
    rows[0]["pos"] = None if letters in _NOTHING else labels.lexical_unit(unit)[1]
    conll_roles.add_proposition(rows, sentence, block.lines[word], file, records)


def read(file: File, records: Records) -> None:
    """Copies with the same number and the same words are one sentence."""
    places = conll_sentences.Places(file.name)
    sentences: dict[tuple[str, ...], int] = {}
    for block in conll_sentences.blocks(file, records):
        if not conll_sentences.is_whole(block, _TAG + 1, file, records):
            continue
        if len(block.words()) < len(block.rows) or any(len(row) > _TAG + 1 for row in block.rows):
            message = f"this sentence was left out: each of its lines must be a word with {_TAG + 1} columns"
            records.report("bad-record", file.name, block.lines[0], message)
            continue
        key = (block.rows[0][_NUMBER], *(row[_FORM] for row in block.rows))
        if key not in sentences:
            tokens = [_token(row) for row in block.rows]
            place = places.next(block.comments)
            sentences[key] = conll_sentences.add_sentence(block, tokens, _KEPT, file, records, **place)
        _add_frame(block, sentences[key], file, records)


_LAYER = Layer("frame-conll", rank=60, spans=True)
READERS = [Reader("frame-conll", recognise, conll_sentences.checking_heads(each(read)), _LAYER, 38)]
