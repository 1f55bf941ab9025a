"""What a dependency tree says of an argument: its span, its function, its marker, and its predicate's voice.

Relations are those of UD 1, UD 2 and, in capitals, the CoNLL-2008 and 2009 shared tasks, with the
relations of the latter's Czech, Spanish, Catalan, German and Chinese treebanks.
"""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from rolealign.graph.dependencies import DEPREL, DEPS, FEATS, FORM, UPOS, XPOS, Dependencies

_FUNCTIONS = {
    **dict.fromkeys(("nsubj", "nsubjpass", "csubj", "csubjpass", "SBJ"), "subject"),
    **dict.fromkeys(("obj", "dobj", "OBJ"), "object"),
    "iobj": "indirect_object",
    "prep": "oblique",
    **dict.fromkeys(("Sb", "suj", "SB"), "subject"),
    **dict.fromkeys(("Obj", "cd", "OA", "OA2"), "object"),
    **dict.fromkeys(("ci", "DA"), "indirect_object"),
    **dict.fromkeys(("creg", "cag", "OP", "SBP"), "oblique"),
}
#: A relation and a tag that mark an adposition which heads its phrase, in Spanish or Catalan, German and Chinese.
_ADPOSITIONS = {
    *((relation, "s") for relation in ("cc", "cd", "ci", "creg", "cag")),
    *((relation, tag) for relation in ("MO", "OP", "SBP") for tag in ("APPR", "APPRART", "APPO")),
    *((relation, "P") for relation in ("ADV", "BNF", "DIR", "LOC", "MNR", "PRP", "TMP")),
}
_BARE_NOMINALS = ("tmod", "npmod", "poss", "unmarked")
_AUXILIARY = ("cop", "aux", "auxpass")
#: Relations across which a verb shares the arguments of the word above it, or has its subject controlled from there.
_SHARING = ("conj", "VC", "IM", "COORD", "CONJ")
_CONTROLLED = ("xcomp", "advcl", "OPRD")
#: What hangs on a copula's predicate word but belongs to the clause.
_CLAUSAL = {
    *_AUXILIARY, "nsubj", "nsubjpass", "csubj", "mark", "punct", "cc", "parataxis", "advcl", "discourse", "vocative",
    "expl", "dislocated",
}  # fmt: skip
_PUNCTUATION = ("punct", "P")


def _is_adposition(tree: Dependencies, word: int) -> bool:
    return (tree.relation(word), tree.tokens[word][XPOS]) in _ADPOSITIONS


def _preposition_above(tree: Dependencies, word: int) -> int | None:
    """In Czech the noun has the role, and hangs on its preposition."""
    above = tree.governor(word)
    return above if above >= 0 and tree.relation(above) == "AuxP" else None


def _by_relation(tree: Dependencies, word: int, relation: str) -> str:
    main, _, subtype = relation.partition(":")
    if main in ("obl", "nmod"):
        return "other" if subtype in _BARE_NOMINALS else "oblique"
    if main not in _FUNCTIONS and _is_adposition(tree, word):
        return "oblique"
    if main == "COMP" and tree.tokens[word][XPOS] in ("NN", "NR", "NT", "PN"):
        return "object"
    if main == "Obj" and "Cas=3" in tree.tokens[word][FEATS].split("|"):
        return "indirect_object"
    if main.isupper():
        if tree.tokens[word][XPOS] in ("IN", "TO") and any(tree.relation(c) == "PMOD" for c in tree.children[word]):
            return "oblique"
        if main == "OBJ" and tree.tokens[word][XPOS].startswith(("V", "IN", "TO", "MD")):
            return "other"
        if main == "OBJ" and any(c > word and tree.relation(c) == "OBJ" for c in tree.children[tree.governor(word)]):
            return "indirect_object"
    return _FUNCTIONS.get(main, "other")


def _edges(tree: Dependencies, word: int) -> Iterator[tuple[int, str]]:
    """Each word that `word` depends on, in the basic tree or the enhanced graph, with its relation to that word."""
    yield tree.governor(word), tree.tokens[word][DEPREL]
    if (above := _preposition_above(tree, word)) is not None:
        yield tree.governor(above), "obl"
    for edge in tree.tokens[word][DEPS].split("|"):
        head, _, relation = edge.partition(":")
        if head.isdecimal() and len(head) < 9:
            yield int(head) - 1, relation


