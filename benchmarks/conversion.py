"""Coverage and accuracy of each conversion policy on SemLink 1.2.2c.

    ROLEALIGN_DATA=... python benchmarks/conversion.py [--development]

Sections 23 and 24 are scored with their annotations hidden, after training on the other sections. With
--development those two are left out altogether, and sections 21 and 22 are scored instead.
"""

import argparse
import os
import tempfile
import zipfile
import zlib
from pathlib import Path

import pandas as pd

from rolealign import Corpus
from rolealign.convert.scores import calibration_error

TRAINED = ("frequent", "predict")


def read(data):
    """SemLink's tokens, with its own PropBank labels, and the maps, frames and VerbNet of wsj."""
    corpora, semlink = data / "nltk_data" / "corpora", data / "semlink-1.2.2c"
    with tempfile.TemporaryDirectory() as frames, zipfile.ZipFile(corpora / "propbank.zip") as archive:
        archive.extractall(frames, [name for name in archive.namelist() if name.endswith(".xml")])
        return Corpus.read(semlink, frames, corpora / "verbnet3.zip")


def split(corpus, sections=(23, 24)):
    """Training and test corpora."""
    return corpus.select(section=lambda column: ~column.isin(sections)), corpus.select(section=list(sections))


def verb(name):
    """`give` for `give`, `give.01` and `give_up.07`."""
    return name.partition(".")[0].partition("_")[0]


def without_links(corpus, verbs):
    graph = corpus._graph
    links = graph.tables["links"]
    kept = ~links["roleset"].astype(object).fillna("").map(verb).isin(verbs)
    return Corpus(graph.changed(graph.provenance, links=links[kept]))


def unseen_verbs(corpus, folds=5):
    """Each fold's verbs are converted with their links and their examples withheld. A row for each token,
    weighted so that every role type, a roleset with a label, counts once."""
    rolesets = corpus.to_frame(["roleset"])["roleset"].dropna().unique()
    scored = []
    for fold in range(folds):
        held = {name for name in rolesets if zlib.crc32(verb(name).encode()) % folds == fold}
        bare = without_links(corpus, set(map(verb, held)))
        train = bare.select(roleset=lambda column, held=held: ~column.isin(held))
        test = bare.select(roleset=lambda column, held=held: column.isin(held))
        scored.append(test.score_conversion(policy="predict", train=train).rows)
    rows = pd.concat(scored, ignore_index=True)
    return rows.assign(
        weight=1 / rows.groupby(["roleset", "propbank"])["annotated"].transform("size"),
        right=(rows["annotated"] == rows["converted"]).fillna(False).astype(float),
    )


def by_type(rows, least=0):
    kept = rows[rows["confidence"] >= least]
    return {
        "types": round(rows["weight"].sum()),
        "coverage": kept["weight"].sum() / rows["weight"].sum(),
        "accuracy": kept["weight"] @ kept["right"] / kept["weight"].sum(),
        "calibration": calibration_error(kept["confidence"], kept["right"], kept["weight"]),
    }


def line(name, score):
    calibration = "" if score.calibration_error is None else f"{score.calibration_error:.3f}"
    counts = f"{score.arguments:,} | {score.coverage:.2%} | {score.accuracy:.2%}"
    print(f"| {name} | {counts} | {calibration} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--development", action="store_true")
    development = parser.parse_args().development
    if not os.environ.get("ROLEALIGN_DATA"):
        parser.error("set ROLEALIGN_DATA to the folder of the wsj dataset's files")
    corpus = read(Path(os.environ["ROLEALIGN_DATA"]))
    train, test = split(corpus)
    if development:
        corpus = train
        train, test = split(corpus, (21, 22))
    print("| Conversion | Arguments | Coverage | Accuracy | Calibration error |\n|---|---|---|---|---|")
    for to in ("verbnet", "propbank", "framenet"):
        for policy in ("unique", "first", *TRAINED):
            score = test.score_conversion(to, policy=policy, train=train if policy in TRAINED else None)
            line(f"to {to}, {policy}", score)
    if not development:
        train, test = split(Corpus.load("wsj"))
        line("to verbnet, predict, on wsj", test.score_conversion(policy="predict", train=train))
    rows = unseen_verbs(corpus)
    print("\n| Unseen verbs, min_confidence | Role types | Coverage | Accuracy | Calibration error |")
    print("|---|---|---|---|---|")
    for least in (0, 0.5, 0.7, 0.9):
        row = "| {least} | {types:,} | {coverage:.1%} | {accuracy:.1%} | {calibration:.3f} |"
        print(row.format(least=least, **by_type(rows, least)))
    commonest = rows.groupby(["propbank", "annotated"])["weight"].sum().groupby("propbank").max()
    print(f"\nEach label's most frequent role is right for {commonest.sum() / rows['weight'].sum():.1%} of the types.")


if __name__ == "__main__":
    main()
