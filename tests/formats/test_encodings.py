"""Text is read in the encoding that the user or the file states, and a doubt about it is reported."""

import pytest
from helpers import FORMATS, cells, quietly, text_of, written
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from rolealign import Corpus, RoleAlignError, RoleAlignWarning
from rolealign.cli import app
from rolealign.formats.files import decode

POLISH = "lemma,propbank,text\nłączyć,ARG0,Michał\n"
FRAME = '<frameset><predicate lemma="łączyć"><roleset id="łączyć.01" name="wiązać"/></predicate></frameset>'


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("ab \n,é€’łЖ中\x81\x1b+/v8😀<"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252", "latin-1"]))
def test_unicode_is_never_misread_and_other_bytes_are_windows_1252(text, encoding):
    data = text.encode(encoding, "ignore")
    tried = [encoding] if encoding.startswith("utf") else ["utf-8", "cp1252", "latin-1"]
    fitting = next(each for each in tried if "\ufffd" not in data.decode(each, "replace"))
    assert decode(data, None).text == data.decode(fitting)


def test_one_stray_byte_in_a_table_is_reported_at_its_line(tmp_path):
    [path] = written(tmp_path, a_csv="lemma,propbank,text\nrêver,ARG0,Zoé\nvoir,ARG0,l".encode() + b"\x92eau\n")
    with pytest.warns(RoleAlignWarning, match=r"a\.csv:3: is not UTF-8, and was read as Windows-1252.*encoding="):
        Corpus.read(path)
    with pytest.raises(RoleAlignError, match=r"a\.csv:3: this line is not in the encoding utf-8"):
        Corpus.read(path, encoding="utf-8")


@pytest.mark.parametrize("encoding", ["cp1250", "iso-8859-2", "utf-16-le", "utf-32", "gb18030", "utf-8"])
def test_a_stated_encoding_is_used_without_a_finding(encoding, tmp_path):
    corpus = Corpus.read(*written(tmp_path, a_csv=POLISH.encode(encoding)), encoding=encoding)
    assert cells(corpus, "lemma", "text") == [("łączyć", "Michał")] and corpus.findings.empty


def test_a_stated_encoding_holds_for_every_format_and_for_join(tmp_path):
    [trees] = written(tmp_path, story_mrg=text_of("story.mrg").replace("cook", "Łucja").encode("cp1250"))
    assert (
        cells(Corpus.read(FORMATS / "prop.txt").join(trees, encoding="cp1250", strict=True), "text")[0] == "The Łucja"
    )


def test_unicode_read_in_another_stated_encoding_is_reported(tmp_path):
    corpus = quietly(Corpus.read, *written(tmp_path, a_csv=POLISH), encoding="latin-1")
    assert cells(corpus.findings, "code", "line") == [("two-readings", 2)]


@pytest.mark.parametrize(
    ("declared", "saved", "stated", "codes"),
    [
        ("ISO-8859-2", "iso-8859-2", None, []),
        ("ISO-8859-2", "iso-8859-2", "cp1251", []),
        ("UTF-8", "utf-8", "cp1250", []),
        ("UTF-8", "utf-16", None, []),
        ("UTF-16", "utf-8", None, []),
        ("UTF-8", "cp1250", "cp1250", []),
        ("ISO-8859-1", "utf-8", None, ["two-readings"]),
        ("ISO-8859-1", "utf-8", "utf-8", []),
    ],
)
def test_xml_is_read_as_it_declares_unless_it_was_saved_otherwise(declared, saved, stated, codes, tmp_path):
    paths = written(tmp_path, a_xml=f'<?xml version="1.0" encoding="{declared}"?>\n{FRAME}'.encode(saved))
    corpus = quietly(Corpus.read, *paths, encoding=stated)
    assert [(each.id, each.name) for each in corpus.lexicon.rolesets.values()] == [("łączyć.01", "wiązać")]
    assert cells(corpus.findings, "code") == codes


def test_the_command_line_states_an_encoding_and_a_type(tmp_path):
    [path] = written(tmp_path, a_csv="lemma,propbank,levin\nłączyć,ARG0,9.10\n".encode("cp1250"))
    flags = ["--encoding", "cp1250", "--type", "levin=label", "--strict", "-o", str(tmp_path / "a.jsonl")]
    assert CliRunner().invoke(app, ["convert", str(path), *flags]).exit_code == 0
    assert cells(Corpus.read(tmp_path / "a.jsonl"), "lemma", "levin") == [("łączyć", "9.10")]


@pytest.mark.parametrize("name", ["mine.csv", "links.csv", "labelled.bio", "prop.txt"])
def test_a_file_that_was_opened_in_the_wrong_encoding_and_saved_is_refused(name, tmp_path):
    (tmp_path / name).write_text(text_of(name).encode("utf-8-sig").decode("cp1252"), "utf-8")
    with pytest.raises(RoleAlignError, match=rf"{name}:1: starts with ï»¿, so a program opened it in the wrong"):
        Corpus.read(tmp_path / name)
