"""Corpora drawn from a known population. Run this file to measure how often the intervals cover the truth."""

import numpy as np
import pandas as pd
from scipy.stats import entropy, norm

from rolealign import Corpus, stats

FRAMES = [
    (("ARG0", "Agent"), ("ARG1", "Theme")),
    (("ARG0", "Agent"), ("ARG1", "Patient")),
    (("ARG0", "Experiencer"), ("ARG1", "Stimulus")),
    (("ARG0", "Agent"), ("ARG1", "Theme"), ("ARG2", "Goal")),
    (("ARG1", "Theme"), ("ARG2", "Extent")),
    (("ARG1", "Patient"),),
    (("ARG0", "Agent"),),
]
ARGUMENTS = pd.DataFrame(
    [(i, *pair) for i, frame in enumerate(FRAMES) for pair in frame], columns=["frame", "propbank", "fine"]
)


class Language:
    """Verbs of Zipfian frequency, each with its own mix of frames. A document repeats half of its clauses."""

    def __init__(self, verbs):
        frequency = 1 / np.arange(1, verbs + 1) ** 1.1
        frames = np.random.default_rng(0).dirichlet(np.full(len(FRAMES), 0.2), verbs)
        self.joint = frames * frequency[:, None] / frequency.sum()

    def truth(self):
        clauses = pd.DataFrame(self.joint).rename_axis(index="verb", columns="frame").stack().rename("p").reset_index()
        arguments, true = clauses.merge(ARGUMENTS), {}
        for scheme in ("propbank", "fine"):
            sets = clauses.assign(role=clauses["frame"].map(ARGUMENTS.groupby("frame")[scheme].sum()))
            for table, names in ((arguments.assign(role=arguments[scheme]), "verb"), (sets, "set_verb")):
                hx, hy, hxy = (
                    entropy(table.groupby(by)["p"].sum(), base=2) for by in ("role", "verb", ["role", "verb"])
                )
                true[f"u_{names}", scheme] = 2 * (hx + hy - hxy) / (hx + hy)
                if names == "verb":
                    true["entropy", scheme], true["information_verb", scheme] = hx, hx + hy - hxy
        return pd.Series(true)

    def corpus(self, documents, seed):
        rng = np.random.default_rng(seed)
        document = np.repeat(np.arange(documents), 1 + rng.geometric(1 / 16, documents))
        cell = rng.choice(self.joint.size, len(document), p=self.joint.ravel())
        times = rng.integers(1, 3, len(cell))
        verb, frame = np.divmod(cell.repeat(times), len(FRAMES))
        clauses = pd.DataFrame(
            {"document": document.repeat(times).astype(str), "lemma": verb.astype(str), "frame": frame}
        )
        clauses["sentence"] = clauses.index
        return Corpus.from_frame(
            clauses.rename_axis("proposition").reset_index().merge(ARGUMENTS).drop(columns="frame")
        )


def coverage(verbs, documents, runs, resamples=200):
    """For each figure: mean errors, and the coverage of ours and of the uncorrected 95% interval."""
    language, rows = Language(verbs), []
    true = language.truth()
    gaps = true.xs("fine", level=1) - true.xs("propbank", level=1)
    true = pd.concat([true, pd.Series({(measure, "difference"): gap for measure, gap in gaps.items()})])
    for run in range(runs):
        result = stats.intervals(
            language.corpus(documents, run), "propbank", "fine", resamples=resamples, random_state=run
        )
        paired = result.differences.droplevel("a").rename({"fine": "difference"})
        found = pd.concat([result.estimates, paired]).loc[true.index]
        error = found["value"] - true
        rows.append(
            pd.DataFrame(
                {
                    "bias": error,
                    "bias_corrected": found["corrected"] - true,
                    "naive": error.abs() <= norm.ppf(0.975) * found["standard_error"],
                    "ours": (found["low"] <= true) & (true <= found["high"]),
                    "width": found["high"] - found["low"],
                }
            )
        )
    return pd.concat(rows).groupby(level=[0, 1]).mean()


if __name__ == "__main__":
    for verbs, documents in ((30, 200), (300, 12), (3000, 200), (3000, 2000)):
        print(f"\n{verbs} verbs, {documents} documents\n{coverage(verbs, documents, runs=100).round(3)}", flush=True)
