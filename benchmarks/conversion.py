"""How well each kind of conversion does on annotations that are hidden from it.

    ROLEALIGN_DATA=... python benchmarks/conversion.py [policies] [maps] [lemmas] [unseen] [lexicons] [ratings]
        [--development]

Roles are scored on sections 23 and 24 of SemLink 1.2.2c, after training on the other sections. Ratings are scored on
SPR1.0's test split, after training on its training split. With --development, no test data is used: sections 21 and
22, and the dev split, are scored instead.
"""

import argparse
import os
import tempfile
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from rolealign import Corpus
from rolealign.convert.scores import calibration_error

TRAINED = ("frequent", "predict")
POLICIES = ("unique", "first", *TRAINED)
MAPS = ("semlink-xml", "semlink-2", "frames-3.4", "frames-3.1", "frames-1")


def read(data):
    """SemLink's tokens, with its own PropBank labels, and the maps, frames and VerbNet of wsj."""
    corpora, semlink = data / "nltk_data" / "corpora", data / "semlink-1.2.2c"
    with tempfile.TemporaryDirectory() as frames, zipfile.ZipFile(corpora / "propbank.zip") as archive:
        archive.extractall(frames, [name for name in archive.namelist() if name.endswith(".xml")])
        return Corpus.read(semlink, frames, corpora / "verbnet3.zip")


def with_all_maps(corpus, data):
    return corpus.join(data / "semlink-2", *sorted((data / "propbank-frames").glob("*.zip")))


def split(corpus, sections=(23, 24)):
    """Training and test corpora."""
    return corpus.select(section=lambda column: ~column.isin(sections)), corpus.select(section=list(sections))


def verb(name):
    """`give` for `give`, `give.01` and `give_up.07`."""
    return name.partition(".")[0].partition("_")[0]


def fold_of(name, folds):
    return zlib.crc32(verb(name).encode()) % folds


def without_links(corpus, verbs):
    graph = corpus._graph
    links = graph.tables["links"]
    kept = ~links["roleset"].astype(object).fillna("").map(verb).isin(verbs)
    kept |= links["verbnet_class"].isna() & links["verbnet"].isna()  # what leads to other schemes stays
    return Corpus(graph.changed(graph.provenance, links=links[kept]))


def unseen_verbs(corpus, folds=5):
    """Each fold's verbs are converted with their links and their examples withheld. A row for each token,
    weighted so that every role type, a roleset with a label, counts once."""
    rolesets = corpus.to_frame(["roleset"])["roleset"].dropna().unique()
    scored = []
    for fold in range(folds):
        held = {name for name in rolesets if fold_of(name, folds) == fold}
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


def commonest_role(train, test):
    """The accuracy of giving each PropBank label the role that it has most often, whatever the verb."""
    taught, asked = (each.to_frame(["propbank", "verbnet"]).dropna() for each in (train, test))
    commonest = taught.groupby("propbank")["verbnet"].agg(lambda roles: roles.mode().iloc[0])
    return (asked["propbank"].map(commonest) == asked["verbnet"]).sum() / len(asked)


def first_sense(test):
    """The score of taking every predicate for `lemma.01`, and converting that with the policy `first`."""
    graph = test._graph
    rolesets = (graph.propositions["lemma"].astype("string") + ".01").astype("category")
    guessed = graph.changed(graph.provenance, propositions=graph.propositions.assign(roleset=rolesets))
    return Corpus(guessed).score_conversion(policy="first")


def rated(corpus, name):
    return corpus.select(split=name, spr_source="annotated")


def predict_ratings(train, test, **options):
    return test.score_conversion("spr", policy="predict", train=train, **options)


def ratings_of_unseen_verbs(train, test, folds=5):
    """Each fold's verbs are rated by a model that was trained without them."""
    lemmas, scores = {*train.to_frame(["lemma"])["lemma"], *test.to_frame(["lemma"])["lemma"]}, []
    for fold in range(folds):
        held = {name for name in lemmas if fold_of(name, folds) == fold}
        rest = train.select(lemma=lambda column, held=held: ~column.isin(held))
        scores.append(predict_ratings(rest, test.select(lemma=lambda column, held=held: column.isin(held))))
    rows = pd.concat(score.rows.set_axis(score.rows.index * folds + fold) for fold, score in enumerate(scores))
    totals = {name: sum(getattr(score, name) for score in scores) for name in ("arguments", "labelled", "correct")}
    return replace(scores[0], rows=rows, **totals)


def micro_interval(score, resamples=2000):
    """The 95% percentile interval of micro F1, resampling arguments."""
    true, said = ((score.rows[name] >= 4).fillna(False).astype(int) for name in ("annotated", "converted"))
    counts = pd.DataFrame({"both": 2 * true * said, "either": true + said}).groupby(level=0).sum().to_numpy()
    drawn = counts[np.random.default_rng(0).integers(len(counts), size=(resamples, len(counts)))].sum(axis=1)
    return np.percentile(drawn[:, 0] / drawn[:, 1], [2.5, 97.5])


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*titles):
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


def shares(score):
    return f"{score.coverage:.2%}", f"{score.accuracy:.2%}"


def score_row(name, score):
    calibration = "" if score.calibration_error is None else f"{score.calibration_error:.3f}"
    row(name, f"{score.arguments:,}", *shares(score), calibration)


def print_policies(train, test, *, development):
    header("Conversion", "Arguments", "Coverage", "Accuracy", "Calibration error")
    for to in ("verbnet", "propbank"):
        for policy in POLICIES:
            score = test.score_conversion(to, policy=policy, train=train if policy in TRAINED else None)
            score_row(f"to {to}, {policy}", score)
    if not development:
        train, test = split(Corpus.load("wsj"))
        score_row("to verbnet, predict, on wsj", test.score_conversion(policy="predict", train=train))


