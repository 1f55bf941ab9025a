import csv
import json
import shutil
import subprocess

import lxml.html
import pandas as pd
import pytest
from lxml import etree
from markdown_it import MarkdownIt

from rolealign.base.errors import RoleAlignError
from rolealign.base.markup import unprotect
from rolealign.graph.provenance import Provenance, Resource
from rolealign.report.blocks import Figure, Note, Section, Table
from rolealign.report.charts import short
from rolealign.report.page import Page
from rolealign.report.table_formats import show

AWKWARD = ["<b>&_%", "=1+1", "$x^2$", "[a]|*b*", "\\input{x}", "--><i>", "#~`"]


@pytest.fixture(scope="module")
def page():
    frame = pd.DataFrame({"label": AWKWARD, "=n": range(1000, 1007), "share": [-0.12345] * 6 + [None]})
    blocks = [
        "<u>text",
        Note("<u>note"),
        Table("labels", "<u>50% & more", frame, {"share": ".1%"}, limit=3),
        Table("long", "Long", pd.concat([frame] * 10), folded=True),
        Figure("one", "<u>one", lambda figure: figure.subplots().barh(AWKWARD, range(7))),
        Figure("two", "two", lambda figure: figure.subplots().barh(AWKWARD, range(7))),
    ]
    sections = [Section("s", "<u>S", ["<u>found"], blocks), Section("m", "M", missing="Add <u>file.")]
    provenance = Provenance((Resource("<u>r", "r", "abc123"),), ("<u>step",), ("Only a <u>sample.",))
    return Page("<u>Title", sections, provenance, {"seed": 7})


@pytest.fixture(scope="module")
def exported(page, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    assert len(page.export(folder)) == 2 * 4 + 2 * 2
    return folder


def test_page_is_self_contained_and_keeps_text(page):
    tree = lxml.html.fromstring(page.to_html())
    assert not tree.xpath("//u | //i | //script | //td/b | //*[@src]")
    assert all(link.startswith(("#", "data:")) for link in tree.xpath("//@href"))
    assert set(AWKWARD) <= set(tree.xpath("//svg//text/text()")) & set(tree.xpath("//td/text()"))
    assert len(tree.xpath("//*[@id='table-labels']//tbody/tr")) == 3
    ids = tree.xpath("//@id")
    assert len(ids) == len(set(ids))
    text = tree.find("body").text_content()
    assert text.index("Only a <u>sample") < text.index("<u>found") < text.index("Add <u>file") < text.index("abc123")


def test_notebook_gets_the_same_page(page):
    assert lxml.html.fromstring(page._repr_html_()).xpath("//iframe/@srcdoc") == [page.to_html()]


def test_markdown_renders_back_to_the_labels(exported):
    rendered = MarkdownIt("commonmark").enable("table").render((exported / "labels.md").read_text("utf-8"))
    assert lxml.html.fromstring(rendered).xpath("//tr/td[1]/text()") == AWKWARD


def test_csv_has_no_formula_and_full_numbers(exported):
    header, *rows = csv.reader((exported / "labels.csv").read_text("utf-8").splitlines())
    assert header == ["label", "'=n", "share"]
    assert rows[1] == ["'=1+1", "1001", "-0.12345"]
    assert [unprotect(row[0]) for row in rows] == AWKWARD


def test_json_is_versioned_and_signed(exported):
    content = json.loads((exported / "labels.json").read_text("utf-8"))
    assert content["rows"][-1] == ["#~`", 1006, None]
    assert (content["format_version"], content["settings"]) == (1, {"seed": 7})
    assert content["provenance"]["resources"][0]["sha256"] == "abc123"


def test_figures_keep_text(exported):
    assert set(AWKWARD) <= set(etree.parse(exported / "one.svg").xpath("//*[local-name()='text']/text()"))
    assert (exported / "one.pdf").read_bytes().startswith(b"%PDF")


def test_latex_is_escaped(exported):
    assert r"\textless{}b\textgreater{}\&\_\% & 1,000 & $-$12.3\% \\" in (exported / "labels.tex").read_text("utf-8")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles(exported):
    (exported / "main.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs,graphicx,longtable}"
        r"\begin{document}\input{labels}\input{long}\end{document}"
    )
    run = subprocess.run(["pdflatex", "-interaction=nonstopmode", "main"], cwd=exported, capture_output=True)
    assert run.returncode == 0, run.stdout


@pytest.fixture(scope="module")
def oversized():
    wide = pd.DataFrame([range(1000, 1030)] * 3, pd.Index(list("abc"), name="Role"), [f"Column {i}" for i in range(30)])
    wordy = pd.DataFrame({"Name": ["Change_position_on_a_scale.Initial_value_" * 3], "Text": ["some words " * 40]})
    frames = {"wide": wide, "both": pd.concat([wide] * 20), "wordy": wordy, "book": pd.concat([wordy] * 20)}
    tables = [Table(name, name, frame) for name, frame in frames.items()]
    return Page("Title", [Section("s", "S", blocks=tables)], Provenance())


def test_a_wide_table_goes_on_in_parts_that_lose_no_cell(oversized, tmp_path):
    (path,) = oversized.export(tmp_path, "tex", only="wide")
    text = path.read_text("utf-8")
    rows = [line.removesuffix(r" \\").split(" & ") for line in text.splitlines() if line.startswith("a & ")]
    assert len(rows) > 1 and [cell for row in rows for cell in row[1:]] == [f"{n:,}" for n in range(1000, 1030)]
    assert text.count(r"\label") == 1


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("size", ["10pt", "12pt"])
def test_two_reports_fit_the_pages_of_one_paper(oversized, tmp_path, size):
    paths = [path for name in "ab" for path in oversized.export(tmp_path / name, "tex", label_prefix=f"{name}-")]
    inputs = "".join(rf"\input{{{path.parent.name}/{path.name}}}\clearpage" for path in paths)
    preamble = rf"\documentclass[{size}]{{article}}\usepackage{{booktabs,graphicx,longtable}}"
    (tmp_path / "main.tex").write_text(rf"{preamble}\begin{{document}}{inputs}\end{{document}}")
    for _ in range(2):  # doubled labels show in the second run
        run = subprocess.run(["pdflatex", "-interaction=nonstopmode", "main"], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0
    assert [fault for fault in (b"Overfull", b"too large", b"multiply") if fault in run.stdout] == []


def test_unknown_format_writes_nothing(page, tmp_path):
    with pytest.raises(RoleAlignError, match="did you mean 'csv'"):
        page.export(tmp_path, "latex,cssv")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("value", "spec", "text"),
    [(-1e-9, None, "0.000"), (-0.5, None, "−0.500"), (1234, None, "1,234"), (1e-9, "p", "< 0.001"), (None, "p", "–")],
)
def test_numbers(value, spec, text):
    assert show(value, spec) == text


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        ("Giving.Theme", "Giving.Theme"),
        ("Commerce_sell.Goods", "Comme…sell.Goods"),
        ("Change_position_on_a_scale.Item", "Chang…cale.Item"),
        ("a label with no frame", "a label with no…"),
    ],
)
def test_a_label_cut_for_an_axis_keeps_its_element(label, shown):
    assert short(label, 16) == shown
