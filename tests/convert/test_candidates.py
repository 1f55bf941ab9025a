"""Which classes, frames and rolesets a conversion considers, and what it says against a label."""

import pytest
from helpers import cells

from rolealign import Corpus

EXPLAINED = ("verbnet", "verbnet_class", "verbnet_reason")
LINKED = {"43.2": "0=Theme 1=Location"}


@pytest.mark.parametrize("kind", ["json", "xml"])
def test_a_class_without_role_links_is_a_candidate(make, kind):
    corpus = make.corpus(["murmur.01 ARG0 ARG1"], getattr(make, kind)({"murmur.01": {"37.3": "", **LINKED}}))
    assert cells(corpus.convert(), *EXPLAINED) == [(None, None, "ambiguous")] * 2
    assert cells(corpus.convert(policy="first"), "verbnet", "verbnet_class")[0] == ("Theme", "43.2")


def test_an_annotated_class_decides_beside_one_without_links(make):
    typemap = make.json({"murmur.01": {"37.3": "", **LINKED}})
    converted = make.corpus(["murmur.01@43.2 ARG0", "murmur.01@37.3 ARG0"], typemap).convert()
    assert cells(converted, *EXPLAINED) == [("Theme", "43.2", None), (None, "37.3", "role unmapped")]


def test_a_class_without_links_contradicts_no_annotated_role(make):
    typemap = make.json({"murmur.01": {"37.3": "", **LINKED}})
    rows = make.corpus(["murmur.01@37.3 ARG0=Agent", "murmur.01@43.2 ARG0=Agent"], typemap).audit().rows
    assert rows[["code", "verbnet_class"]].values.tolist() == [["role-not-allowed", "43.2"]]


def test_a_later_map_or_a_subclass_gives_the_missing_links(make):
    first = make.xml(
        {"murmur.01": {"37.3": "", "43.2": "0=Agent 1=Theme"}, "hand.01": {"13.1": "", "13.1-1": "0=Agent"}}
    )
    later = make.json({"murmur.01": {"37.3": "0=Agent 1=Topic"}})
    converted = make.corpus(["murmur.01 ARG0 ARG1", "hand.01 ARG0"], first, later).convert()
    assert cells(converted, "verbnet", "verbnet_candidates") == [
        ("Agent", "Agent"),
        (None, "Topic|Theme"),
        ("Agent", "Agent"),
    ]


def test_a_roleset_without_links_is_numbered_like_the_others_of_its_class(make):
    typemap = make.xml({"hand.01": {"13.1": "1=Theme"}, "hand.02": {"13.1": ""}, "hand.03": {"11.1": ""}})
    converted = make.corpus(["hand@13.1 =Theme", "hand =Theme"], typemap).convert("propbank")
    assert cells(converted, "propbank", "propbank_map", "propbank_reason") == [
        ("ARG1", "semlink-xml", None),
        (None, None, "ambiguous"),
    ]


def test_a_frame_without_role_links_is_a_candidate(make):
    files = [make.xml({"hand.01": {"13.1": "0=Agent"}}), *make.framenet("hand", "13.1", "Giving", "Agent=Donor")]
    assert cells(make.corpus(["hand.01 ARG0"], *files).convert("framenet"), "framenet") == ["Donor"]
    both = make.corpus(["hand.01 ARG0"], *files, make.framenet("hand", "13.1", "Supply", "")[0])
    assert cells(both.convert("framenet"), "framenet", "framenet_reason") == [(None, "ambiguous")]


@pytest.mark.parametrize("stray", ["break-45.1", "best_guess"])
def test_a_role_link_to_a_class_that_the_roleset_is_not_in_is_no_candidate(make, tmp_path, stray):
    link = '<rolelink class="{}" resource="VerbNet" version="verbnet3.4">{}</rolelink>'
    (frames := tmp_path / "ladle.xml").write_text(
        '<frameset><predicate lemma="ladle"><roleset id="ladle.01"><roles><role n="1" descr="soup"><rolelinks>'
        f"{link.format('funnel-9.3', 'theme')}{link.format(stray, 'patient')}</rolelinks></role></roles>"
        '<lexlinks><lexlink class="funnel-9.3" resource="VerbNet" version="verbnet3.4"/></lexlinks>'
        "</roleset></predicate></frameset>"
    )
    assert cells(make.corpus(["ladle.01 ARG1"], frames).convert(), *EXPLAINED) == [("Theme", "9.3", None)]


