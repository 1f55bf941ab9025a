"""Error rates, power and speed of the comparison reports: `python benchmarks/claims.py [PART…]`.

The parts are `verdicts`, `intervals`, `groups` and `speed`; by default all run. `intervals` draws its corpora from a
known population. The others need the datasets `wsj` and `ontonotes` (see docs/datasets.md), and `speed` a Unix. The
exit status is 1 if a target is missed.
"""

import resource
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from rolealign import Corpus, stats
from rolealign.methods.resampling import Resampling
from rolealign.stats.claims import Judge
from rolealign.stats.subcorpus import select

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "stats"))
from simulation import coverage, planted_labels, random_labels

TRIALS, LEVEL = 200, 0.05
#: The share of a genre's documents in the first part, and the number of trials in each genre.
DIVISIONS = {0.5: 30, 0.2: 10}
GROUP_COLUMNS = ["document", "sentence", "proposition", "lemma", "propbank", "function", "voice"]


def verdicts():
    """How often a second scheme is `supported` as more verb-specific than a first, on random documents of `wsj`.

    Only that claim is judged, by the code that `compare` uses, since whole comparisons would take ten times as long.
    """
    whole = select(Corpus.load("wsj"), "propbank", "verbnet_group", {})
    names = whole.frame["document"].unique()
    rows = {}
    for documents in (12, 30, 300):
        for labels in (7, 27):
            rng, outcomes = np.random.default_rng([documents, labels]), []
            for trial in range(TRIALS):
                frame = whole.frame[whole.frame["document"].isin(rng.choice(names, documents, replace=False))]
                sample = replace(whole, frame=frame).in_units(None)
                # Twins give each verb the same labels, and differ only in their noise.
                twins = planted_labels(pd.concat([frame, frame]), labels, rng, 0.5).reshape(2, -1)
                schemes = {
                    "random": (frame["propbank"], random_labels(frame, labels, rng)),
                    "both random": (random_labels(frame, 5, rng), random_labels(frame, labels, rng)),
                    "twins": twins,
                    "planted 0.5": (frame["propbank"], twins[0]),
                    "planted 0.7": (frame["propbank"], planted_labels(frame, labels, rng, 0.7)),
                    "real groups": (frame["propbank"], frame["verbnet_group"]),
                }
                outcomes.append({kind: supported(sample, *pair, trial) for kind, pair in schemes.items()})
            rows[documents, labels] = pd.DataFrame(outcomes).mean()
    table = pd.DataFrame(rows).T.rename_axis(["documents", "labels"])
    print(f"Supported as more verb-specific, in % of {TRIALS} samples\n{(100 * table).round(1).to_string()}")
    return table[["random", "both random", "twins"]].max(axis=None) <= LEVEL


def supported(sample, first, second, seed):
    columns = dict(zip(sample.schemes, map(pd.Categorical, (first, second)), strict=True))
    judge = Judge(replace(sample, frame=sample.frame.assign(**columns)), Resampling(1000, random_state=seed))
    return judge.judge("verb_specific", sample.schemes[1]).verdict == "supported"


def intervals():
    for verbs, documents in ((30, 200), (300, 12), (3000, 200)):
        found = coverage(verbs, documents, runs=100)
        print(f"\n{verbs} verbs, {documents} documents\n{found.unstack().round(3).to_string()}")
    return True


def groups():
    """How often two random parts of one genre are called different."""
    corpus, rows = Corpus.load("ontonotes"), {}
    whole = corpus.to_frame([*GROUP_COLUMNS, "genre", "core"]).query("core")
    for genre, frame in whole.groupby("genre"):
        rng, names = np.random.default_rng(0), frame["document"].unique()
        one = Corpus.from_frame(frame[GROUP_COLUMNS])
        for share, trials in DIVISIONS.items():
            parts = (rng.permutation(names)[: round(share * len(names))] for _ in range(trials))
            outcomes = pd.DataFrame([called_different(one, part, trial) for trial, part in enumerate(parts)])
            rows[genre, share] = {"trials": trials, **outcomes.sum()}
    table = pd.DataFrame(rows).T.rename_axis(["genre", "share"])
    totals = table.groupby("share").sum()
    print(f"Trials in which the parts were called different\n{table}\n{totals}")
    return (totals["either"] <= LEVEL * totals["trials"]).all()


def called_different(corpus, documents, seed):
    chosen = set(documents)
    halved = corpus.add_scheme("part", lambda name: "first" if name in chosen else "second", source="document")
    result = stats.compare_groups(halved, "propbank", by="part", resamples=100, random_state=seed)
    tables = [result.labels, result.role_sets, result.verbs, result.uses]
    found = {"differences": result.differences["differs"].any(), "items": any(t["differs"].any() for t in tables)}
    return found | {"either": any(found.values())}


def speed():
    """CPU seconds of whole commands, each the better of two runs after one that fills the cache."""

    def seconds(*words):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, "-m", "rolealign", *words], check=True, capture_output=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    taken = []
    with tempfile.TemporaryDirectory() as folder:
        for source, *options in (["wsj"], ["ontonotes", "--by", "genre"]):
            seconds("info", source)
            taken.append(min(seconds("report", source, *options, "-o", f"{folder}/page.html") for _ in range(2)))
    plain, by_genre = taken
    print(f"report wsj {plain:.1f} s; report ontonotes --by genre {by_genre:.1f} s; ratio {by_genre / plain:.2f}")
    return by_genre <= 3 * plain


if __name__ == "__main__":
    parts = {part.__name__: part for part in (verdicts, intervals, groups, speed)}
    missed = [name for name in sys.argv[1:] or parts if not parts[name]()]
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)
