"""A copy of the package, in which only data files change."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import rolealign
from rolealign.datasets import loading

ENTRY = """
[datasets.tales]
resources = ["tales"]
members_to_read = { tales = '/final/' }
language = "fi"
notices = ["These tales are invented."]

[resources.tales]
title = "Tales"
version = "1"
licence = "CC0"
citation = "Doe (2001)"
files = [{ path = "tales.zip", url = "http://127.0.0.1/tales.zip", digest = "members:0", members = ["*/*.prop"] }]

[collections.tales]
genre_in_name = '(fable|myth)_\\d+'
section_in_name = '[a-z]+_(\\d)\\d+'
"""
LOAD = """
import json
from rolealign import Corpus, datasets
corpus = Corpus.load("tales")
rows = corpus.to_frame(["document", "genre", "section", "language", "propbank"]).values.tolist()
print(json.dumps([datasets.NAMES[-1], corpus.provenance.notices, rows]))
"""


@pytest.fixture
def package(tmp_path):
    return shutil.copytree(Path(rolealign.__file__).parent, tmp_path / "site" / "rolealign")


def test_a_new_dataset_is_only_an_entry_in_the_registry(package, tmp_path):
    with (package / "datasets" / "registry.toml").open("a", encoding="utf-8") as registry:
        registry.write(ENTRY)
    with zipfile.ZipFile(tmp_path / "tales.zip", "w") as archive:
        archive.writestr("tales/final/one.prop", "fable_701.mrg 0 1 gold sing.01 vp--a 0:1-ARG0 1:0-rel\n")
        archive.writestr("tales/draft/two.prop", "myth_802.mrg 0 1 gold sing.01 vp--a 0:1-ARG1 1:0-rel\n")
    settings = {"PYTHONPATH": package.parent, "ROLEALIGN_DATA": tmp_path, "ROLEALIGN_CACHE": tmp_path / "cache"}
    environment = os.environ | {name: str(path) for name, path in settings.items()}
    printed = subprocess.check_output([sys.executable, "-c", LOAD], cwd=tmp_path, env=environment)
    assert json.loads(printed) == ["tales", ["These tales are invented."], [["fable_701", "fable", 7, "fi", "ARG0"]]]


@pytest.mark.parametrize("changed", ["datasets/registry.toml", "unheard/of/fi.toml", "unheard/of/reader.py"])
def test_a_change_to_code_or_data_anywhere_in_the_package_outdates_the_cache(
    package, changed, sample, tmp_path, monkeypatch
):
    monkeypatch.setenv("ROLEALIGN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(loading, "__file__", str(package / "datasets" / "loading.py"))
    builds = []

    def build():
        builds.append(sample._graph)
        return sample._graph

    loading.cached("mine", [], build)
    loading.cached("mine", [], build)
    assert len(builds) == 1
    (package / changed).parent.mkdir(parents=True, exist_ok=True)
    (package / changed).write_text("# changed")
    loading.cached("mine", [], build)
    assert len(builds) == 2
