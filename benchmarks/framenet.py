"""What FrameNet costs to read, and how well conversions agree with annotations that other people made.

    ROLEALIGN_DATA=... python benchmarks/framenet.py [speed] [masc] [verbatlas]

`speed` gives ratios in one run, each job in a fresh process, and needs a Unix. Its exit status is 1 if a target is
missed. `masc` scores the conversions between PropBank and FrameNet, and `verbatlas` that to VerbAtlas.
"""

import argparse
import os
import resource
import sys
import tempfile
import time
import warnings
import zipfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pandas as pd
from lxml import etree

from rolealign import Corpus, RoleAlignWarning, datasets
from rolealign.convert.scores import calibration_error


def bare_parse(path):
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if name.endswith(".xml") and name.split("/")[1] in ("frame", "fulltext", "lu"):
                etree.fromstring(archive.read(name))


def with_nltk(folder):
    import nltk
    from nltk.corpus.reader.framenet import FramenetCorpusReader

    nltk.data.path.append(str(folder.parent))
    for annotation in FramenetCorpusReader(str(folder), ["frRelation.xml"]).annotations(exemplars=False):
        if "frameName" in annotation:
            assert annotation.frame.FE


def full_texts(folder):
    Corpus.read(folder / "frame", folder / "fulltext")


def load(cache):
    os.environ["ROLEALIGN_CACHE"] = cache
    Corpus.load("framenet")


def measured(job, argument):
    start = time.perf_counter()
    job(argument)
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def in_fresh_process(job, argument):
    """Seconds, and gigabytes at the peak."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measured, job, argument).result()


def print_speed():
    path = datasets.locate("framenet").paths[0]
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(path) as archive:
        archive.extractall(scratch, [name for name in archive.namelist() if "/lu/" not in name])
        folder = Path(scratch, "framenet_v17")
        nltk, ours = (in_fresh_process(job, folder)[0] for job in (with_nltk, full_texts))
        bare, _ = in_fresh_process(bare_parse, path)
        (first, memory), (second, _) = (in_fresh_process(load, scratch) for _ in range(2))
    print(f"Full texts and frames: {ours:.1f} s, {nltk / ours:.1f} times as fast as NLTK (target 8)")
    print(f"All of FrameNet: {first:.0f} s, {first / bare:.1f} times a bare parse (4), in {memory:.1f} GB (4)")
    print(f"A second load: {second:.1f} s")
    return nltk / ours >= 8 and first / bare <= 4 and memory <= 4


def figures(rows):
    """An argument without a label counts as wrong."""
    right = (rows["annotated"] == rows["converted"]).fillna(False).astype(float)
    given = rows["confidence"].notna() & rows["converted"].notna()
    error = calibration_error(rows["confidence"][given], right[given]) if given.any() else None
    return {"arguments": len(rows), "labelled": rows["converted"].notna().mean(), "right": right.mean(), "error": error}


def show(table):
    print(f"\n{pd.DataFrame(table).T.to_string(float_format='{:.3f}'.format)}", flush=True)


def print_masc():
    masc = Corpus.load("masc")
    framenet = Corpus.load("framenet")
    about = masc.to_frame(["split", "core"])
    spans = masc.annotations("span").pivot(index="argument", columns="layer", values="value")
    about["same words"] = (spans["propbank"] == spans["framenet"]).reindex(about.index).fillna(False)
    is_test = (about["split"] == "test").fillna(False)
    parts = {
        "test, numbered": is_test & about["core"],
        "test, numbered, same words": is_test & about["core"] & about["same words"],
        "test, adjuncts": is_test & ~about["core"],
        "development, numbered": ~is_test & about["core"],
    }
    runs = {
        "to framenet, unique": ("framenet", {"policy": "unique"}),
        "to framenet, first": ("framenet", {"policy": "first"}),
        "to framenet, predict": ("framenet", {"policy": "predict", "train": framenet}),
        "the same, from 0.8": ("framenet", {"policy": "predict", "train": framenet, "min_confidence": 0.8}),
        "the same, from lemmas": ("framenet", {"policy": "predict", "train": framenet, "hide_senses": True}),
        "to propbank, first": ("propbank", {"policy": "first"}),
        "to propbank, predict": ("propbank", {"policy": "predict", "train": framenet}),
    }
    for name, (to, options) in runs.items():
        rows = masc.score_conversion(to, **options).rows
        show({f"{name}: {part}": figures(rows[chosen[rows.index]]) for part, chosen in parts.items()})


def print_verbatlas():
    data = Path(os.environ["ROLEALIGN_DATA"])
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RoleAlignWarning)  # some of Challenge-SRL's brackets have no label
        challenge = Corpus.read(data / "verbatlas", data / "propbank-frames" / "propbank-frames-3.4.0.zip")
        with_wordnet = challenge.join(data / "nltk_data" / "corpora" / "wordnet.zip")
    links = challenge.lexicon.table("links").dropna(subset=["propbank", "verbatlas"])
    commonest = links.groupby("propbank")["verbatlas"].agg(lambda roles: roles.mode().iloc[0])
    table = {}
    for name, corpus in (("predict", challenge), ("predict, with WordNet", with_wordnet)):
        rows = corpus.score_conversion("verbatlas", policy="predict").rows
        rows = rows[~rows["propbank"].str.startswith("ARGM")]
        table[name] = figures(rows)
    table["each label's commonest role"] = figures(
        rows.assign(converted=rows["propbank"].map(commonest), confidence=None)
    )
    show(table)


def main():
    parts = {"speed": print_speed, "masc": print_masc, "verbatlas": print_verbatlas}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="by default, all")
    asked = parser.parse_args().parts
    if not set(asked) <= parts.keys():
        parser.error(f"the parts are {', '.join(parts)}")
    outcomes = [parts[name]() for name in asked or parts]
    sys.exit(False in outcomes)


if __name__ == "__main__":
    main()
