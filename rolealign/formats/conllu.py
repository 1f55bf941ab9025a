"""CoNLL-U, with or without roles."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import unquote

from rolealign.base.errors import RoleAlignError
from rolealign.formats import codec, conll_exports, conll_roles, conll_sentences
from rolealign.formats.codec import Losses, Reader, RoleWriter, as_file, each
from rolealign.formats.conll_exports import TokenSentence
from rolealign.formats.conll_roles import Mark
from rolealign.formats.conll_sentences import Block
from rolealign.formats.files import File
from rolealign.formats.records import Records, quoted
from rolealign.graph.graph import Graph
from rolealign.graph.layers import Layer
from rolealign.graph.schemes import PROPBANK
from rolealign.graph.tokens import DEPREL, DEPS, HEAD, ID, LEMMA, MISC

# Roles inside CoNLL-U's ten columns: ours in MISC, and the Finnish PropBank's in MISC and DEPS.
#
# A predicate has `SrlPred=give.01`. The head of an argument has `SrlArg=4:ARG0,9:ARG1`, which gives the ID of each
# predicate and the role, or `SrlArg[verbnet]=4:Agent` in another scheme. The Finnish PropBank says the same with
# `PBSENSE=antaa.1` in MISC and `4:PBArg_0|9:PBArgM_tmp` in DEPS.


_PREDICATE = re.compile(r"(?:SrlPred|PBSENSE)=(.*)")
_ARGUMENTS = re.compile(r"SrlArg(?:\[(.+)\])?=(.*)")
_FINNISH = re.compile(r"([^:]*):PB(Arg.*)")


def _has_inline_roles(file: File) -> bool:
    return any(name in file.text for name in ("SrlPred=", "SrlArg", "PBSENSE=", ":PBArg"))


def without_roles(token: Sequence[str]) -> list[str]:
    """A token's cells, with only what the treebank itself has in DEPS and MISC."""
    deps = (edge for edge in token[DEPS].split("|") if not _FINNISH.fullmatch(edge))
    misc = (item for item in token[MISC].split("|") if not (_PREDICATE.fullmatch(item) or _ARGUMENTS.fullmatch(item)))
    return [*token[:DEPS], "|".join(deps) or "_", "|".join(misc) or "_", *token[MISC + 1 :]]


