"""The dependency and role columns of the CoNLL-2008 and CoNLL-2009 shared tasks."""

from collections.abc import Iterator, Sequence

from rolealign.formats import awkward_text, conll_exports, conll_roles, conll_sentences, frame_conll, plain_conll2009
from rolealign.formats.codec import Losses, ReadAll, Reader, RoleWriter, as_file, each
from rolealign.formats.conll_sentences import STANDARD, checking_heads
from rolealign.formats.files import File
from rolealign.formats.records import Records
from rolealign.graph.conllu_lines import DEPS, MISC, UPOS, XPOS
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Layer

#: In 2008 the dependencies join the split forms, so those are the words.
_2008 = "ID CONLL2008:FORM CONLL2008:LEMMA CONLL2008:GPOS CONLL2008:PPOS FORM LEMMA XPOS HEAD DEPREL"


def _line_by_line(columns: Sequence[str]) -> ReadAll:
    extra = [column for column in columns if ":" in column]

    def read(file: File, records: Records) -> None:
        if frame_conll.recognise(file):  # its authors call it CoNLL-2009 too
            frame_conll.read(file, records)
            return
        places = conll_sentences.Places(file.name)
        blocks = list(conll_sentences.blocks(file, records))
        scheme = conll_roles.scheme_of_columns(blocks, len(columns))
        flag = columns.index("FILLPRED") if "FILLPRED" in columns else None
        roles = conll_roles.RoleColumns(columns.index("LEMMA"), len(columns), flag, scheme)
        for block in blocks:
            place = places.next(block.comments)
            if conll_sentences.is_whole(block, len(columns), file, records):
                named = (dict(zip(columns, row, strict=False)) for row in block.rows)
                tokens = [[cells.get(column, "_") for column in (*STANDARD, *extra)] for cells in named]
                sentence = conll_sentences.add_sentence(block, tokens, extra, file, records, **place)
                conll_roles.read_role_columns(block, sentence, roles, file, records)

    return each(read)


def _read_2009(files: Sequence[File], records: Records) -> None:
    _line_by_line(plain_conll2009.COLUMNS)(plain_conll2009.read(files, records), records)


def _text(graph: Graph, scheme: str, lost: Losses) -> Iterator[str]:
    for sentence in conll_exports.sentences_to_write(graph, lost):
        words = sentence.words
        foreign = set(sentence.extra) - set(plain_conll2009.COLUMNS) or len(words) < len(sentence.tokens)
        if foreign or any({word[UPOS], word[DEPS], word[MISC]} != {"_"} for word in words):
            lost["sentences' UPOS, DEPS, MISC, other columns or multiword tokens"] += 1
        for word, roles in zip(words, conll_exports.role_columns(sentence, scheme, lost, flagged=True), strict=True):
            cells = dict(zip((*STANDARD, *sentence.extra), word, strict=False))
            cells["XPOS"] = word[UPOS if word[XPOS] == "_" else XPOS]
            yield "\t".join([*(cells.get(column, "_") for column in plain_conll2009.COLUMNS[:-1]), *roles]) + "\n"
        yield "\n"


def _is_2009(file: File) -> bool:
    """Heads may be blank, as when we write sentences that have only a constituency tree.

    The files that a labeller is given end with the flag on each predicate.
    """
    rows = conll_sentences.token_rows(file)
    fitting = [
        row
        for row in rows
        if len(row) >= 13 and all(cell.isdigit() or cell == "_" for cell in row[8:10]) and not row[6].isdigit()
        and (row[12] == "Y" or set(row[12:14]) <= {"_", "-"}) and (row[8] != "_" or row[10] == "_")
    ]  # fmt: skip
    return 2 * len(fitting) > len(rows) and any(row[8] != "_" or row[12] == "Y" for row in fitting)


def _is_2008(file: File) -> bool:
    rows = conll_sentences.token_rows(file)
    return 2 * sum(len(row) >= 10 and row[8].isdigit() and not row[9].isdigit() for row in rows) > len(rows)


READERS = [
    Reader("conll2009", _is_2009, checking_heads(_read_2009), Layer("conll2009", 50), 40),
    Reader("conll2008", _is_2008, checking_heads(_line_by_line(_2008.split())), Layer("conll2008", 55), 40),
]
WRITERS = [
    RoleWriter(
        "conll2009",
        (".conll", ".conll09"),
        as_file(_text),
        {"sentences", "dependencies", "other columns"}.__contains__,
        awkward_text.TABS,
    )
]
