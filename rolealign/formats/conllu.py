"""CoNLL-U, versions 1 and 2, plain, with roles in its own ten columns, or with those of Universal Propositions 1.0."""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from rolealign.errors import RoleAlignError
from rolealign.formats import awkward_text, conll_exports, conll_roles, conll_sentences, inline_roles, role_labels
from rolealign.formats.codec import Losses, Reader, RoleWriter, as_file, each
from rolealign.formats.files import File
from rolealign.formats.records import Records
from rolealign.graph.conllu_lines import DEPREL, DEPS, HEAD, LEMMA, MISC
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Layer
from rolealign.graph.schemes import PROPBANK

#: The comment that says whose labels are in the role columns, if they are not PropBank's.
_SCHEME = "rolealign_scheme"


def _recognise(file: File) -> bool:
    rows = conll_sentences.token_rows(file)
    fitting = [
        row
        for row in rows
        if len(row) >= 10
        and re.fullmatch(r"\d+|_", row[HEAD])
        and not row[DEPS].isdigit()
        and not row[DEPREL].isdigit()
    ]
    return 2 * len(fitting) > len(rows)


def _read(file: File, records: Records) -> None:
    blocks = list(conll_sentences.blocks(file, records))
    # Outside English, `Y` and the roleset take the place of DEPS and MISC.
    flagged = any(row[DEPS : DEPS + 1] == ["Y"] for block in blocks for row in block.rows)
    roleset = MISC if flagged else MISC + 1
    scheme = unquote(conll_sentences.declared(file, _SCHEME) or conll_roles.scheme_of_columns(blocks, roleset))
    if not role_labels.is_scheme(scheme):
        raise RoleAlignError(f"{scheme!r} cannot be the name of a scheme", file=file.name, line=1)
    layout = conll_roles.RoleColumns(LEMMA, roleset, DEPS if flagged else None, scheme)
    inline = inline_roles.occur_in(file)
    places = conll_sentences.Places(file.name)
    for position, block in enumerate(blocks):
        place = places.next(block.comments)
        if not conll_sentences.is_whole(block, 10, file, records):
            continue
        tokens = [[*row[:DEPS], "_", "_"] if flagged else row[:10] for row in block.rows]
        bare = [inline_roles.without_roles(token) for token in tokens] if inline else tokens
        sentence = conll_sentences.add_sentence(block, bare, (), file, records, ordinal=position, **place)
        conll_roles.read_role_columns(block, sentence, layout, file, records)
        if inline:
            inline_roles.read(replace(block, rows=tokens), sentence, file, records)
        if any(re.fullmatch(r"#\s*propbank\s*=\s*no-up", comment) for comment in block.comments):
            records.report("not-annotated", file.name, block.lines[0], "the file marks this sentence as without roles")


def _text(graph: Graph, scheme: str, lost: Losses) -> Iterator[str]:
    for sentence in conll_exports.sentences_to_write(graph, lost, ("sent_id", "text")):
        rows = inline_roles.with_roles(sentence, scheme, lost)
        yield "\n".join([*sentence.comments, *map("\t".join, rows)]) + "\n\n"


def _text_of_up(graph: Graph, scheme: str, lost: Losses) -> Iterator[str]:
    if scheme != PROPBANK.name:
        yield f"# global.{_SCHEME} = {conll_exports.escaped(scheme, '')}\n"
    for sentence in conll_exports.sentences_to_write(graph, lost):
        roles = iter(conll_exports.role_columns(sentence, scheme, lost, flagged=False))
        blank = ["_"] * (1 + len({proposition["word"] for proposition, _ in sentence.propositions}))
        rows = [token[:10] + (next(roles) if token[0].isdecimal() else blank) for token in sentence.tokens]
        yield "\n".join([*sentence.comments, *map("\t".join, rows)]) + "\n\n"


READERS = [Reader("conllu", _recognise, conll_sentences.checking_heads(each(_read)), Layer("up", rank=40), 45)]
_HELD = {"sentences", "dependencies", "comments"}
WRITERS = [
    RoleWriter("conllu", (".conllu",), as_file(_text), _HELD.__contains__, awkward_text.CONLLU),
    RoleWriter("up", (), as_file(_text_of_up), _HELD.__contains__, awkward_text.TABS),
]
