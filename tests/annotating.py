"""Small annotated files for the tests of scoring, from a short notation and from a seeded generator."""

import random
import re

from helpers import quietly

from rolealign import Corpus


def parsed(line):
    """`[A0 The cook] *bake.01 baked* [A1 pies]` as words, and one predicate with its (label, first, last)."""
    words, marks, predicate = [], [], None
    for label, inside, roleset, verb, word in re.findall(r"\[(\S+) ([^]]+)\]|\*(\S+) (\S+)\*|(\S+)", line):
        if label:
            marks.append((label, len(words), len(words) + len(inside.split()) - 1))
        if verb:
            predicate = (len(words), roleset)
        words += (inside or verb or word).split()
    return words, [(*predicate, marks)] if predicate else []


def span_text(sentences, *, words=True):
    """CoNLL-2005's columns: the word and the sense, unless it is a bare `.props` file, the lemma and the roles."""
    lines = []
    for forms, propositions in sentences:
        rows = [[form, "-", "-"] for form in forms]
        for word, roleset, marks in propositions:
            rows[word][1:3] = roleset.split(".")[::-1]
            column = ["*"] * len(forms)
            for label, first, last in [*marks, ("V", word, word)]:
                column[first] = f"({label}*"
                column[last] += ")"
            for row, cell in zip(rows, column, strict=True):
                row.append(cell)
        lines += ["\t".join(row[0 if words else 2 :]) for row in rows] + [""]
    return "\n".join(lines) + "\n"


def head_text(sentences):
    """CoNLL-2009, in which each phrase hangs from its last word, and that from the first predicate."""
    lines = []
    for forms, propositions in sentences:
        root = propositions[0][0] if propositions else 0
        heads = [0 if word == root else root + 1 for word in range(len(forms))]
        for _, first, last in propositions[0][2] if propositions else ():
            heads[first:last] = [last + 1] * (last - first)
        senses = {word: roleset for word, roleset, _ in propositions}
        for word, (form, head) in enumerate(zip(forms, heads, strict=True)):
            lemma = senses.get(word, form).split(".")[0] or form
            roles = (next((label for label, _, last in marks if last == word), "_") for *_, marks in propositions)
            filled = ["Y", senses[word]] if word in senses else ["_", "_"]
            cells = [word + 1, form, lemma, lemma, "NN", "NN", "_", "_", head, head, "dep", "dep", *filled, *roles]
            lines.append("\t".join(map(str, cells)))
        lines.append("")
    return "\n".join(lines) + "\n"


def read(folder, name, sentences, **options):
    """A corpus in the format that the ending of `name` stands for. A sentence is a line of the notation, or parsed."""
    sentences = [parsed(each) if isinstance(each, str) else each for each in sentences]
    text = head_text(sentences) if name.endswith(".conll09") else span_text(sentences, words=".props" not in name)
    (folder / name).write_text(text, encoding="utf-8")
    return quietly(Corpus.read, folder / name, **options)


def _marks(rng, length, predicate):
    marks, word = [], 0
    while word < length:
        last = min(word + rng.randrange(3), length - 1)
        if not word <= predicate <= last and rng.random() < 0.6:
            marks.append((rng.choice(["", "", "", "", "C-", "R-"]) + rng.choice(["A0", "A1", "AM-TMP"]), word, last))
        word = last + 1
    return marks


def drawn(count, seed):
    """Sentences with arguments at random, among them `C-` and `R-` parts in every order and without their argument."""
    rng, found = random.Random(seed), []
    for number in range(count):
        length = rng.randrange(4, 13)
        places = sorted(rng.sample(range(length), rng.choice([0, 1, 1, 2])))
        propositions = [(word, f"{rng.choice(['lend', 'bake'])}.01", _marks(rng, length, word)) for word in places]
        found.append(([f"w{number}x{word}" for word in range(length)], propositions))
    return found


def spoilt(sentences, seed, rate=0.2):
    """The same with mistakes: arguments dropped, relabelled, shortened and split, and other senses."""
    rng = random.Random(seed)

    def changed(label, first, last):
        options = [[], [("A2", first, last)], [("C-A1", first, last)]]
        if last > first:
            options += [[(label, first, last - 1)], [(label, first, first), ("C-" + label[-2:], first + 1, last)]]
        option = rng.choice(options) if rng.random() < rate else [(label, first, last)]
        return [mark for mark in option if mark[0] != "C-MP"]

    def sense(roleset):
        return roleset.replace("01", "02") if rng.random() < rate else roleset

    return [
        (words, [(word, sense(name), [new for mark in marks for new in changed(*mark)]) for word, name, marks in own])
        for words, own in sentences
    ]


def only(records, kept):
    """The records with every place given in just one way: by `text`, by `start` and `end`, or by `span`."""
    ways = {"text": {"text", "predicate"}, "start": {"start", "end"}, "span": {"span"}}
    dropped = set().union(*ways.values()) - ways[kept]

    def reduced(entry):
        return {name: value for name, value in entry.items() if name not in dropped}

    return [
        {
            **({"words": record["words"]} if kept == "span" else {"text": record["text"]}),
            "propositions": [
                {**reduced(proposition), "arguments": [*map(reduced, proposition["arguments"])]}
                for proposition in record["propositions"]
            ],
        }
        for record in records
    ]


def conllu_text(words, lemmas, heads, relations):
    """A parse of one sentence, from four strings with an entry for each word. The root is a verb."""
    rows = enumerate(zip(*map(str.split, (words, lemmas, heads, relations)), strict=True), 1)
    return "".join(
        f"{n}\t{form}\t{lemma}\t{'VERB' if head == '0' else 'X'}\t_\t_\t{head}\t{relation}\t_\t_\n"
        for n, (form, lemma, head, relation) in rows
    )
