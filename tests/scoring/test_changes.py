"""The differences between two annotations, and between two releases of a lexicon."""

import pytest
from annotating import read
from helpers import cells, written

from rolealign import Corpus, RoleAlignError, RoleAlignWarning


def test_each_kind_of_difference_with_both_files_and_lines(tmp_path):
    old = ["[A0 We] *lend.01 lent* [A1 a pan] [A2 to Zoë] [AM-TMP today] here", "Ann baked", "[A0 Cy] *sing.01 sang*"]
    new = ["[A0 We] *lend.02 lent* a [A1 pan] [A3 to Zoë] today [AM-LOC here]", "[A0 Ann] *bake.01 baked*", "Cy sang"]
    found = read(tmp_path, "old.txt", old).diff(read(tmp_path, "new.txt", new))
    assert cells(found, "kind", "what", "before", "after", "before_line", "after_line") == [
        ("sense", "proposition", "lend.01", "lend.02", 2, 2),
        ("relabelled", "argument", "ARG2", "ARG3", 5, 5),
        ("moved", "argument", "ARG1", "ARG1", 3, 4),
        ("removed", "argument", "ARGM-TMP", None, 7, 2),
        ("added", "argument", None, "ARGM-LOC", 2, 8),
        ("added", "proposition", None, "bake.01", None, 11),
        ("removed", "proposition", "sing.01", None, 14, None),
    ]
    assert cells(found, "before_file", "after_file", "before_words", "after_words")[2] == (
        "old.txt",
        "new.txt",
        "2-3",
        "3",
    )


@pytest.mark.slow
def test_two_treebanks_and_a_document_that_one_lacks(tmp_path):
    old = "".join(f"wsj/91/wsj_910{n}.mrg 0 1 gold mean.01 vp--a 0:1-ARG0 1:0-rel 2:1-ARG1\n" for n in (1, 2))
    new = "nw/wsj/91/wsj_9101.parse 0 3 gold mean-v mean.01 ----- 0:1-ARG1 3:0-rel 4:1-ARG2\n"
    first, second = map(Corpus.read, written(tmp_path, old_prop=old, new_prop=new))
    changes = first.changes(second)
    assert cells(changes.rows, "kind", "what", "document")[2:] == [("removed", "document", "wsj_9102")]
    assert cells(changes.relabelled, "roleset", "before", "after", "share") == [
        ("mean.01", "ARG0", "ARG1", 1),
        ("mean.01", "ARG1", "ARG2", 1),
    ]
    assert "Whether their ends moved cannot be told" in changes.notices[0]


def frames(**rolesets):
    """`hand_01=("give", "giver", "gift")` is hand.01 with its name and roles."""
    body = ""
    for key, (name, *roles) in rolesets.items():
        lemma, _, number = key.rpartition("_")
        own = "".join(f'<role n="{n}" descr="{text}"/>' for n, text in enumerate(roles))
        body += f'<predicate lemma="{lemma}"><roleset id="{lemma}.{number}" name="{name}"><aliases/>'
        body += f"<roles>{own}</roles></roleset></predicate>\n"
    return f"<frameset>\n{body}</frameset>"


def lexicons(folder, old, new, ending="xml"):
    return [Corpus.read(path).lexicon for path in written(folder, **{f"old_{ending}": old, f"new_{ending}": new})]