def print_maps(test, data):
    test = with_all_maps(test, data)
    header("Map", "unique: coverage", "accuracy", "first: coverage", "accuracy")
    runs = [(name, test, [name]) for name in MAPS] + [("all, in order", test, None)]
    for release, names in (("3.1", ("semlink-2", "frames-3.1")), ("3.4", ("frames-3.4",))):
        migrated = test.migrate(release, source="1")
        runs += [(f"{name}, migrated to {release}", migrated, [name]) for name in names]
    for title, corpus, maps in runs:
        scores = (corpus.score_conversion(policy=policy, maps=maps) for policy in ("unique", "first"))
        row(title, *(cell for score in scores for cell in shares(score)))


def print_lemmas(train, test):
    header("With the senses hidden", "Arguments", "Coverage", "Accuracy", "Calibration error")
    score_row("baseline: lemma.01, first", first_sense(test))
    for policy in POLICIES:
        teacher = train if policy in TRAINED else None
        score_row(policy, test.score_conversion(policy=policy, train=teacher, hide_senses=True))
    print(f"\nEach label's most frequent role is right for {commonest_role(train, test):.2%} of the arguments.")


def print_unseen(corpus):
    rows = unseen_verbs(corpus)
    header("Unseen verbs, min_confidence", "Role types", "Coverage", "Accuracy", "Calibration error")
    for least in (0, 0.5, 0.7, 0.9):
        line = "{least} | {types:,} | {coverage:.1%} | {accuracy:.1%} | {calibration:.3f}"
        row(line.format(least=least, **by_type(rows, least)))
    commonest = rows.groupby(["propbank", "annotated"])["weight"].sum().groupby("propbank").max()
    print(f"\nEach label's most frequent role is right for {commonest.sum() / rows['weight'].sum():.1%} of the types.")


def print_lexicons(corpus, data):
    """Unseen verbs again, with what other lexicons say of them."""
    corpora = data / "nltk_data" / "corpora"
    with tempfile.TemporaryDirectory() as frames, zipfile.ZipFile(corpora / "framenet_v17.zip") as archive:
        archive.extractall(frames, [name for name in archive.namelist() if "/frame/" in name])
        verbatlas = sorted((data / "verbatlas").glob("*.tsv"))
        lexicons = {"VerbAtlas": verbatlas, "FrameNet": [frames], "WordNet": [corpora / "wordnet.zip"]}
        lexicons["all three"] = [path for paths in lexicons.values() for path in paths]
        header("Unseen verbs, with", "Accuracy", "Calibration error")
        for name, paths in lexicons.items():
            row(
                "{name} | {accuracy:.1%} | {calibration:.3f}".format(
                    name=name, **by_type(unseen_verbs(corpus.join(*paths)))
                )
            )


def print_ratings(*, development):
    def f1_row(name, score):
        (micro, macro), baseline = 100 * score.overall.to_numpy()
        interval = "{:.1f} to {:.1f}".format(*100 * micro_interval(score))
        figures = f"{micro:.1f} ({interval})", f"{macro:.1f}", "{:.1f}, {:.1f}".format(*baseline)
        row(name, f"{score.arguments:,}", len(score.by_property), *figures, f"{score.calibration_error:.3f}")

    wsj, name = Corpus.load("wsj"), "dev" if development else "test"
    train, test = rated(wsj, "train"), rated(wsj, name)
    header("Ratings", "Arguments", "Properties", "Micro F1", "Macro F1", "Baseline", "Calibration error")
    f1_row("wsj", score := predict_ratings(train, test))
    f1_row("wsj, senses hidden", predict_ratings(train, test, hide_senses=True))
    f1_row("wsj, unseen verbs", ratings_of_unseen_verbs(train, test))
    both = wsj.join(Corpus.load("ontonotes"), layer="ontonotes")
    f1_row("wsj with OntoNotes' trees", predict_ratings(rated(both, "train"), rated(both, name)))
    ewt = Corpus.load("ewt")
    f1_row("ewt, trained on wsj", predict_ratings(train, rated(ewt, name)))
    f1_row("ewt", predict_ratings(rated(ewt, "train"), rated(ewt, name)))
    header("Property", "High ratings", "F1", "Baseline")
    for each in score.by_property.itertuples():
        row(each.Index, each.high, f"{100 * each.f1:.1f}", f"{100 * each.baseline_f1:.1f}")
    header("Probability", "Ratings", "Mean probability", "Share of 4 or 5")
    for band, own in score.rows.groupby(pd.cut(score.rows["probability"], np.linspace(0, 1, 6)), observed=True):
        row(band, f"{len(own):,}", f"{own['probability'].mean():.3f}", f"{(own['annotated'] >= 4).mean():.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="by default, all")
    parser.add_argument("--development", action="store_true")
    asked = parser.parse_args()
    if not os.environ.get("ROLEALIGN_DATA"):
        parser.error("set ROLEALIGN_DATA to the folder of the datasets' files")
    corpus = read(data := Path(os.environ["ROLEALIGN_DATA"]))
    train, test = split(corpus)
    if asked.development:
        corpus = train
        train, test = split(corpus, (21, 22))
    parts = {
        "policies": lambda: print_policies(train, test, development=asked.development),
        "maps": lambda: print_maps(test, data),
        "lemmas": lambda: print_lemmas(train, test),
        "unseen": lambda: print_unseen(corpus),
        "lexicons": lambda: print_lexicons(corpus, data),
        "ratings": lambda: print_ratings(development=asked.development),
    }
    if not set(asked.parts) <= parts.keys():
        parser.error(f"the parts are {', '.join(parts)}")
    for name in asked.parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