def _roles(token: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """The predicate's ID, the scheme and the label of each role that a token has."""
    for match in filter(None, map(_FINNISH.fullmatch, token[DEPS].split("|"))):
        yield match[1], PROPBANK.name, re.sub(r"_(?=[0-9A]$)", "", match[2].upper()).replace("_", "-")
    for match in filter(None, map(_ARGUMENTS.fullmatch, token[MISC].split("|"))):
        for entry in match[2].split(","):
            predicate, _, label = entry.partition(":")
            yield predicate, unquote(match[1] or PROPBANK.name), unquote(label)


def _read_inline_roles(block: Block, sentence: int, file: File, records: Records) -> None:
    """Add the propositions of a sentence in CoNLL-U's columns. Any word that has arguments is a predicate."""
    rows = block.words()
    words = {block.rows[row][ID]: word for word, row in enumerate(rows)}
    rolesets: dict[int, list[str | None]] = defaultdict(list)
    marks: dict[int, list[Mark]] = defaultdict(list)
    schemes: dict[int, str] = {}
    for token, line in zip(block.rows, block.lines, strict=True):
        if token[ID] not in words:
            if without_roles(token) != token:
                message = f"the labels of {token[ID]} were left out: only a word can carry one"
                records.report("bad-label", file.name, line, message)
            continue
        for match in filter(None, map(_PREDICATE.fullmatch, token[MISC].split("|"))):
            rolesets[words[token[ID]]].append(unquote(match[1]) or None)
        for predicate, scheme, label in _roles(token):
            if predicate not in words:
                problem = "it must start with the ID of a word of this sentence"
            elif label in conll_roles.BLANK:
                problem = "it has no label"
            elif not conll_roles.is_scheme(scheme):
                problem = f"{quoted(scheme)} cannot be the name of a scheme"
            elif schemes.setdefault(words[predicate], scheme) != scheme:
                problem = f"the other roles of its predicate are in the scheme {schemes[words[predicate]]}"
            else:
                marks[words[predicate]].append(Mark(label, line, words[token[ID]]))
                continue
            records.report("bad-label", file.name, line, f"{quoted(f'{predicate}:{label}')} was left out: {problem}")
    for word in sorted({*rolesets, *marks}):
        roleset, *others = rolesets[word] or [None]
        line, lemma = block.lines[rows[word]], block.rows[rows[word]][LEMMA]
        for other in others:
            records.report("bad-label", file.name, line, f"{other} was left out: the word has the sense {roleset} too")
        scheme = schemes.get(word, PROPBANK.name)
        proposition = conll_roles.proposition_rows(word, roleset, lemma, marks[word], file, records, scheme)
        conll_roles.add_proposition(proposition, sentence, line, file, records)


def _escaped(text: str) -> str:
    return conll_exports.escaped(text, "|,=")


def with_roles(sentence: TokenSentence, scheme: str, lost: Losses) -> Iterator[list[str]]:
    """Each token's ten columns, with its roleset and its roles added to MISC."""
    name = "SrlArg" if scheme == PROPBANK.name else f"SrlArg[{_escaped(scheme)}]"
    rolesets: dict[str, str] = {}
    roles: dict[str, list[str]] = defaultdict(list)
    for proposition, column in conll_exports.labelled_heads(sentence, scheme, lost):
        predicate = str(proposition["word"] + 1)
        rolesets[predicate] = _escaped(conll_exports.roleset_text(proposition))
        for head, labels in enumerate(column, 1):
            roles[str(head)] += [f"{predicate}:{_escaped(label)}" for label in labels]
    for token in sentence.tokens:
        items = [token[MISC]] if token[MISC] != "_" else []
        items += [f"{name}={','.join(roles[token[ID]])}"] if roles[token[ID]] else []
        items += [f"SrlPred={rolesets[token[ID]]}"] if token[ID] in rolesets else []
        yield [*token[:MISC], "|".join(items) or "_"]


# CoNLL-U, versions 1 and 2, plain, with roles in its own ten columns, or with those of Universal Propositions 1.0.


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
    if not conll_roles.is_scheme(scheme):
        raise RoleAlignError(f"{scheme!r} cannot be the name of a scheme", file=file.name, line=1)
    layout = conll_roles.RoleColumns(LEMMA, roleset, DEPS if flagged else None, scheme)
    inline = _has_inline_roles(file)
    places = conll_sentences.Places(file.name)
    for position, block in enumerate(blocks):
        place = places.next(block.comments)
        if not conll_sentences.is_whole(block, 10, file, records):
            continue
        tokens = [[*row[:DEPS], "_", "_"] if flagged else row[:10] for row in block.rows]
        bare = [without_roles(token) for token in tokens] if inline else tokens
        sentence = conll_sentences.add_sentence(block, bare, (), file, records, ordinal=position, **place)
        conll_roles.read_role_columns(block, sentence, layout, file, records)
        if inline:
            _read_inline_roles(replace(block, rows=tokens), sentence, file, records)
        if any(re.fullmatch(r"#\s*propbank\s*=\s*no-up", comment) for comment in block.comments):
            records.report("not-annotated", file.name, block.lines[0], "the file marks this sentence as without roles")


def _text(graph: Graph, scheme: str, lost: Losses) -> Iterator[str]:
    for sentence in conll_exports.sentences_to_write(graph, lost, ("sent_id", "text")):
        rows = with_roles(sentence, scheme, lost)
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
    RoleWriter("conllu", (".conllu",), as_file(_text), _HELD.__contains__, codec.CONLLU),
    RoleWriter("up", (), as_file(_text_of_up), _HELD.__contains__, codec.TABS),
]
