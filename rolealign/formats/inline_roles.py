"""Roles inside CoNLL-U's ten columns: ours in MISC, and the Finnish PropBank's in MISC and DEPS.

A predicate has `SrlPred=give.01`. The head of an argument has `SrlArg=4:ARG0,9:ARG1`, which gives the ID of each
predicate and the role, or `SrlArg[verbnet]=4:Agent` in another scheme. The Finnish PropBank says the same with
`PBSENSE=antaa.1` in MISC and `4:PBArg_0|9:PBArgM_tmp` in DEPS.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from rolealign.formats import conll_exports, conll_roles, role_labels
from rolealign.formats.codec import Losses
from rolealign.formats.conll_exports import Sentence
from rolealign.formats.conll_roles import Mark
from rolealign.formats.conll_sentences import Block
from rolealign.formats.files import File
from rolealign.formats.records import Records, quoted
from rolealign.graph.conllu_lines import DEPS, ID, LEMMA, MISC
from rolealign.graph.schemes import PROPBANK

_PREDICATE = re.compile(r"(?:SrlPred|PBSENSE)=(.*)")
_ARGUMENTS = re.compile(r"SrlArg(?:\[(.+)\])?=(.*)")
_FINNISH = re.compile(r"([^:]*):PB(Arg.*)")


def occur_in(file: File) -> bool:
    return any(name in file.text for name in ("SrlPred=", "SrlArg", "PBSENSE=", ":PBArg"))


def without_roles(token: Sequence[str]) -> list[str]:
    """A token's cells, with only what the treebank itself has in DEPS and MISC."""
    deps = (edge for edge in token[DEPS].split("|") if not _FINNISH.fullmatch(edge))
    misc = (item for item in token[MISC].split("|") if not (_PREDICATE.fullmatch(item) or _ARGUMENTS.fullmatch(item)))
    return [*token[:DEPS], "|".join(deps) or "_", "|".join(misc) or "_", *token[MISC + 1 :]]


def _roles(token: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """The predicate's ID, the scheme and the label of each role that a token has."""
    for found in filter(None, map(_FINNISH.fullmatch, token[DEPS].split("|"))):
        yield found[1], PROPBANK.name, re.sub(r"_(?=[0-9A]$)", "", found[2].upper()).replace("_", "-")
    for found in filter(None, map(_ARGUMENTS.fullmatch, token[MISC].split("|"))):
        for entry in found[2].split(","):
            predicate, _, label = entry.partition(":")
            yield predicate, unquote(found[1] or PROPBANK.name), unquote(label)


def read(block: Block, sentence: int, file: File, records: Records) -> None:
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
        for found in filter(None, map(_PREDICATE.fullmatch, token[MISC].split("|"))):
            rolesets[words[token[ID]]].append(unquote(found[1]) or None)
        for predicate, scheme, label in _roles(token):
            if predicate not in words:
                problem = "it must start with the ID of a word of this sentence"
            elif label in role_labels.BLANK:
                problem = "it has no label"
            elif not role_labels.is_scheme(scheme):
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


def with_roles(sentence: Sentence, scheme: str, lost: Losses) -> Iterator[list[str]]:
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
