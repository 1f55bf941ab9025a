"""A file that a release wrote opens with everything that the release itself read from it."""

import json
import re
import zipfile

import pyarrow.parquet
import pytest
from compatibility import contents
from compatibility.record import OWN
from compatibility.releases import RELEASES, STORED, changes, recorded
from helpers import cells

from rolealign import Corpus

FILES = [(release, name) for release in RELEASES for name in recorded(release, "contents")]
OWN_NAMES = ["genre", "pos", "marker", "notes"]
#: Tables whose figures rest on random draws, which another NumPy may make differently from the same seed.
DRAWN = ("intervals", "differences", "animacy-independence")
#: As CHANGELOG.md says, claims are now judged on unseen verbs and against other placebos. That changes these tables,
#: these columns, and the figure behind the claim about generalisation.
REJUDGED = ("claims", "claim-reasons", "generalisation-differences")
REMEASURED = ("Placebo", "Held out", "Low", "High")
ON_UNSEEN_VERBS = "Error-rate reduction"
#: Animacy is no longer that of the personal pronouns alone, whose own tables are as they were.
OF_MORE_ARGUMENTS = ("U(role, animacy)", "I(role; animacy)")
#: This file holds judgments that `aggregate_judgments` had left out, and 0.1.0 wrongly made ratings of them again.
CORRECTED = {"0.1.0/corpus.jsonl": ["/to_frame/adjunct_location is gone", "/to_frame/spr_stationary is gone"]}


@pytest.mark.parametrize(("release", "name"), FILES)
def test_a_stored_file_opens_whole(release, name):
    assert list(changes(recorded(release, "contents")[name], contents.of_file(STORED / name))) == CORRECTED.get(
        name, []
    )


@pytest.mark.parametrize(("release", "name"), [file for file in FILES if file[1].endswith(".rolealign")])
def test_an_old_corpus_is_still_whole_when_saved_again(release, name, tmp_path):
    Corpus.open(STORED / name).save(tmp_path / "again.rolealign")
    assert list(changes(recorded(release, "contents")[name], contents.of_file(tmp_path / "again.rolealign"))) == []


def own_cells(frame):
    """The rows that have a value in one of the user's columns, with their blanks."""
    rows = frame.dropna(subset=OWN_NAMES, how="all")[["document", "sentence", "predicate", "propbank", *OWN_NAMES]]
    return sorted(rows.astype("string").fillna("").to_numpy().tolist())


@pytest.mark.parametrize("ending", ["rolealign", "jsonl", "parquet", "conllup"])
def test_a_users_columns_keep_their_names_and_values_in_a_stored_file(ending):
    path = STORED / "0.1.0" / f"corpus.{ending}"
    corpus = Corpus.open(path) if ending == "rolealign" else Corpus.read(path)
    assert own_cells(corpus.to_frame()) == own_cells(OWN)
    assert len(corpus.select(genre="fairy tale")) == 1
    assert "macrorole" in corpus.schemes


def test_a_users_columns_keep_their_names_and_values_in_a_table():
    assert own_cells(Corpus.from_frame(OWN).to_frame()) == own_cells(OWN)


@pytest.mark.parametrize("name", OWN_NAMES)
def test_a_users_scheme_keeps_its_name_and_values(sample, name):
    frame = sample.add_scheme(name, {"ARG0": "first"}, source="propbank").to_frame()
    assert frame[name].dropna().to_dict() == dict.fromkeys(frame.index[frame["propbank"] == "ARG0"], "first")


def layout(result):
    """What a program finds in a result's JSON, without the wording, which is free to change."""
    return {
        **dict.fromkeys(result, "present"),
        "format_version": result["format_version"],
        "settings": result["settings"],
        "provenance": {**result["provenance"], "version": "present"},
        "sections": {
            section["name"]: {
                **dict.fromkeys(section, "present"),
                "tables": dict.fromkeys(section["tables"], "present"),
            }
            for section in result["sections"]
        },
        "tables": {
            name: {**dict.fromkeys(table, "present"), "columns": dict.fromkeys(table["columns"], "present")}
            for name, table in result["tables"].items()
        },
    }


