import json
import re
import tracemalloc

import lxml.html
import numpy as np
import pandas as pd
import pytest
from helpers import sections
from lxml import etree

from rolealign import Corpus, RoleAlignError, stats
from rolealign.methods.verdicts import Verdict
from rolealign.report import comparison

COLUMNS = ["document", "sentence", "proposition", "lemma", "propbank", "verbnet", "function", "text"]


@pytest.fixture(scope="module")
def result(sample):
    return stats.compare(sample, resamples=100)


@pytest.mark.slow
def test_sample_page(result, tmp_path):
    result.write(tmp_path / "r.html")
    tree = lxml.html.parse(tmp_path / "r.html")
    assert "model-labelled" in tree.xpath("string(//header)")
    order = tree.xpath("//section/@id")
    assert (order[0], order[-1]) == ("findings", "provenance")
    assert "section-published" not in order and not tree.xpath("//*[@class='missing']")
    for name in ("distributions", "joint-propbank-verbnet", "flow", "role-sets", "hierarchy", "intervals"):
        assert tree.xpath(f"//figure[@id='figure-{name}']//svg//text")
    assert all("[" in cell for cell in tree.xpath("//*[@id='table-examples']//td[last()]/text()"))
    assert json.loads(result.to_json())["settings"]["resamples"] == 100


@pytest.mark.slow
def test_the_findings_at_the_top_are_the_claims(result):
    page = comparison.page(result)
    top = lxml.html.fromstring(page.to_html()).xpath("//*[@id='findings']//dd/p")
    claims = result.claims.sort_index(key=lambda ids: ids != "proto_roles", kind="stable")
    for claim, heading, reason in zip(claims.itertuples(), top[::2], top[1::2], strict=False):
        assert heading.text_content() == f"{claim.verdict.title()} “{claim.statement}”"
        assert reason.text_content() == f"{claim.reason} {claim.caveat}".strip()
        assert len(re.findall(r"\d[\d.]*\d", claim.reason)) <= 3 and ". " not in claim.reason
    assert len(top) > 2 * len(claims)
    assert page.to_text().index("- ") < page.to_text().index(page.subtitle[:20])


@pytest.mark.slow
def test_the_page_opens_with_one_picture_of_the_claims(result):
    tree = lxml.html.fromstring(comparison.page(result).to_html())
    assert tree.xpath("//figure/@id")[0] == "figure-claims"
    drawn = tree.xpath("//*[@id='figure-claims']//svg//text/text()")
    assert sorted(text.lower() for text in drawn if text.lower() in set(Verdict)) == sorted(result.claims["verdict"])


def test_the_unopened_page_of_wsj_is_short_and_names_its_limits(wsj):
    tree = lxml.html.fromstring(comparison.page(stats.compare(wsj)).to_html())
    hidden = "self::details[not(@open)] or self::style or self::script"
    shown = " ".join(tree.xpath(f"//body//text()[not(ancestor::*[{hidden}]) or ancestor::summary]"))
    assert len(shown.split()) <= 2000
    assert "classes 45.1, 45.2, 45.3 and 45.4" in shown and "the other verdicts would stay" in shown
    assert "64,703 uses of verbs" in shown and "89% come from skeleton trees" in shown


def test_one_scheme_is_described_and_nothing_is_claimed(sample):
    page = comparison.page(stats.compare(sample, "propbank", resamples=20))
    assert "The arguments take" in page.to_text() and "Undecided" not in page.to_text()
    assert "evidence" in page.to_dict()["tables"]


@pytest.mark.slow
@pytest.mark.parametrize("names", [("propbank", "verbnet", "framenet", "mine"), ("verbnet", "mine", "framenet")])
def test_several_schemes_share_a_page(sample, names):
    corpus = sample.add_scheme("mine", {"ARG0": "Actor", "ARG1": "Undergoer"}, source="propbank")
    result = stats.compare(corpus, *names[:2], also=names[2:], resamples=20)
    tree = lxml.html.fromstring(comparison.page(result).to_html())
    assert len(tree.xpath("//*[@id='findings']//*[@class='reason']")) == 6 * (len(names) - 1)
    assert all(tree.xpath(f"//*[@id='table-distribution-{name}']") for name in names)
    assert tree.xpath("//*[@id='figure-joint-verbnet-framenet']")
    assert {"FrameNet", "mine"} <= set(tree.xpath("//*[@id='figure-evidence']//svg//text/text()"))


def test_the_page_says_which_predicates_were_counted(sample):
    frame = sample.to_frame(COLUMNS).query("proposition < 3").dropna(subset="verbnet")
    frame = frame.assign(pos=frame["proposition"].map({0: "verb", 1: "verb", 2: "noun"}))
    frame.loc[frame["proposition"] == 0, "lemma"] = "be"
    page = comparison.page(stats.inventories(Corpus.from_frame(frame)))
    assert page.subtitle.endswith("are 2 uses of verbs and 1 use of nouns. Forms of “be” make up 1 of the total.")
    assert "--pos verb" in page.to_dict()["sections"][0]["notes"][0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("dropped", "section", "file"),
    [
        ("verbnet", "joint_tables", "1.2.2c.okay"),
        ("propbank", "joint_tables", "prop.txt"),
        ("lemma", "inventories", "prop.txt"),
        ("function", "functions", ".mrg"),
        ("function", "hierarchy", ".mrg"),
        ("function", "generalisation", ".mrg"),
        ("text", "animacy", ".conllu"),
        ("document", "deprels", ".conllu"),
    ],
)
def test_a_missing_layer_names_its_file(sample, dropped, section, file):
    corpus = Corpus.from_frame(sample.to_frame(COLUMNS).drop(columns=dropped))
    assert file in sections(stats.compare(corpus, resamples=20))[section]["missing"]