def _has_subject(tree: Dependencies, verb: int) -> bool:
    return any(_FUNCTIONS.get(tree.relation(child)) == "subject" for child in tree.children[verb])


@lru_cache(maxsize=1)
def _clause(tree: Dependencies, verb: int) -> dict[int, tuple[int, bool]]:
    """The verbs whose dependents may be arguments of `verb`: how far up each is, and whether it controls `verb`."""
    found: dict[int, tuple[int, bool]] = {}
    controlled = False
    while verb >= 0:
        found[verb] = len(found), controlled
        if tree.relation(verb) not in (*_SHARING, *_CONTROLLED) or _has_subject(tree, verb):
            break
        controlled |= tree.relation(verb) in _CONTROLLED
        verb = tree.governor(verb)
    return found


def function(tree: Dependencies, heads: Sequence[int], predicate: int) -> str | None:
    """The function of an argument, by its head or that of a relative pronoun; None if the tree does not show it."""
    verb = tree.governor(predicate) if tree.relation(predicate) in _AUXILIARY else predicate
    if verb < 0 or verb in heads:
        return "other"
    if tree.relation(verb) == "acl" and tree.governor(verb) == heads[0]:
        heads = [*heads, *(child for child in tree.children[verb] if tree.tokens[child][XPOS] in ("WDT", "WP"))]
    clause = _clause(tree, verb)
    edges = [
        (clause[above], head, relation) for head in heads for above, relation in _edges(tree, head) if above in clause
    ]
    if not edges:
        return None
    (_, controlled), head, relation = min(edges, key=itemgetter(0))
    found = _by_relation(tree, head, relation)
    return found if not controlled else None if found in ("oblique", "other") else "subject"


def span(tree: Dependencies, head: int, predicate: int, others: Container[int]) -> set[int]:
    """The words below `head`, less the predicate's branch and those of the `others`, the other arguments' heads."""
    words = {head}
    copular = tree.governor(predicate) == head and tree.relation(predicate) in _AUXILIARY
    modified = tree.dominates(head, predicate)
    for child in tree.children[head] if head != predicate else ():
        relation = tree.relation(child)
        clause = relation == "conj" and (_has_subject(tree, child) or tree.tokens[child][UPOS] == "VERB")
        if not (
            child in others
            or tree.dominates(child, predicate)
            or (copular and (relation in _CLAUSAL or clause))
            or (modified and not copular and relation in (*_CLAUSAL, "case", "conj"))
        ):
            words |= tree.subtree(child, others)
    ordered = sorted(words)
    spoken = [word for word in ordered if word == head or tree.relation(word) not in _PUNCTUATION]
    return {word for word in ordered if spoken[0] <= word <= spoken[-1]}


def marker(tree: Dependencies, head: int, predicate: int | None) -> str | None:
    """The adposition of the argument that `head` heads, or else its case."""
    token = tree.tokens[head]
    relations = {tree.relation(child): child for child in reversed(tree.children[head])}
    if _is_adposition(tree, head) or not relations.keys().isdisjoint(("PMOD", "pobj")):  # it is itself the head
        return token[FORM].lower()
    # The adposition of a noun that the predicate modifies belongs to the clause above.
    if predicate is not None and tree.relation(predicate) not in _AUXILIARY and tree.dominates(head, predicate):
        return None
    if (above := _preposition_above(tree, head)) is not None:
        return tree.tokens[above][FORM].lower()
    if (case := relations.get("case")) is not None and tree.tokens[case][UPOS] != "PART":
        fixed = (child for child in tree.children[case] if tree.relation(child) in ("fixed", "mwe"))
        return " ".join(tree.tokens[word][FORM].lower() for word in (case, *fixed))
    found = re.search(r"(?:^|\|)(?:Case=|CASE_|cas=)([^|]+)", token[FEATS], re.IGNORECASE)
    return found[1] if found else None


def voice(tree: Dependencies, predicate: int) -> str | None:
    token = tree.tokens[predicate]
    if token[UPOS] != "VERB":
        return None
    relations = (tree.tokens[child][DEPREL] for child in tree.children[predicate])
    if "Voice=Pass" in token[FEATS] or any(name.endswith(("pass", ":agent")) for name in relations):
        return "passive"
    bare_participle = token[XPOS] == "VBN" and not any(tree.relation(c) == "aux" for c in tree.children[predicate])
    return None if bare_participle else "active"
