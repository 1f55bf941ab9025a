"""Fit the weights of the conversion between PropBank and FrameNet, on the development documents of MASC.

    ROLEALIGN_DATA=... python benchmarks/framenet_weights.py [--write]

It prints the accuracy of each choice when one document at a time is held out. With --write, it replaces
rolealign/convert/framenet/weights.toml. No label of a test document is looked at, and no sentence of MASC is learnt
from in FrameNet.
"""

import argparse
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from rolealign import Corpus
from rolealign.convert.framenet import model
from rolealign.convert.framenet.clauses import Study
from rolealign.convert.framenet.evidence import Choice, has_element
from rolealign.graph import tables
from rolealign.graph.schemes import FRAMENET, PROPBANK
from rolealign.lexicon.maps import Maps
from rolealign.lexicon.spellings import Names

#: The penalty on the squares of the weights.
PENALTY = 1.0
HEAD = "# The weight of each kind of evidence in each choice. benchmarks/framenet_weights.py writes this file.\n"


class Example(NamedTuple):
    document: str
    choice: Choice
    answer: str


def fit(examples):
    """A conditional logit, on the examples whose answer is among their candidates."""
    examples = [each for each in examples if each.answer in each.choice.candidates]
    kinds = list(examples[0].choice.evidence)
    evidence = np.vstack([np.column_stack([each.choice.evidence[kind] for kind in kinds]) for each in examples])
    sizes = [len(each.choice.candidates) for each in examples]
    starts = np.cumsum([0, *sizes[:-1]])
    answers = starts + [each.choice.candidates.index(each.answer) for each in examples]

    def loss(weights):
        scores = evidence @ weights
        logs = scores - np.repeat(np.logaddexp.reduceat(scores, starts), sizes)
        gradient = evidence.T @ np.exp(logs) - evidence[answers].sum(axis=0) + PENALTY * weights
        return PENALTY * weights @ weights / 2 - logs[answers].sum(), gradient

    weights = minimize(loss, np.zeros(len(kinds)), jac=True, method="L-BFGS-B", options={"ftol": 1e-12}).x
    return dict(zip(kinds, weights.round(2).tolist(), strict=True))


def best(choice, weights):
    return choice.candidates[model.scores(choice, weights).argmax()] if choice.candidates else None


def held_out_accuracy(examples):
    right = 0
    for document in {each.document for each in examples}:
        weights = fit([each for each in examples if each.document != document])
        right += sum(best(each.choice, weights) == each.answer for each in examples if each.document == document)
    return right / len(examples)


def development(masc, framenet, source, target):
    """The evidence, and each development clause of `source` with its document, sense and labels in `target`.

    Only the sentences count in which both projects annotated something.
    """
    graph = masc._graph
    every = np.ones(len(graph.sentences), dtype=bool)
    study = Study(graph, framenet._graph, Maps(graph, Names(graph)), source, every)
    chosen = tables.among(graph.sentences["split"], ["dev"])[graph.sentence_of]
    chosen &= np.isin(graph.sentence_of, graph.sentence_of[graph.propositions[target.within].notna()])
    documents = tables.values(graph.sentences["document"].take(graph.sentence_of))
    senses = tables.values(graph.propositions[target.within])
    labels = tables.values(graph.arguments[target.name])
    rows = [
        (documents[row], clause, senses[row], [labels[each] for each in graph.arguments_of(row)])
        for row, clause in enumerate(study.clauses())
        if chosen[row] and clause.sense
    ]
    return study.evidence, rows


def role_examples(rows, choose, is_asked):
    return [
        Example(document, choose(clause, sense, number), label)
        for document, clause, sense, labels in rows
        for number, label in enumerate(labels)
        if sense and label and is_asked(clause.phrases[number].label)
    ]


def coverage_example(document, frames, weights, has_frame):
    """The choice between no frame at all, for which nothing speaks, and the best one."""
    place = frames.candidates.index(best(frames, weights))
    evidence = {kind: np.array([0, values[place]]) for kind, values in frames.evidence.items()}
    return Example(
        document, Choice(["no", "yes"], {"bias": np.array([0, 1]), **evidence}), "yes" if has_frame else "no"
    )


def examples_of(masc, framenet):
    """The examples of each choice, by its name in the file."""
    evidence, rows = development(masc, framenet, PROPBANK, FRAMENET)
    frames = [Example(document, evidence.frames(clause), frame) for document, clause, frame, _ in rows]
    examples = {"frames": [each for each in frames if each.answer]}
    weights = fit(examples["frames"])
    examples["covered"] = [
        coverage_example(document, choice, weights, frame) for document, choice, frame in frames if choice.candidates
    ]
    examples["elements"] = role_examples(rows, evidence.elements, has_element)
    evidence, rows = development(masc, framenet, FRAMENET, PROPBANK)
    examples["rolesets"] = [
        Example(document, evidence.rolesets(clause), roleset) for document, clause, roleset, _ in rows if roleset
    ]
    examples["labels"] = role_examples(rows, evidence.labels, bool)
    return examples


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    asked = parser.parse_args()
    text = HEAD
    for name, examples in examples_of(Corpus.load("masc"), Corpus.load("framenet")).items():
        print(f"{name}: {held_out_accuracy(examples):.1%} of {len(examples):,} in held-out documents")
        text += f"\n[{name}]\n" + "".join(f'"{kind}" = {weight}\n' for kind, weight in fit(examples).items())
    if asked.write:
        model.WEIGHTS_FILE.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
