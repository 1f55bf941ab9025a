"""Where two projects draw the edges of one argument differently."""

import pytest
from framenets import FrameNetFiles
from helpers import cells, quietly, sections

from rolealign import Corpus, stats

WORDS = ["Ann", "gave", "a", "pan", "of", "tin", "to", "us", "!"]
ARGUMENTS = {"ARG0": "Ann", "ARG1": "a pan of tin", "ARG2": "to us"}
THEME = "[Donor NP.Ext Ann] *gave* [Theme NP.Obj a pan of tin]"


@pytest.mark.parametrize(
    ("marked", "label", "difference"),
    [
        (f"{THEME} [Recipient PP.Dep to us] !", "to us", "The same words"),
        (f"{THEME} [Recipient PP.Dep to us !]", "to us", "The same but for punctuation and signs"),
        (f"{THEME} to [Recipient NP.Dep us] !", "to us", "PropBank has one more word at the start"),
        (
            "[Donor NP.Ext Ann] *gave* [Theme NP.Obj a pan] of tin to us !",
            "a pan of tin",
            "PropBank has more words at the end",
        ),
        (
            "[Donor NP.Ext Ann] *gave* [Theme NP.Obj a pan of] [Manner NP.Dep tin] to us !",
            "a pan of tin",
            "FrameNet divides it among several roles",
        ),
    ],
)
def test_each_kind_of_difference(tmp_path, marked, label, difference):
    predicate = {"predicate": "gave", "roleset": "give.01", "arguments": ARGUMENTS}
    corpus = Corpus.from_records([{"document": "d", "words": WORDS, "propositions": [predicate]}])
    both = corpus.join(FrameNetFiles(tmp_path).full_text("d", ("give.v", "Giving", marked)))
    comparison = quietly(stats.compare, both, "propbank", "framenet")
    assert dict(cells(comparison.edges, "propbank", "difference"))[label] == difference
    assert "edges" in sections(comparison)


def test_labels_that_share_their_pointers_have_no_edges_to_compare(sample):
    assert stats.compare(sample).edges is None