def test_no_scheme(sample):
    with pytest.raises(RoleAlignError, match=r"no role labels; add .*prop\.txt"):
        stats.compare(Corpus.from_frame(sample.to_frame(["proposition", "lemma"])))


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("columns", [["proposition", "propbank"], COLUMNS])
def test_a_single_argument_gets_a_page(sample, columns):
    frame = sample.to_frame(COLUMNS).dropna().head(1).assign(text="she")[columns]
    text = lxml.html.fromstring(comparison.page(stats.compare(Corpus.from_frame(frame))).to_html()).text_content()
    assert "1 of 1 arguments" in text and not re.search(r"\bnan\b", text)


@pytest.mark.slow
def test_awkward_labels_stay_text(sample, tmp_path):
    awkward = {"ARG0": "<b>&_%", "ARG1": "=1+1", "ARG2": "$\\frac{$"}
    corpus = sample.add_scheme("../<i>{x}", awkward, source="propbank")
    result = stats.compare(corpus, "../<i>{x}", "verbnet_group", resamples=20)
    assert {path.parent for path in result.export(tmp_path, "csv,md,tex,svg")} == {tmp_path}
    assert "'=1+1" in (tmp_path / "distribution-1.csv").read_text("utf-8")
    assert r"\textless{}b\textgreater{}\&\_\%" in (tmp_path / "ranks-1.tex").read_text("utf-8")
    assert set(awkward.values()) <= set(etree.parse(tmp_path / "flow.svg").xpath("//*[local-name()='text']/text()"))
    assert not any("<b>" in (path.read_text("utf-8")) for path in tmp_path.glob("*.md"))


@pytest.mark.parametrize(
    "name",
    ["inventories", "joint_tables", "role_sets", "functions", "hierarchy", "animacy", "generalisation", "intervals"],
)
def test_each_analysis_has_a_page_of_its_own(result, name):
    (section,) = getattr(result, name).to_dict()["sections"]
    assert section["name"] == name and section["tables"]
    assert " arguments" in section["population"]


def test_notebook(result):
    assert "&lt;svg" in result.hierarchy._repr_html_()


def test_published_figures_stand_beside_wsj_data_only(sample):
    frame = sample.to_frame(COLUMNS)
    frame["document"] = pd.Series(["wsj_0201", "wsj_2301"]).take(frame["proposition"] % 2).to_numpy()
    rows = stats.compare(Corpus.from_frame(frame), resamples=0).to_dict()["tables"]["published"]["rows"]
    used = frame.dropna(subset=["propbank", "verbnet"])
    expected = [1.37, stats.entropy(used.query("document == 'wsj_0201'")["propbank"]), stats.entropy(used["propbank"])]
    assert next(row[1:] for row in rows if row[0] == "H(role): PropBank") == pytest.approx(expected)
    assert not any(row[0].startswith("U(") for row in rows)  # a small sample overstates these


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "options", "shown"),
    [
        (None, {"exclude_sections": 23, "pos": "verb", "annotated_only": True}, True),
        (None, {"core_only": False}, False),
        (None, {"complete_only": True}, False),
        (None, {"sections": 2}, False),
        (None, {"exclude_lemmas": "give"}, False),
        (None, {"also": "framenet"}, False),
        ("select", {}, False),
        ({"pos": "noun"}, {}, False),
        ({"verbnet_source": "mapped"}, {}, False),
    ],
)
def test_published_figures_need_the_papers_population(sample, change, options, shown):
    frame = sample.to_frame([*COLUMNS, "framenet", "pos"]).dropna(subset="verbnet").head(40).assign(document="wsj_0201")
    corpus = Corpus.from_frame(frame.assign(**change) if isinstance(change, dict) else frame)
    corpus = corpus.select(function="subject") if change == "select" else corpus
    assert (stats.compare(corpus, resamples=0, examples=False, **options).published is not None) == shown


@pytest.mark.slow
def test_two_schemes_of_5000_labels_cost_less_than_a_table_of_every_pair():
    rng, row = np.random.default_rng(0), np.arange(20_000)
    schemes = {name: [f"{name}{label}" for label in rng.integers(0, 5000, len(row))] for name in ("mine", "other")}
    frame = pd.DataFrame({"document": row // 100, "sentence": row % 100 // 2, "predicate": 1, "lemma": "go", **schemes})
    corpus = Corpus.from_frame(frame)
    tracemalloc.start()
    try:
        result = stats.compare(corpus, "mine", "other", resamples=0)
        table = result.to_dict()["tables"]["joint-mine-other"]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    counts = frame.value_counts(["mine", "other"])
    assert result.joint_tables.pairs["mine", "other"]["count"].to_dict() == counts.to_dict()
    assert len(table["rows"]) == len(counts)
    assert peak < 8 * frame["mine"].nunique() * frame["other"].nunique() / 2