def test_a_label_that_the_loaded_verbnet_rules_out_says_so(make):
    typemap = make.xml({"hand.01": {"13.1": "0=Agent 1=Patient"}, "doze.01": {"40.4": "0=Agent"}})
    corpus = make.corpus(["hand.01 ARG0 ARG1", "doze.01 ARG0"], typemap)
    assert cells(corpus.convert(), "verbnet_caveat") == [None] * 3
    converted = corpus.join(make.verbnet({"give-13.1": ("hand", "Agent Theme")})).convert()
    assert cells(converted, "verbnet", "verbnet_caveat") == [
        ("Agent", None),
        ("Patient", "role not in class"),
        ("Agent", "class not in VerbNet"),
    ]
    assert "'role not in class' (1) or 'class not in VerbNet' (1)" in " ".join(converted.provenance.notices)


@pytest.fixture
def senses(make):
    return make.xml({"draw.01": {"25.2": "0=Agent 1=Theme"}, "draw.02": {"12": "0=Agent 1=Patient 2=Source"}})


def test_a_lemma_converts_where_its_rolesets_agree_and_is_marked(make, senses):
    corpus = make.corpus(["draw ARG0 ARG1", "draw.01 ARG1", "doze ARG0"], senses)
    converted = corpus.convert()
    assert cells(converted, "verbnet", "verbnet_caveat", "verbnet_candidates", "verbnet_reason") == [
        ("Agent", "from lemma", "Agent", None),
        (None, None, "Theme|Patient", "ambiguous"),
        ("Theme", None, "Theme", None),
        (None, None, None, "roleset unmapped"),
    ]
    assert cells(converted, "roleset") == cells(corpus, "roleset")
    assert "'from lemma' (1)" in converted.provenance.notices[-1]
    assert cells(corpus.convert(from_lemma=False), "verbnet_reason")[:2] == ["roleset not chosen"] * 2


def test_a_roleset_that_propbank_left_open_converts_from_its_lemma(senses, tmp_path):
    (lines := tmp_path / "prop.txt").write_text("wsj/00/wsj_0001.mrg 0 1 gold draw.XX ----- 0:1-ARG0 1:0-rel\n")
    assert cells(Corpus.read(lines, senses).convert(), "verbnet", "verbnet_caveat") == [("Agent", "from lemma")]


def test_the_frames_rule_rolesets_out_and_add_those_that_no_map_has(make, senses):
    frames = make.frames({"draw.01": ["artist", "art"], "draw.02": ["puller", "load", "origin"], "draw.03": ["tier"]})
    converted = make.corpus(["draw ARG1 ARG2", "draw ARG0 ARG1", "draw ARG0"], senses, frames).convert()
    assert cells(converted, "verbnet") == ["Patient", "Source", "Agent", None, None]


def test_training_tells_a_lemmas_commonest_sense(make, senses):
    train = make.corpus(["draw.02@12 ARG1=Patient"] * 3 + ["draw.01@25.2 ARG1=Theme"])
    corpus = make.corpus(["draw ARG1"], senses)
    assert cells(corpus.convert(policy="first"), "verbnet") == ["Theme"]
    converted = corpus.convert(policy="frequent", train=train)
    assert cells(converted, "verbnet", "verbnet_class", "verbnet_caveat") == [("Patient", "12", "from lemma")]


def test_the_confidence_of_a_label_from_a_lemma_is_the_share_of_its_sense(make, senses):
    train = make.corpus(["draw.02@12 ARG1=Patient"] * 75 + ["draw.01@25.2 ARG1=Theme"] * 25 + ["doze.01 ARG1=Theme"])
    converted = make.corpus(["draw ARG1", "draw.02 ARG1"], senses).convert(policy="predict", train=train)
    assert cells(converted, "verbnet_confidence") == pytest.approx([0.75, 1], abs=0.05)


def test_the_mark_passes_on_to_a_frame_element(make, senses):
    files = make.xml({"hand.01": {"13.1": "0=Agent"}}), *make.framenet("hand", "13.1", "Giving", "Agent=Donor")
    corpus = make.corpus(["hand ARG0"], *files)
    for start in (corpus, corpus.convert()):
        assert cells(start.convert("framenet"), "framenet", "framenet_caveat") == [("Donor", "from lemma")]


def test_hiding_the_senses_scores_as_a_corpus_without_them_does(make, senses):
    def scored(head, **options):
        return make.corpus([f"{head} ARG0=Agent ARG1=Patient"], senses).score_conversion(policy="first", **options)

    hidden = scored("draw.02@12", hide_senses=True)
    assert (scored("draw.02@12").accuracy, hidden.accuracy) == (1, 0.5)
    assert hidden.confusion.equals(scored("draw").confusion)
    assert scored("draw.02@12", hide_senses=True, from_lemma=False).labelled == 0
