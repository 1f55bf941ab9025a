"""The page of a verb or a class, and the graph for networkx."""

import json
import sys
from collections import Counter

import networkx
import pandas as pd
import pytest
from helpers import FORMATS, cells, fixture
from typer.testing import CliRunner

from rolealign import RoleAlignError
from rolealign.cli import app


def test_a_profile_counts_what_the_corpus_has(sample):
    give, frame = sample.profile("give"), sample.select(lemma="give").proposition_frame()
    assert give.propositions == len(frame) == give.patterns["propositions"].sum()
    assert dict(cells(give.rolesets.query("propositions > 0"), "roleset", "propositions")) == Counter(
        frame["roleset"].replace("give.07", "give_up.07")
    )
    assert {sample.propositions[row].lemma for row in give.patterns["example"]} == {"give"}
    looked_up = sample.lookup("give").dropna(subset="scheme").reset_index(drop=True)
    pd.testing.assert_frame_equal(give.links.dropna(subset="propbank").reset_index(drop=True), looked_up)


def test_a_class_has_its_subclasses_and_is_found_by_name_or_number(sample):
    family = sample.select(verbnet_family="13.1")
    assert {sample.profile(name).propositions for name in ("13.1", "give-13.1")} == {len(family.propositions)}
    assert set(family.to_frame()["roleset"]) <= set(sample.profile("13.1").rolesets["roleset"])
    assert sample.profile("13.1-1").classes["verbnet_class"].tolist() == ["13.1-1"]
    assert sample.profile("give.01").kind == "roleset"


def test_the_proto_role_profile_equals_a_plain_computation(sample):
    frame = sample.to_frame().dropna(subset="spr_volition").query("propbank == 'ARG0'")
    ours, others = frame[frame["roleset"] == "open.01"], frame[frame["lemma"] != "open"]
    row = sample.profile("open").proto_roles.query("role == 'open.01 ARG0' and property == 'volition'")
    expected = [len(ours), (ours["spr_volition"] >= 4).mean(), (others["spr_volition"] >= 4).mean()]
    assert row[["rated", "share", "baseline"]].iloc[0].tolist() == pytest.approx(expected)


@pytest.mark.parametrize(("name", "hint"), [("giev", "'give'"), ("give-13.9", "'give-13.1'"), (" ", "such as")])
def test_an_unknown_name_gets_a_suggestion(sample, name, hint):
    with pytest.raises(RoleAlignError, match=hint):
        sample.profile(name)


@pytest.mark.slow
@pytest.mark.parametrize(
    "files",
    [["frames.xml"], ["verbnet.xml"], ["prop.txt"], ["typemap.json"], ["semlink.okay"], ["up.conllu", "frames.xml"]],
)
def test_a_page_is_written_from_any_one_resource(files):
    corpus = fixture(*files)
    tables = corpus._graph.tables
    names = {*tables["propositions"]["lemma"], *tables["rolesets"]["roleset"], *tables["classes"]["name"]}
    names |= {*tables["members"]["lemma"], *tables["links"]["roleset"], *tables["propositions"]["verbnet_class"]}
    for name in (names := [name for name in names if isinstance(name, str)]):
        assert "Provenance" in corpus.profile(name)._repr_html_()
    assert names


@pytest.mark.slow
def test_the_command_writes_a_page_in_which_text_stays_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (FORMATS / "frames.xml").read_text(encoding="utf-8").replace("hand over", "&lt;script&gt;")
    (tmp_path / "give.xml").write_text(text.replace("give.07", "give.09").replace("give.01", "give.08"), "utf-8")
    result = CliRunner().invoke(app, ["lookup", "give", "sample", "give.xml", "-o", "give.html"])
    page = (tmp_path / "give.html").read_text(encoding="utf-8")
    assert result.exit_code == 0 and "<script" not in page and "&lt;script&gt;" in page
    for shown in ("give-13.1-1", "Giving", "→ Recipient", "Attested frames", "some seeds", "semlink-xml"):
        assert shown in page
    described = json.loads(CliRunner().invoke(app, ["lookup", "give-13.1", "--json"]).stdout)
    assert described["title"] == "give-13.1" and "verbs" in described["tables"]


def test_the_network_has_a_node_for_everything_and_an_edge_to_each_role(sample, tmp_path):
    network = sample.to_networkx()
    kinds = Counter(kind for _, kind in network.nodes(data="kind"))
    sizes = [len(sample.sentences), len(sample.propositions), len(sample)]
    assert None not in kinds and [kinds["sentence"], kinds["predicate"], kinds["argument"]] == sizes
    argument = next(each for each in sample.arguments if each.text == "to me")
    node, predicate = f"argument:{argument.id}", f"predicate:{argument.proposition.id}"
    roles = ["propbank_role:give.01:ARG2", "verbnet_role:13.1-1:Recipient", "frame_element:Giving:Recipient"]
    assert (list(network.predecessors(node)), list(network.successors(node))) == ([predicate], roles)
    assert network.nodes[node]["marker"] == "to" and network.nodes[predicate]["lemma"] == "give"
    asserted = {edge["source"] for edge in network[roles[0]][roles[1]].values()}
    assert asserted == set(sample.lookup("give.01", "ARG2").query("scheme == 'verbnet'")["source"]) - {"annotated"}
    assert network["verbnet_class:13.1-1"]["verbnet_class:13.1"][0] == {"kind": "subclass_of"}
    networkx.write_graphml(network, tmp_path / "sample.graphml")
    assert len(networkx.read_graphml(tmp_path / "sample.graphml").edges) == len(network.edges)


def test_the_network_has_the_whole_lexicon_only_if_asked_or_alone(sample):
    give = sample.select(lemma="give")
    assert "roleset:open.01" not in give.to_networkx()
    assert "roleset:open.01" in give.to_networkx(whole_lexicon=True)
    assert "roleset:give_up.07" in fixture("frames.xml").to_networkx()


def test_the_network_needs_its_extra(sample, monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    with pytest.raises(RoleAlignError, match="pip install networkx"):
        sample.to_networkx()


@pytest.mark.parametrize("name", ["give", "break", "frighten", "amuse-31.1"])
def test_real_pages_have_drawn_examples(wsj, name):
    assert "<mark>" in wsj.profile(name)._page().to_html()