def rows(table):
    kept = [row for row in table["rows"] if row[0] not in (ON_UNSEEN_VERBS, *OF_MORE_ARGUMENTS)]
    named = [dict(zip(table["columns"], row, strict=True)) for row in kept]
    return [{column: value for column, value in row.items() if column not in REMEASURED} for row in named]


@pytest.mark.parametrize("release", RELEASES)
def test_the_reports_json_keeps_its_layout_and_its_figures(release):
    released, today = recorded(release, "report"), json.loads(contents.report().to_json())
    assert list(changes(layout(released), layout(today))) == []
    for name in released["tables"].keys() - {*DRAWN, *REJUDGED}:
        offered = rows(today["tables"][name])
        lost = [row for row in rows(released["tables"][name]) if all(any(changes(row, each)) for each in offered)]
        assert lost == [], name


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_the_linking_studys_json_keeps_its_layout(release):
    assert list(changes(layout(recorded(release, "link")), layout(json.loads(contents.link().to_json())))) == []


def test_a_changed_lost_or_doubled_value_is_noticed_and_a_new_column_is_not():
    released = {"genre": ["fable", None], "salience": [0.5, 2]}
    assert list(changes(released, {"genre": ["fable", None], "salience": [0.5, 2.0], "pos": ["verb", "noun"]})) == []
    assert list(changes(released, {"genre": ["fable", "reviews"], "salience": [0.5, 2, 2]})) == [
        "/genre/1 was None and is 'reviews'",
        "/salience was [0.5, 2] and is [0.5, 2, 2]",
    ]
    assert list(changes(released, {"genre": ["fable", None]})) == ["/salience is gone"]


def texts(name, file):
    """The text in a file, and in the members and cells of one that is packed."""
    if name.endswith((".rolealign", ".xlsx")):
        with zipfile.ZipFile(file) as archive:
            for member in archive.namelist():
                if member.endswith((".rels", "[Content_Types].xml")):  # these name the members of a workbook
                    continue
                yield from texts(member, archive.open(member))
    elif name.endswith(".parquet"):
        table = pyarrow.parquet.read_table(file)
        yield repr([table.schema.metadata, table.to_pydict()])
    else:
        yield file.read().decode()


def test_no_stored_file_names_a_folder_of_the_machine_that_wrote_it():
    absolute = re.compile(r"""["'\s](?:/[\w.-]+/|[A-Z]:\\)[^"'\s]*""")
    found = {}
    for path in STORED.rglob("*.*"):
        if path.is_file():
            with path.open("rb") as file:
                found[path.relative_to(STORED)] = absolute.findall(" ".join(texts(path.name, file)))
    assert len(found) > len(FILES)
    assert {name: paths for name, paths in found.items() if paths} == {}


EXPORTS = [path for ending in ("csv", "xlsx") for path in sorted(STORED.glob(f"*/corpus.{ending}"))]


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: f"{path.parent.name}{path.suffix}")
def test_an_exported_table_reads_as_the_release_read_its_parquet_file(path):
    released = recorded(path.parent.name, "contents")[f"{path.parent.name}/corpus.parquet"]["to_frame"]
    today = contents.of_file(path)["to_frame"]
    assert list(today) == list(contents.of_file(path.with_suffix(".parquet"))["to_frame"])
    assert list(changes({name: released[name] for name in released.keys() - {"file", "line"}}, today)) == []


@pytest.mark.parametrize("release", RELEASES)
def test_an_exported_conllu_file_has_the_roles_of_the_saved_corpus(release):
    columns = ["document", "sentence", "roleset", "propbank", "head_word"]
    saved = Corpus.open(STORED / release / "corpus.rolealign").to_frame(columns).dropna(subset=columns[-2:])
    read = Corpus.read(STORED / release / "corpus.conllu", strict=True).to_frame(columns)
    assert len(read) > 10
    assert sorted(map(repr, cells(read, *columns))) == sorted(map(repr, cells(saved, *columns)))
