import json
import shutil
import signal
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from compatibility.test_stored_files import texts
from helpers import FORMATS, assert_same_graph, cells, fixture, quietly

from rolealign import Corpus, RoleAlignError, stats
from rolealign.datasets import loading
from rolealign.graph import schema, storage

STORED = FORMATS.parent / "stored"


def test_save_and_open_keep_everything(sample, tmp_path):
    corpus = sample.add_scheme("mine", {"ARG0": "A"}, source="propbank").join(FORMATS / "mine.csv")
    corpus.save(tmp_path / "a.rolealign")
    opened = Corpus.open(tmp_path / "a.rolealign")
    assert_same_graph(opened, corpus, ignore=(), tables=corpus._graph.tables)
    assert opened.provenance.to_dict() == corpus.provenance.to_dict()


def test_nothing_that_is_written_names_the_users_folders(tmp_path):
    folder = shutil.copytree(FORMATS, tmp_path / "confidential")
    corpus = Corpus.read(*(folder / name for name in ("story.mrg", "prop.txt", "semlink.okay", "spr1.tsv")))
    assert Path(corpus.provenance.resources[0].path).parent.name == "confidential"
    corpus.save(tmp_path / "a.rolealign")
    for ending in ("csv", "jsonl", "parquet", "conllup"):
        quietly(corpus.write, tmp_path / f"a.{ending}")
    stats.inventories(corpus).export(tmp_path, "json,tex,md")
    for path in tmp_path.glob("*.*"):
        with path.open("rb") as file:
            assert "confidential" not in " ".join(texts(path.name, file)), path.name


@pytest.mark.parametrize(
    "names",
    [["ann/a.prop", "bo/a.prop"], ["bn/abc/00/a.prop", "nw/xyz/01/a.prop"], ["ann/new/a.prop", "bo/new/a.prop"]],
)
def test_sources_of_one_name_keep_only_the_folders_that_tell_them_apart(names, tmp_path):
    paths = [tmp_path / "confidential" / name for name in names]
    for number, path in enumerate(paths):
        path.parent.mkdir(parents=True)
        path.write_text(f"a.mrg 0 1 gold sing.01 ----- 0:1-ARG{number} 1:0-rel")
    together, in_turn = Corpus.read(*paths), Corpus.read(paths[0]).join(paths[1])
    assert [each.name for each in together.provenance.resources] == names
    for corpus in (together, in_turn):
        corpus.save(tmp_path / "a.rolealign")
        with (tmp_path / "a.rolealign").open("rb") as file:
            assert "confidential" not in " ".join(texts("a.rolealign", file))


def test_an_opened_corpus_knows_its_own_source_again(tmp_path):
    corpus = fixture("prop.txt", "spr1.tsv")
    corpus.save(tmp_path / "a.rolealign")
    again = Corpus.open(tmp_path / "a.rolealign").join(FORMATS / "spr1.tsv")
    assert [each.name for each in again.provenance.resources] == ["prop.txt", "spr1.tsv"]
    assert len(again.judgments) == len(corpus.judgments)


