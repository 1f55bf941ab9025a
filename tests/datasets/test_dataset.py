import doctest
import subprocess
import sys
from pathlib import Path

import pytest

from rolealign import datasets
from rolealign.base.errors import RoleAlignError
from rolealign.datasets import resources

WSJ = [
    "nltk_data/corpora/propbank.zip",
    "nltk_data/corpora/treebank.zip",
    "nltk_data/corpora/verbnet3.zip",
    "semlink-1.2.2c/1.2.2c.okay",
    "semlink-1.2.2c/VN-FNRoleMapping.txt",
    "semlink-1.2.2c/VNC-FNF.s",
    "semlink-1.2.2c/vnpbMappings",
    "spr/protoroles_eng_pb.tar.gz",
]


def place(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return {folder / name for name in names}


def test_the_data_folder_comes_before_the_cache_and_the_cache_before_nltk(cache, tmp_path, monkeypatch):
    monkeypatch.setenv("ROLEALIGN_DATA", str(tmp_path / "data"))
    expected = place(tmp_path / "data", WSJ[:1]) | place(cache, [WSJ[1], *WSJ[3:]])
    expected |= place(tmp_path / "nltk", ["corpora/verbnet3.zip"])
    place(cache, WSJ[:1])
    place(tmp_path / "nltk", ["corpora/propbank.zip", "corpora/treebank.zip"])
    found = datasets.locate("wsj")
    assert set(found.paths) == expected


def test_wsj_takes_wordnet_and_the_skeletons_if_they_are_there_and_else_says_what_it_lacks(cache):
    expected = place(cache, WSJ)
    wordnet, skeletons = datasets.locate("wsj").notices
    assert "`rolealign fetch wordnet`" in wordnet
    assert "`rolealign fetch propbank-release`" in skeletons
    expected |= place(cache, ["nltk_data/corpora/wordnet.zip"])
    [release] = place(cache, ["propbank-release/ontonotes.zip"])
    found = datasets.locate("wsj")
    assert (set(found.paths), found.skeletons, found.notices) == (expected, release, ())


def test_nltks_corpora_may_be_unpacked(cache, tmp_path):
    corpora = tmp_path / "nltk/corpora"
    place(corpora, ["propbank/prop.txt", "treebank/combined/a.mrg", "verbnet3/a.xml"])
    expected = place(cache, WSJ[3:]) | {corpora / "propbank", corpora / "treebank/combined", corpora / "verbnet3"}
    assert set(datasets.locate("wsj").paths) == expected
    assert [(file.status, file.digest) for file in datasets.fetch("treebank")] == [("own", None)]


def test_an_own_treebank_replaces_the_sample_of_it(cache, tmp_path):
    expected = place(cache, [WSJ[0], *WSJ[2:]]) | place(tmp_path, ["ptb.tgz"])
    assert set(datasets.locate("wsj", treebank=tmp_path / "ptb.tgz", download=True).paths) == expected
    for absent in (tmp_path / "absent", ""):
        with pytest.raises(RoleAlignError, match="no treebank at"):
            datasets.locate("wsj", treebank=absent)
    with pytest.raises(RoleAlignError, match="only for 'wsj'"):
        datasets.locate("ewt", treebank=tmp_path)


def test_one_error_names_every_missing_file_and_the_remedy(cache, tmp_path, monkeypatch):
    monkeypatch.setenv("ROLEALIGN_DATA", str(tmp_path / "typo"))
    place(cache, WSJ[1:-1])
    with pytest.raises(RoleAlignError, match="wsj lacks 2 files") as caught:
        datasets.locate("wsj")
    message = str(caught.value)
    assert [name for name in WSJ if name in message] == [WSJ[0], WSJ[-1]]
    assert f"{tmp_path / 'typo'}, which is not a folder" in message
    for part in ("--download", "https://decomp.io/", str(cache), str(tmp_path / "nltk")):
        assert part in message


def test_no_connection(cache):
    with pytest.raises(RoleAlignError, match=r"127\.0\.0\.1.*(no connection|no answer).*ROLEALIGN_MIRROR"):
        datasets.locate("wsj", download=True)
    assert not [path for path in cache.rglob("*") if path.is_file()]


def test_an_unknown_name_suggests_the_nearest(cache):
    with pytest.raises(RoleAlignError, match="did you mean 'wsj'"):
        datasets.locate("WSJ")
    with pytest.raises(RoleAlignError, match=r"did you mean 'verbnet-2\.1'"):
        datasets.fetch("verbnet2.1")


@pytest.mark.skipif(sys.platform != "linux", reason="names the folders of Linux")
def test_the_cache_is_the_systems_unless_set(cache, tmp_path, monkeypatch):
    assert datasets.cache_folder() == cache
    monkeypatch.setenv("ROLEALIGN_CACHE", "")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    assert datasets.cache_folder() == tmp_path / ".cache/rolealign"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "elsewhere"))
    assert datasets.cache_folder() == tmp_path / "elsewhere/rolealign"
    assert not datasets.cache_folder().exists()


@pytest.mark.parametrize("name", sorted(set(datasets.__all__) - {"NAMES"}))
def test_the_example_in_the_docstring_runs(cache, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (example,) = doctest.DocTestFinder(recurse=False).find(getattr(datasets, name), globs={})
    result = doctest.DocTestRunner().run(example)
    assert result.attempted and not result.failed


def test_finding_files_in_the_usual_places_imports_nothing_slow(cache, tmp_path, monkeypatch):
    place(cache, WSJ[1:])
    place(tmp_path / "mine", ["corpora/propbank.zip", "corpora/wordnet.zip"])
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "mine"))
    code = "import sys; from rolealign import datasets; datasets.locate('wsj'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"nltk", "requests"} & set(loaded.split())


def test_the_registry_is_complete():
    entries = resources.ENTRIES
    assert len({entry.path for entry in entries}) == len(entries)
    for entry in entries:
        assert entry.url.startswith("https://")
        assert all([entry.version, entry.licence, entry.citation])
        assert entry.digest.startswith("members:") == bool(entry.members) == entry.path.endswith(".zip")
        assert bool(entry.stand_in) == bool(entry.notice)
    for recipe in resources.RECIPES.values():
        named = {*recipe.resources, *recipe.members_to_read, recipe.free_trees, recipe.skeletons} - {None}
        assert named <= {entry.resource for entry in entries}


def test_the_manual_lists_every_file_with_its_terms():
    page = (Path(__file__).parents[2] / "docs/datasets.md").read_text(encoding="utf-8")
    for entry in resources.ENTRIES:
        (row,) = [line for line in page.splitlines() if line.startswith(f"| `{entry.resource}` |")]
        assert all(part in row for part in (Path(entry.path).name, entry.licence, entry.citation))
