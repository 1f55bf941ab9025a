"""One annotated sentence, written briefly, as a corpus."""

import re

from helpers import written

from rolealign import Corpus


def conllu(folder, sentence, *beside, **options):
    """Each word is `form/UPOS/XPOS/head/relation`, and then perhaps `/V` for the predicate or `/ARG0` for a head."""
    words = [[*word.split("/"), None][:6] for word in sentence.split()]
    verb = next(number for number, word in enumerate(words, 1) if word[5] == "V")
    lines = []
    for number, (form, upos, xpos, head, relation, role) in enumerate(words, 1):
        misc = {None: "_", "V": "SrlPred=do.01"}.get(role, f"SrlArg={verb}:{role}")
        lines.append(f"{number}\t{form}\t_\t{upos}\t{xpos}\t_\t{head}\t{relation}\t_\t{misc}\n")
    return Corpus.read(*written(folder, a_conllu="".join(lines)), *beside, **options)


def with_pointer(folder, tree, verb, pointer):
    line = f"wsj/90/wsj_9001.mrg 0 {verb} gold do.01 ----- {pointer}-ARG1 {verb}:0-rel\n"
    return Corpus.read(*written(folder, wsj_9001_mrg=f"( {tree} )\n", a_prop=line))


def in_tree(folder, tree, verb, spans, *, masked=False, **options):
    """In the columns of CoNLL-2012. A span is its first and its last word, where None is the sentence's last."""
    words = re.findall(r"((?:\([^\s()]+ )*?)\(([^\s()]+) ([^\s()]+)\)(\)*)", tree)
    roles = ["*"] * len(words)
    for label, (first, last) in {**spans, "V": (verb, verb)}.items():
        roles[first] = f"({label}*"
        roles[-1 if last is None else last] += ")"
    lines = []
    for number, (opening, tag, form, closing) in enumerate(words):
        parse = f"{opening.replace(' ', '')}*{closing}"
        sense = "do 01" if number == verb else "- -"
        lines.append(f"doc 0 {number} {'[WORD]' if masked else form} {tag} {parse} {sense} - - * {roles[number]} -\n")
    return Corpus.read(*written(folder, a_conll12="".join(lines)), **options)