def edited(source, target, member, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            new.writestr(name, change(pd.read_parquet(BytesIO(data))).to_parquet() if name == member else data)
    return target


@pytest.fixture(scope="module")
def saved(sample, tmp_path_factory):
    sample.save(path := tmp_path_factory.mktemp("saved") / "sample.rolealign")
    return path


@pytest.mark.parametrize(
    ("table", "change", "message"),
    [
        ("sentences", lambda t: t.head(5), "propositions refer to sentences"),
        ("propositions", lambda t: t.head(5), "arguments refer to propositions"),
        ("arguments", lambda t: t.drop(columns="proposition"), "arguments refer to propositions"),
        ("arguments", lambda t: t[::-1].reset_index(drop=True), "not in the order"),
        ("judgments", lambda t: t.assign(argument=t["argument"] - 400), "judgments refer to arguments"),
        ("rolesets", lambda t: t.head(1), "roles refer to rolesets"),
        ("rolesets", lambda t: t[::-1].reset_index(drop=True), "roles have another roleset than their rolesets"),
        ("arguments", lambda t: t.assign(propbank="ARG5"), "a propbank that no layer gives"),
        ("arguments", lambda t: pd.concat([t, t.tail(1)], ignore_index=True), "in no layer"),
        ("sentences", lambda t: t.assign(words="Hello"), "outside their sentence"),
        ("layers/0/arguments", lambda t: t.assign(_row=t["_row"] + 9), "is about arguments"),
        ("layers/0/arguments", lambda t: t.assign(span="x"), "damaged"),
        ("layers/0/propositions", lambda t: t.assign(sentence_id=999), "is about sentences"),
        ("layers/0/propositions", lambda t: t.head(5), "arguments without their propositions"),
    ],
)
def test_tables_that_contradict_each_other_are_refused(saved, tmp_path, table, change, message):
    with pytest.raises(RoleAlignError, match=message):
        Corpus.open(edited(saved, tmp_path / "a", f"{table}.parquet", change))


@pytest.mark.parametrize("table", schema.LEXICON_PARENTS)
def test_a_row_of_the_lexicon_without_its_parent_is_refused(saved, tmp_path, table):
    column, parent = schema.LEXICON_PARENTS[table]

    def with_orphan(rows):
        return pd.concat([rows, pd.DataFrame({column: [10**6]})], ignore_index=True)

    with pytest.raises(RoleAlignError, match=f"its {table} refer to {parent} that it does not have"):
        Corpus.open(edited(saved, tmp_path / "a", f"{table}.parquet", with_orphan))


def test_version_1_is_checked_too(tmp_path):
    path = edited(STORED / "corpus-v1.rolealign", tmp_path / "a", "arguments.parquet", lambda t: t.assign(span="90"))
    with pytest.raises(RoleAlignError, match="span of some of its arguments lies outside"):
        Corpus.open(path)


@pytest.mark.parametrize("version", range(1, storage.FORMAT_VERSION + 1))
def test_a_corpus_of_every_format_version_opens_whole(version):
    corpus = Corpus.open(STORED / f"corpus-v{version}.rolealign")
    assert cells(
        corpus.select(document="story"), "text", "propbank", "verbnet", "macrorole", "salience", "spr_volition"
    )[:3] == [
        ("The cook", "ARG0", "Agent", "Actor", 0.75, 5),
        ("her", "ARG2", "Recipient", None, None, None),
        ("a pie", "ARG1", "Theme", "Undergoer", 0.5, 0),
    ]
    assert (len(corpus.sentences), len(corpus.propositions), len(corpus), len(corpus.judgments)) == (5, 7, 16, 10)
    assert corpus.sentences[3].tree.leaves()[4] == "*-1"
    assert corpus.lexicon.rolesets["give_up.07"].name == "stop"
    assert corpus.lexicon.classes["13.1-1"].roles == ("Agent", "Co-Theme", "Asset")
    assert cells(corpus.findings, "code") == ["roleset-disagreement"]
    assert len(corpus.provenance.resources) == 10


def test_a_newer_format_version_is_refused_by_name(tmp_path):
    with zipfile.ZipFile(tmp_path / "a", "w") as archive:
        archive.writestr(storage.MANIFEST, json.dumps({"format_version": 99, "library": "7.0"}))
    with pytest.raises(RoleAlignError, match=r"format version 99, written by rolealign 7\.0"):
        Corpus.open(tmp_path / "a")


@pytest.mark.parametrize("damage", [lambda b: b[: len(b) // 2], lambda b: b[:9000] + b"?" + b[9001:], lambda b: b""])
def test_a_damaged_file_is_an_error(damage, tmp_path):
    (tmp_path / "a").write_bytes(damage((STORED / "corpus-v1.rolealign").read_bytes()))
    with pytest.raises(RoleAlignError, match="damaged"):
        Corpus.open(tmp_path / "a")


def test_read_points_a_saved_corpus_to_open():
    with pytest.raises(RoleAlignError, match=r"Corpus\.open"):
        Corpus.read(STORED / "corpus-v1.rolealign")


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.slow
def test_a_save_that_is_killed_leaves_the_earlier_corpus_whole(tmp_path):
    path = shutil.copy(STORED / "corpus-v1.rolealign", tmp_path / "a.rolealign")
    script = """import os, sys, pandas, rolealign
corpus = rolealign.Corpus.open(sys.argv[1]).select(lemma="eat")
real = pandas.DataFrame.to_parquet
pandas.DataFrame.to_parquet = lambda t, **k: os.kill(os.getpid(), 9) if "code" in t else real(t, **k)
corpus.save(sys.argv[1])"""
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == -signal.SIGKILL
    assert len(Corpus.open(path)) == 16
    assert len(list(tmp_path.iterdir())) == 2
    Corpus.open(path).save(path)
    assert list(tmp_path.iterdir()) == [path]


def test_duckdb_queries_the_saved_tables(sample, tmp_path):
    sample.save(tmp_path / "a.zip")
    shutil.unpack_archive(tmp_path / "a.zip", tmp_path)
    query = """select lemma, count(*) from read_parquet($1) a
               join read_parquet($2, file_row_number = true) p on a.proposition = p.file_row_number group by lemma"""
    counts = duckdb.execute(
        query, [str(tmp_path / f"{name}.parquet") for name in ("arguments", "propositions")]
    ).fetchall()
    assert dict(counts) == sample.to_frame()["lemma"].value_counts().to_dict()


@pytest.fixture
def cached_load(tmp_path, monkeypatch):
    """Loads one source through an empty cache, and counts how often it had to be read."""
    monkeypatch.setenv("ROLEALIGN_CACHE", str(tmp_path / "cache"))

    def load():
        def read():
            load.reads += 1
            return Corpus.read(load.source)._graph

        return Corpus(loading.cached("mine", [load.source], read))

    load.source, load.reads = Path(shutil.copy(FORMATS / "prop.txt", tmp_path)), 0
    return load


def test_the_cache_is_keyed_by_content_and_version(cached_load, tmp_path, monkeypatch):
    assert_same_graph(cached_load(), cached_load(), ignore=())
    assert cached_load.reads == 1
    cached_load.source.write_text(cached_load.source.read_text().replace("ARG2", "ARG3"))
    assert cells(cached_load(), "propbank")[1] == "ARG3"
    monkeypatch.setattr(loading, "__version__", "99")
    cached_load()
    assert cached_load.reads == 3
    assert len(list((tmp_path / "cache").rglob("*.rolealign"))) == 1


def test_a_damaged_cache_rebuilds_itself(cached_load, tmp_path):
    cached_load()
    [entry] = (tmp_path / "cache").rglob("*.rolealign")
    entry.write_bytes(entry.read_bytes().replace(b"PAR1", b"PAR2", 1))
    assert_same_graph(cached_load(), fixture("prop.txt"))
    cached_load()
    assert cached_load.reads == 2


def test_a_cache_that_cannot_be_written_only_costs_time(cached_load, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    assert len(cached_load()) == len(cached_load()) == 9
    assert cached_load.reads == 2


@pytest.mark.slow
def test_two_processes_share_a_cache(sample, tmp_path, monkeypatch):
    monkeypatch.setenv("ROLEALIGN_CACHE", str(tmp_path))
    command = [sys.executable, "-c", "import rolealign; print(len(rolealign.Corpus.load('sample')))"]
    running = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert [process.communicate()[0].strip() for process in running] == [str(len(sample))] * 2
    [entry] = (path for path in tmp_path.rglob("*") if path.is_file())
    assert_same_graph(Corpus.open(entry), sample)
