"""Which column is which in a file of span columns, told from what the columns hold.

CoNLL-2005 ships words, tags, chunks, clauses, parses, names and senses as files of their own, and users paste any of
them, in any order, before the predicates and their roles. CoNLL-2012 and the PropBank release have a fixed order.
"""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate

from rolealign import labels
from rolealign.graph.tokens import MASK

Column = Sequence[str]
#: One column of a file, sentence by sentence.
_Strip = Sequence[Column]

CELL = re.compile(r"((?:\([^\s()*]+)*)\*((?:[^\s()*]*\))*)")
#: The columns before the roles. Those in capitals are kept with the sentence's tokens.
RELEASE = ("document", "sentence", "index", "FORM", "XPOS", "parse", "frame_file", "sense")
CONLL_2012 = ("document", "PART", "index", "FORM", "XPOS", "parse", "LEMMA", "sense", "SENSE", "SPEAKER", "ENTITY")
_PENN_TAG = re.compile(
    r"AUXG?|C[CD]|DT|EX|FW|IN|JJ[RS]?|LS|MD|NNP?S?|PDT|POS|PRP\$?|RB[RS]?|RP|SYM|TO|UH|VB[DGNPZ]?|WDT|WP\$?|WRB"
)
SENSE = re.compile(r"(\S*[^\d\s]\S*\.)?(\d{1,3}|XX|LV)")
_CHUNK = re.compile(r"O|[BIESLU]-\S+")


def is_starred(column: Column) -> bool:
    """Whether this is a column of brackets, even a damaged one."""
    return 2 * sum("*" in cell for cell in column) > len(column)


def names_its_document(columns: Sequence[Column]) -> bool:
    """Whether a sentence starts like CoNLL-2012: a document, a part and the word's number."""
    return len(columns) >= len(RELEASE) and columns[1][0].isdecimal() and all(map(str.isdecimal, columns[2][:3]))


def _mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 5 * sum(bool(test(cell)) for cell in cells) > 4 * len(cells)


def _cells(strip: _Strip) -> list[str]:
    return [cell for column in strip for cell in column]


def _is_parse(strip: _Strip) -> bool:
    """One bracket around each sentence, and phrases in it. Chunks and names do not nest, and clauses are all `S`."""
    bracketed = [column for column in strip if any("(" in cell for cell in column)]
    depths = ([*accumulate(cell.count("(") - cell.count(")") for cell in column)] for column in bracketed)
    rooted = [column for column, depth in zip(bracketed, depths, strict=True) if "(" in column[0] and all(depth[:-1])]
    categories = [re.findall(r"\(([^()*]+)", "".join(column)) for column in rooted]
    phrases = any(len(of_column) > 1 and set(of_column) != {"S"} for of_column in categories)
    return phrases and 2 * len(rooted) > len(bracketed)


def _is_index(strip: _Strip) -> bool:
    return any(all(cell == str(n) for column in strip for n, cell in enumerate(column, first)) for first in (0, 1))


def _is_tags(strip: _Strip) -> bool:
    return _mostly(_PENN_TAG.fullmatch, [cell for cell in _cells(strip) if cell[0].isalnum()])


def _is_senses(strip: _Strip, targets: _Strip) -> bool:
    """Sense numbers or rolesets beside the predicates. The test sets have a column of dashes in their place."""
    given = [pair for pair in zip(_cells(strip), _cells(targets), strict=True) if labels.given(pair[0])]
    fitting = sum(bool(SENSE.fullmatch(sense)) and target != "-" for sense, target in given)
    return 2 * fitting > len(given) or (not given and MASK not in strip[0])


def ends_in_predicates(sentences: Sequence[tuple[Sequence[Column], int]]) -> bool:
    """Given the columns before the roles and the number of role columns, whether the last names the predicates."""
    last = [columns[-1] for columns, _ in sentences]
    fitting = sum(sum(bool(labels.given(cell)) for cell in columns[-1]) <= count for columns, count in sentences)
    alone = len(sentences[0][0]) == 1 and "-" not in _cells(last)
    return 2 * fitting > len(sentences) and not alone and not _is_tags(last) and MASK not in last[0]


def name_columns(sentences: Sequence[Sequence[Column]], *, targets: bool) -> list[str]:
    """A name for each of the columns that all `sentences` have before their roles.

    With `targets`, the last of them has the predicates' lemmas. A column that is not interpreted is `COLUMN3`.
    """
    strips = list(zip(*sentences, strict=True))
    names = {len(strips) - 1: "LEMMA"} if targets else {}
    brackets, texts = [], []
    for number, strip in enumerate(strips[: len(strips) - targets]):
        cells = _cells(strip)
        if set(cells) == {"*"}:
            names[number] = "blank"
        elif is_starred(cells):
            brackets.append(number)
        elif targets and _is_senses(strip, strips[-1]):
            names[number] = "sense" if any(map(labels.given, cells)) else "blank"
        elif _is_index(strip):
            names[number] = "index"
        elif not (number and _mostly(_CHUNK.fullmatch, cells)):
            texts.append(number)
    parse = next((number for number in brackets if _is_parse(strips[number])), None)
    tags = [number for number in texts if _is_tags(strips[number])]
    others = [number for number in texts if number not in tags]
    if others:
        names[others[0]] = "FORM"
    if tags := tags or others[1:2]:  # each parser has tags of its own, just before its parse
        names[max((number for number in tags if number < (parse or 0)), default=tags[0])] = "XPOS"
    if parse is not None:
        names[parse] = "parse"
    unknown = (f"COLUMN{count}" for count in range(1, len(strips) + 1))
    return [names.get(number) or next(unknown) for number in range(len(strips))]
