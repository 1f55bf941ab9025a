"""Small files of VerbNet and of the frames, and corpora that use them."""

import pandas as pd

from rolealign import Corpus


def _limits(tag, features):
    """`+a|+b` is an alternative, and `+a&-b` a conjunction."""
    parts = "".join(
        f'<{tag} Value="{each[0]}" type="{each[1:]}"/>' for each in features.replace("&", "|").split("|") if each
    )
    logic = ' logic="or"' if "|" in features else ""
    return f"<{tag}S{logic}>{parts}</{tag}S>"


def _slot(text):
    """`V`, `ADV`, `{to/into}`, a role with perhaps a syntactic restriction as in `Topic+that_comp`, or a word."""
    if text in ("V", "ADV"):
        return "<VERB/>" if text == "V" else "<ADV/>"
    if text.startswith("{"):
        return f'<PREP value="{text[1:-1].replace("/", " ")}"/>'
    role, plus, form = text.partition("+")
    return (
        f'<NP value="{role}">{_limits("SYNRESTR", plus + form)}</NP>'
        if text != text.lower()
        else f'<LEX value="{text}"/>'
    )


def verb_class(name, members, roles, frames, subclasses="", tag="VNCLASS"):
    """`roles` maps each role to its restrictions."""
    listed = "".join(f'<MEMBER name="{lemma}" grouping=""/>' for lemma in members.split())
    typed = "".join(f'<THEMROLE type="{role}">{_limits("SELRESTR", own)}</THEMROLE>' for role, own in roles.items())
    framed = "".join(f"<FRAME><SYNTAX>{''.join(map(_slot, frame.split()))}</SYNTAX></FRAME>\n" for frame in frames)
    return (
        f'<{tag} ID="{name}"><MEMBERS>{listed}</MEMBERS><THEMROLES>{typed}</THEMROLES>\n<FRAMES>{framed}</FRAMES>'
        f"<SUBCLASSES>{subclasses}</SUBCLASSES></{tag}>"
    )


def verbnet(folder, *classes):
    (folder / "verbnet").mkdir()
    for number, text in enumerate(classes):
        (folder / "verbnet" / f"{number}.xml").write_text(text, encoding="utf-8")
    return folder / "verbnet"


def clauses(*lines):
    """Each line is like `hand 1.1 active Agent:subject Goal:oblique:to`, where ? is unknown.

    A fourth part of an argument is its rating for sentience.
    """
    rows = []
    for number, line in enumerate(lines):
        lemma, name, voice, *arguments = line.split()
        for label, argument in enumerate(arguments):
            role, function, preposition, rating = [*argument.split(":"), "?", "?"][:4]
            row = {"document": "d", "sentence": number, "predicate": 0, "lemma": lemma, "roleset": f"{lemma}.01"}
            row |= {"verbnet_class": name, "voice": voice, "propbank": f"ARG{label}", "verbnet": role}
            rows.append({**row, "function": function, "preposition": preposition, "spr_sentient": rating})
    return Corpus.from_frame(pd.DataFrame(rows).replace("?", None).dropna(axis=1, how="all"))