def test_two_releases_of_the_frames(tmp_path):
    old = frames(
        flee_01=("run away", "runner"),
        file_01=("submit papers", "clerk"),
        seek_01=("look", "seeker", "thing sought"),
        doze_01=("sleep", "sleeper"),
    )
    new = frames(
        flee_05=("run away", "runner"),
        file_01=("submit papers", "clerk"),
        file_02=("submit legal papers", "clerk"),
        seek_01=("look for", "seeker", "area", "thing sought"),
        knit_01=("make of wool", "knitter"),
    )
    first, second = lexicons(tmp_path, old, new)
    found = first.diff(second)
    assert cells(found, "kind", "what", "id", "before", "after") == [
        ("removed", "roleset", "doze.01", "sleep", None),
        ("added", "roleset", "file.02", None, "submit legal papers"),
        ("removed", "roleset", "flee.01", "run away", None),
        ("added", "roleset", "flee.05", None, "run away"),
        ("added", "roleset", "knit.01", None, "make of wool"),
        ("changed", "roleset", "seek.01", "look", "look for"),
        ("split", "roleset", "file.01", "file.01", "file.01, file.02"),
        ("renamed", "roleset", "flee.01", "flee.01", "flee.05"),
        ("changed", "role", "seek.01 ARG1", "thing sought", "area"),
        ("added", "role", "seek.01 ARG2", None, "thing sought"),
        ("renamed", "role", "seek.01 ARG1", "ARG1", "ARG2"),
    ]
    assert cells(found, "before_file", "before_line", "after_file", "after_line")[5] == ("old.xml", 4, "new.xml", 5)


def verbnet(folder, classes):
    folder.mkdir()
    for name, (members, roles) in classes.items():
        listed = "".join(f'<MEMBER name="{member}"/>' for member in members.split())
        own = "".join(f'<THEMROLE type="{role}"/>' for role in roles.split())
        text = f'<VNCLASS ID="{name}"><MEMBERS>{listed}</MEMBERS><THEMROLES>{own}</THEMROLES></VNCLASS>'
        (folder / f"{name}.xml").write_text(text)
    return Corpus.read(folder).lexicon


def test_two_releases_of_verbnet(tmp_path):
    old = {"mix-22.1": ("mix stir", "Patient2"), "force-59": ("force push", ""), "own-100": ("own a b c", "")}
    new = {
        "mix-22.1": ("mix blend", "Co-Patient"),
        "force-59.1": ("force push", ""),
        "own-100": ("own", ""),
        "keep-100.2": ("a b c", ""),
    }
    rows = cells(verbnet(tmp_path / "old", old).diff(verbnet(tmp_path / "new", new)), "kind", "what", "id", "after")
    assert set(rows) >= {
        ("renamed", "class", "59", "59.1"),
        ("split", "class", "100", "100, 100.2"),
        ("changed", "member", "push", "59.1"),
        ("removed", "member", "stir", None),
        ("added", "member", "blend", "22.1"),
        ("renamed", "class role", "22.1 Patient2", "Co-Patient"),
    }
    assert [row for row in rows if row[2] in ("mix", "own", "22.1")] == []


def test_two_releases_of_a_map_in_two_formats(tmp_path):
    roles = '<role pb-arg="0" vn-theta="Agent"/><role pb-arg="1" vn-theta="Theme"/>'
    old = f'<pbvn-typemap><predicate lemma="lend"><argmap pb-roleset="lend.01" vn-class="13.1">{roles}</argmap>'
    new = '{"lend.01": {"13.1": {"ARG0": "agent", "ARG1": "asset"}, "13.2": {}}}'
    paths = written(tmp_path, old_xml=f"{old}</predicate></pbvn-typemap>", new_json=new, frames_xml=frames(a_01=["a"]))
    first, second, other = (Corpus.read(*own).lexicon for own in (paths[:1], paths[1:], paths[2:]))
    with pytest.warns(RoleAlignWarning, match="Only the second of the two has PropBank frames"):
        assert cells(first.diff(second), "kind", "what", "id", "before", "after") == [
            ("changed", "class link", "lend.01", "13.1", "13.1 | 13.2"),
            ("changed", "role link", "lend.01 ARG1 13.1", "Theme", "Asset"),
        ]
    with pytest.raises(RoleAlignError, match="no resource of the same kind"):
        first.diff(other)
    with pytest.raises(RoleAlignError, match=r"a\.lexicon\.diff"):
        Corpus.read(paths[0]).diff(Corpus.read(paths[1]))
