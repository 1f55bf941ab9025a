"""FrameNet on the page of a verb, and the page of a frame."""

import pytest
from framenets import FrameNetFiles
from helpers import cells, sections
from typer.testing import CliRunner

from rolealign import Corpus, RoleAlignError
from rolealign.cli import app

TO = "[Donor NP.Ext {}] *gave* [Theme NP.Obj it] [Recipient PP.Dep to us]"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = FrameNetFiles(tmp_path_factory.mktemp("frames"))
    files.frame("Giving", "Donor Theme Recipient", "give.v gift.n give_out.v", definition="One gives <script>.")
    files.frame("Yielding", "Thing", "give.v")
    unsaid = "[Donor CNI] *Give* [Theme NP.Obj it] [Time AVP.Dep now] [Recipient DNI]"
    files.exemplars("give.v", "Giving", TO.format("The old cook"), TO.format("Ann"), unsaid)
    return files.folder


@pytest.fixture(scope="module")
def corpus(folder):
    return Corpus.read(folder, strict=True)


def test_a_verb_has_its_lexical_units_and_their_valences(corpus):
    give = corpus.profile("give")
    assert cells(give.lexical_units, "lexical_unit", "framenet_frame", "propositions") == [
        ("give.v", "Giving", 3),
        ("give out.v", "Giving", 0),
        ("give.v", "Yielding", 0),
    ]
    assert cells(give.valences, "pattern", "propositions") == [
        ("Donor:NP.Ext, Recipient:PP[to].Dep, Theme:NP.Obj", 2),
        ("Donor:CNI, Recipient:DNI, Theme:NP.Obj", 1),
    ]
    assert corpus.propositions[give.valences["example"][0]].sentence.text == "Ann gave it to us"


def test_a_frame_counts_its_elements(corpus):
    giving = corpus.profile("Giving")
    assert (giving.propositions, corpus.profile("Yielding").propositions) == (3, 0)
    assert cells(giving.elements, "framenet", "arguments", "null") == [
        ("Donor", 3, 1),
        ("Theme", 3, 0),
        ("Recipient", 3, 1),
        ("Time", 1, 0),
    ]
    assert sections(giving)


def test_a_misspelt_frame_gets_a_suggestion(corpus):
    with pytest.raises(RoleAlignError, match="Yielding"):
        corpus.profile("Yeilding")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "shown"), [("Giving", "One gives &lt;script&gt;."), ("give", "Yielding")])
def test_the_pages(folder, tmp_path, name, shown):
    result = CliRunner().invoke(app, ["lookup", name, str(folder), "-o", str(tmp_path / "page.html")])
    assert result.exit_code == 0, result.output
    page = (tmp_path / "page.html").read_text("utf-8")
    assert shown in page and "Recipient:PP[to].Dep" in page
