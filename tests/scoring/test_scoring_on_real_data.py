"""The official scorers' results, and PropBank I against OntoNotes."""

import random
import zipfile
from copy import deepcopy

import pandas as pd
import pytest
from annotating import only
from helpers import quietly

from rolealign import Corpus


@pytest.fixture(scope="module")
def pairs(data):
    if not (folder := data.parent / "scoring").is_dir():
        pytest.skip("needs the pairs of gold and system files, in a folder `scoring` beside ROLEALIGN_DATA")
    return folder


def scored(folder, name, ending):
    return Corpus.read(folder / f"{name}.gold.{ending}").score(Corpus.read(folder / f"{name}.system.{ending}"))


def test_the_counts_of_srl_eval(pairs):
    score, official = scored(pairs, "weblog", "props"), pd.read_csv(pairs / "weblog.by-label.csv", index_col="label")
    assert score.total == tuple(official.loc["Overall"]) == (13_305, 2_570, 2_666)
    assert score.by_label[official.columns].to_dict("index") == official.drop("Overall").to_dict("index")
    assert round(100 * score.propositions.recall, 2) == 64.95


def cells_of(path):
    """Each labelled cell of a CoNLL-2009 file, as its label, line and column."""
    rows = enumerate(line.split("\t")[14:] for line in path.read_text(encoding="utf-8").splitlines())
    return {(cell.replace("A", "ARG", 1), line, n) for line, row in rows for n, cell in enumerate(row) if cell != "_"}


def test_the_counts_of_eval09(pairs):
    score = scored(pairs, "dev", "conll09")
    assert (score.arguments, score.senses) == ((8_375, 9_412 - 8_375, 9_662 - 8_375), (4_581, 396, 396))
    figures = (score.precision, score.recall, score.f1, score.unlabelled.f1, score.propositions.f1, score.exact_match)
    assert [round(100 * figure, 2) for figure in figures] == [90.04, 88.50, 89.27, 97.49, 67.61, 53.20]
    gold, system = (cells_of(pairs / f"dev.{side}.conll09") for side in ("gold", "system"))
    for column, own in (("correct", gold & system), ("excess", system - gold), ("missed", gold - system)):
        counts = score.by_label[column].drop("sense")
        assert counts[counts > 0].to_dict() == pd.Series([cell[0] for cell in own]).value_counts().to_dict()


@pytest.fixture(scope="module")
def frames(data):
    return Corpus.read(data / "propbank-frames" / "propbank-frames-3.1.zip")


@pytest.fixture(scope="module")
def releases(data, tmp_path_factory):
    """PropBank I, and the Wall Street Journal in OntoNotes."""
    folder = tmp_path_factory.mktemp("ontonotes")
    with zipfile.ZipFile(data / "propbank-release" / "ontonotes.zip") as archive:
        archive.extractall(folder, [name for name in archive.namelist() if "/wsj/" in name and name.endswith(".prop")])
    return Corpus.read(data / "nltk_data" / "corpora" / "propbank.zip"), Corpus.read(folder)


def test_frames_3_1_against_3_4(data, frames):
    found = frames.lexicon.diff(Corpus.read(data / "propbank-frames" / "propbank-frames-3.4.0.zip").lexicon)
    assert found.loc[found["what"] == "roleset", "kind"].value_counts()[["removed", "added"]].tolist() == [60, 578]


def test_propbank_i_against_ontonotes(releases):
    changes = releases[0].changes(releases[1])
    first, _, paired = changes.coverage.loc["propositions in shared documents"]
    assert first == 85_441 and paired >= 82_000
    assert changes.relabelled.query("core and share > 0.5")["roleset"].unique()[:2].tolist() == [
        "mean.01",
        "reflect.01",
    ]


def test_migration_on_sections_23_and_24(releases, frames):
    old, new = (corpus.select(section=[23, 24]) for corpus in releases)
    train = [corpus.select(section="<23") for corpus in releases]
    old, right = old.join(frames), {}
    versions = {"kept": old, "frames": old.migrate("3.1")}
    versions["train"] = old.migrate("3.1", train=train[0].join(train[1], layer="ontonotes"))
    for name, corpus in versions.items():
        said = corpus.join(new, layer="truth").annotations("roleset").drop_duplicates(["proposition", "layer"])
        said = said.pivot(index="proposition", columns="layer", values="value").dropna(subset=["propbank", "truth"])
        right[name] = (said.get("migrate(3.1)", said["propbank"]).fillna(said["propbank"]) == said["truth"]).mean()
    assert right["train"] >= 0.987 and right["frames"] > max(right["kept"], 0.959)


@pytest.fixture(scope="module")
def development(data):
    return Corpus.read(data / "up-1.0" / "en_ewt-up-dev.conllu")


@pytest.fixture(scope="module")
def records(development):
    return quietly(development.to_records)


def test_gold_as_strings_and_as_offsets_against_itself(development, records):
    assert development.score(Corpus.from_records(only(records, "text"))).f1 >= 0.98
    assert development.score(Corpus.from_records(only(records, "start"))).f1 == 1


def test_strings_hide_no_swapped_label(development, records):
    rng, swapped = random.Random(0), deepcopy(records)
    for proposition in (each for record in swapped for each in record["propositions"]):
        whole = [each for each in proposition["arguments"] if each["label"].startswith("ARG")]
        if len(whole) == len(proposition["arguments"]) > 1 and rng.random() < 0.5:
            one, other = rng.sample(whole, 2)
            one["label"], other["label"] = other["label"], one["label"]
    by_strings, by_spans = (development.score(Corpus.from_records(only(swapped, way))).f1 for way in ("text", "span"))
    assert by_spans < 0.85 and abs(by_strings - by_spans) < 0.01
