"""Trees without words, traces or function tags: reading them quickly, and what they still say of the syntax."""

import random
import re
import zipfile

import pytest
from helpers import cells, quietly, written

from rolealign import Corpus, datasets
from rolealign.datasets import loading
from rolealign.datasets.resources import RECIPES
from rolealign.formats import cell_grid

#: A tree; `A=1` marks the phrase with the label A of the first predicate, whose word is written `verb@roleset`.
CLAUSES = {
    "a temporal noun phrase": (
        "(S (NP:ARG0 (NNP Ola)) (VP (VBD mended@mend.01) (NP:ARG1 (DT the) (NN net)) (NP:ARGM-TMP (NN today))))",
        "active subject object other",
    ),
    "two objects": (
        "(S (NP:ARG0 (PRP We)) (VP (VBD sent@send.01) (NP:ARG2 (PRP her)) (NP:ARG1 (NNS plums))))",
        "active subject indirect_object object",
    ),
    "a passive": (
        "(S (NP:ARG1 (NNS Plums)) (VP (VBD were) (VP (VBN sent@send.01) (PP:ARG0 (IN by) (NP (PRP us))))))",
        "passive subject oblique",
    ),
    "a perfect": (
        "(S (NP:ARG0 (PRP We)) (VP (VBP have) (VP (VBN sent@send.01) (NP:ARG1 (NNS plums)))))",
        "active subject object",
    ),
    "a reduced relative": ("(NP (NP:ARG1 (NNS plums)) (VP (VBN sent@send.01)))", "passive subject"),
    "an object relative": (
        "(NP (NP:ARG1 (NNS plums)) (SBAR (WHNP:R-ARG1 (WDT that)) (S (NP:ARG0 (PRP we)) (VP (VBD sent@send.01)))))",
        "active object subject",
    ),
    "a stranded preposition": (
        "(NP (NP:ARG2 (NNS aunts)) (SBAR (S (NP:ARG0 (PRP we)) (VP (VBD wrote@write.01) (PP (IN to))))))",
        "active oblique subject",
    ),
    "control": (
        "(S (NP:ARG0 (PRP We)) (VP (VBD hoped) (S (VP (TO to) (VP (VB send@send.01) (NP:ARG1 (NNS plums)))))))",
        "active subject object",
    ),
    "an infinitival relative": (
        "(NP (NP:ARG1 (NNS plums)) (SBAR (S (VP (TO to) (VP (VB send@send.01))))))",
        "active object",
    ),
    "an inversion": (
        "(SINV (S:ARG1 (NP (PRP It)) (VP (VBZ rains))) (VP (VBD said@say.01)) (NP:ARG0 (NNP Ola)))",
        "active other subject",
    ),
    "a question": ("(SQ (VBZ Is@be.01) (NP:ARG1 (NNP Ola)) (ADJP:ARG2 (JJ well)))", "active subject other"),
    "a copula": ("(S (NP:ARG1 (NNP Ola)) (VP (VBZ is@be.01) (NP:ARG2 (DT a) (NN cook))))", "active subject other"),
    "a clause as subject": (
        "(S (S:ARG0 (VP (VBG Rowing))) (VP (VBZ tires@tire.01) (NP:ARG1 (PRP me))))",
        "active subject object",
    ),
    "an adjective": (
        "(S (NP:ARG0 (NNP Ola)) (VP (VBZ is) (ADJP (JJ fond@fond.01) (PP:ARG1 (IN of) (NP (NNS plums))))))",
        "- subject oblique",
    ),
    "Chinese": ("(IP (NP:ARG0 (NN 狗)) (VP (VV 追@追.01) (NP:ARG1 (NN 球))))", "- subject object"),
    "Arabic": ("(S (VP (PV akala@akal.01) (NP:ARG0 (NOUN walad)) (NP:ARG1 (NOUN tin))))", "- subject object"),
    "Arabic with one noun": ("(S (VP (PV akala@akal.01) (NP:ARG1 (NOUN tin))))", "- -"),
}


def columns(marked, number=0, document="bn/abc/00/abc_01", *, words=False):
    """The release's columns for a marked tree. *Be* and *have* are predicates without arguments, as in OntoNotes."""
    rows, opened, parse, role = [], [], "(TOP", ""
    for label, form, closes in re.findall(r"\((\S+) (?:([^\s()]+)(\)+))?", marked):
        category, _, name = label.partition(":")
        if not form:
            opened.append(name)
            parse, role = f"{parse}({category}", role + (name and f"({name}")
            continue
        form, _, roleset = form.partition("@")
        ended = [opened.pop() for _ in closes[1:]]
        role += "(V*)" if roleset else "*" + ")" * sum(map(bool, ended))
        roleset = roleset or {"were": "be.03", "have": "have.01"}.get(form, "-")
        shown = [form if words else "[WORD]", category, f"{parse}*{')' * (len(ended) + (not opened))}"]
        rows.append([document, str(number), str(len(rows)), *shown, roleset.partition(".")[0], roleset, role])
        parse = role = ""
    predicates = [row for row in rows if row[7] != "-"]
    lines = (
        [*row[:8], *(row[8] if "(V" in own[8] else "(V*)" if own is row else "*" for own in predicates)] for row in rows
    )
    return "".join(" ".join(line) + "\n" for line in lines) + "\n"


@pytest.mark.parametrize("words", [False, True])
def test_function_and_voice_come_from_the_bare_tree(tmp_path, words):
    text = "".join(columns(tree, number, words=words) for number, (tree, _) in enumerate(CLAUSES.values()))
    corpus = Corpus.read(*written(tmp_path, a_txt=text))
    found = {
        name: " ".join(each or "-" for each in [own.voice, *(argument.function for argument in own.arguments)])
        for name, sentence in zip(CLAUSES, corpus.sentences, strict=True)
        for own in sentence.propositions
        if own.arguments
    }
    assert found == {name: expected for name, (_, expected) in CLAUSES.items()}
    assert set(cells(corpus, "function_source")) == {"tree" if words else "skeleton", None}
    assert cells(corpus.select(sentence=2), "head", "marker")[1] == (("us", "by") if words else (None, None))


def test_a_core_label_does_not_decide_a_function(tmp_path):
    text = "".join(columns(tree, number) for number, (tree, _) in enumerate(CLAUSES.values()))
    swapped = re.sub(r"ARG([012])", lambda found: f"ARG{(int(found[1]) + 1) % 3}", text)
    first, second = (Corpus.read(path) for path in written(tmp_path, a_txt=text, b_txt=swapped))
    assert cells(first, "propbank") != cells(second, "propbank")
    assert cells(first, "function", "voice") == cells(second, "function", "voice")


def damaged(text, rng):
    lines = text.split("\n")
    row = rng.choice([number for number, line in enumerate(lines) if line][1:])
    own = lines[row].split()
    own[rng.randrange(1, len(own))] = rng.choice(
        ["*", "(ARG1*", "*)", "-", "(C-ARG0*)", "(R-A1*)", "(C-V*)", "(V*)", "(Agent*)", "7", "", "((", "x.XX"]
    )
    return "\n".join([*lines[:row], " ".join(own), *lines[row + 1 :]])


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))])
def test_the_quick_reader_gives_what_the_careful_one_gives(tmp_path, monkeypatch, seed):
    rng, trees = random.Random(seed), [tree for tree, _ in CLAUSES.values()]
    for number in range(40):
        text = "".join(columns(tree, n, f"bn/abc/00/abc_{number:02}") for n, tree in enumerate(rng.sample(trees, 3)))
        text = damaged(text, rng) if number >= 10 else text.replace("\n", "\r\n" if number % 2 else "\n")
        (tmp_path / f"abc_{number:02}.gold_skel").write_bytes(text.encode())
    parted = ["(ARG0*)", "(C-ARG0*)", "(R-ARG0*)", "(V*", "*)"]
    lines = (
        f"x 0 {n} [WORD] X {'(S*' if n == 0 else '*)' if n == 4 else '*'} {'go go_on.01' if n == 3 else '- -'}"
        for n in range(5)
    )
    (tmp_path / "x.gold_skel").write_text("".join(f"{line} {cell}\n" for line, cell in zip(lines, parted, strict=True)))
    monkeypatch.setattr(cell_grid, "_CHUNK", 5000)
    taken, read = [], cell_grid.read
    monkeypatch.setattr(cell_grid, "read", lambda files, *rest: taken.append(left := read(files, *rest)) or left)
    quick = quietly(Corpus.read, tmp_path)
    monkeypatch.setattr(cell_grid, "read", lambda files, *rest: files)
    careful = quietly(Corpus.read, tmp_path)
    assert 0 < len(taken[0]) < 30
    for table in (
        lambda c: c._graph.propositions.drop(columns="sentence_id"),
        lambda c: c.to_frame().drop(columns="proposition"),
        lambda c: c._graph.sentences,
        lambda c: c.findings,
    ):
        assert sorted(map(repr, cells(own := table(quick), *own))) == sorted(map(repr, cells(table(careful), *own)))


RELATIVE = (
    "(TOP (S (NP-SBJ (NP (NNS Gulls)) (, ,) (ADJP (JJ hungry)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (-NONE- *T*-1))"
    " (VP (VBP dive))))) (VP (VBP wait) (S-PRP (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP (VB eat)))))))\n"
)


def test_links_tell_what_a_pronoun_or_an_empty_subject_stands_for(tmp_path):
    lines = (
        "x.parse 0 5 gold dive dive.01 ----- 3:1*4:1-ARG0 5:0-rel 2:1*3:1-LINK-SLC\n"
        "x.parse 0 9 gold eat eat.01 ----- 7:1-ARG0 9:0-rel 0:1*7:1-LINK-PRO\n"
    )
    linked, bare = (
        written(tmp_path, x_parse=RELATIVE, **{f"{n}_prop": t})
        for n, t in (("a", lines), ("b", re.sub(r" \S+-LINK-\w+", "", lines)))
    )
    assert cells(Corpus.read(*linked), "text", "function") == [("hungry", "subject"), ("Gulls", "subject")]
    assert cells(Corpus.read(*bare), "text") == ["Gulls", None]


@pytest.mark.parametrize(
    ("tree", "line"),
    [
        (
            "( (IP (NP-SBJ (NN 狗)) (VP (VRD (VV 追) (VV 到)) (NP-OBJ (NN 球)))))",
            "1 gold x x.01 ----- 0:1-ARG0 1:0-rel 3:1-ARG1",
        ),
        (
            "( (S (VP (PV akala) (NP-SBJ (NOUN walad)) (NP-OBJ (NOUN tin)))))",
            "0 gold x x.01 ----- 0:0-rel 1:1-ARG0 2:1-ARG1",
        ),
    ],
)
def test_pointers_into_chinese_and_arabic_clauses(tmp_path, tree, line):
    corpus = Corpus.read(*written(tmp_path, x_parse=tree, x_prop=f"x.parse 0 {line}"))
    assert cells(corpus, "function", "pos") == [("subject", "verb"), ("object", "verb")]


MEND, SEND = (CLAUSES[name][0] for name in ("a temporal noun phrase", "a passive"))
MEND_LINE = "{}.parse 0 1 gold mend mend.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG1 4:1-ARGM-TMP\n"
SEND_LINES = (
    "{0}.parse 0 1 gold be be.03 ----- 1:0-rel\n{0}.parse 0 2 v1 send send.01 ----- 0:1*3:1-ARG1 2:0-rel 4:1-ARG0\n"
)
DOCUMENTS = {
    "nw/wsj/91/wsj_9101": (MEND, MEND_LINE, "train"),
    "bn/dev_09_c2e/00/dev_09_c2e_0001": (SEND, SEND_LINES, "test"),
    "wb/p2.5_a2e/00/p2.5_a2e_0001": (MEND, MEND_LINE, "dev"),
    "bc/p2.5_a2e/00/p2.5_a2e_0001": (SEND, SEND_LINES, "train"),
}


@pytest.fixture
def release(tmp_path):
    with zipfile.ZipFile(tmp_path / "ontonotes.zip", "w") as archive:
        for path, (tree, lines, _) in DOCUMENTS.items():
            archive.writestr(f"top/data/ontonotes/{path}.gold_skel", columns(tree, 0, f"ontonotes/{path}"))
            archive.writestr(f"top/data/ontonotes/{path}.prop", lines.format(path))
        for split in ("train", "dev", "test"):
            listed = [f"ontonotes/{path}" for path, own in DOCUMENTS.items() if own[2] == split]
            archive.writestr(f"top/docs/ontonotes-{split}-list.txt", "\n".join([*listed, f"ontonotes/tc/x/00/{split}"]))
        archive.writestr("top/data/google/ewt/reviews/00/1.xml.prop", MEND_LINE.format("reviews/00/1.xml"))
    return tmp_path / "ontonotes.zip"


def loaded(name, release, *paths):
    members = {release: RECIPES[name].members_to_read["propbank-release"]}
    return Corpus(loading.graph_of(datasets.Dataset(name, paths, skeletons=release, members=members)))


def test_ontonotes_joins_pointers_skeletons_lists_and_semlink(release, tmp_path):
    semlink = (
        "nw/wsj/91/wsj_9101.parse 0 1 gold mend-v 26.9 NF mend.01 null ----- 0:1-ARG0=Agent 1:0-rel 9:1-ARG3=Goal\n"
        "wsj/91/wsj_9102.mrg 0 1 gold mend-v 26.9 NF mend.01 null ----- 0:1-ARG0=Agent 1:0-rel\n"
    )
    corpus = loaded("ontonotes", release, release, *written(tmp_path, tokens_okay=semlink))
    assert (len(corpus.sentences), len(corpus.propositions), len(corpus)) == (4, 6, 10)
    assert set(cells(corpus.select(propbank="ARG0"), "document", "genre", "split", "voice", "function", "verbnet")) == {
        ("wsj_9101", "nw", "train", "active", "subject", "Agent"),
        ("bn-dev_09_c2e_0001", "bn", "test", "passive", "oblique", None),
        ("wb-p2.5_a2e_0001", "wb", "dev", "active", "subject", None),
        ("bc-p2.5_a2e_0001", "bc", "train", "passive", "oblique", None),
    }
    assert set(cells(corpus, "layers")) == {"propbank+spans", "propbank+spans+semlink"}
    assert cells(corpus.findings, "code", "line") == [("argument-unmatched", 1), ("predicate-unmatched", 2)]


def test_the_users_own_trees_give_ontonotes_its_words(release, tmp_path):
    trees = {
        "wb": "(TOP (S (NP-SBJ (NNP Ola)) (VP (VBD mended) (NP (DT the) (NN net)) (NP-TMP (NN today)))))",
        "bc": "(TOP (S (NP-SBJ-1 (NNS Plums)) (VP (VBD were) (VP (VBN sent) (NP (-NONE- *-1))"
        " (PP (IN by) (NP (PRP us)))))))",
    }
    for genre, tree in trees.items():
        (folder := tmp_path / "annotations" / genre / "p2.5_a2e" / "00").mkdir(parents=True)
        (folder / "p2.5_a2e_0001.parse").write_text(tree)
    corpus = loaded("ontonotes", release, release, tmp_path / "annotations")
    assert (len(corpus.sentences), len(corpus.propositions), len(corpus), len(corpus.findings)) == (4, 6, 10, 0)
    assert set(cells(corpus.select(propbank="ARG0", genre=list(trees)), "text", "voice", "split", "layers")) == {
        ("Ola", "active", "dev", "propbank+spans"),
        ("by us", "passive", "train", "propbank+spans"),
    }


def test_wsj_borrows_functions_only_from_the_same_verb_and_only_where_it_has_none(release, tmp_path):
    lines = (
        "wsj/91/wsj_9101.mrg 0 2 gold mend.01 vp--a 0:1-ARG0 2:0-rel 3:1-ARG2\n"
        "wsj/91/wsj_9101.mrg 0 1 gold fix.01 vp--a 0:1-ARG0 1:0-rel\n"
    )
    stated = "document,sentence,predicate,propbank,function\nwsj_9101,0,2,ARG0,other\n"
    paths = written(tmp_path, one_prop=lines, mine_csv=stated)
    plain, corpus = Corpus.read(paths[0]), loaded("wsj", release, paths[0])
    assert cells(corpus, "lemma", "propbank", "function", "function_source") == [
        ("fix", "ARG0", None, None),
        ("mend", "ARG0", "subject", "skeleton"),
        ("mend", "ARG2", "object", "skeleton"),
    ]
    others = [name for name in plain.to_frame() if name not in ("function", "function_source")]
    assert cells(corpus, *others) == cells(plain, *others)
    assert cells(corpus.join(paths[1]), "function", "function_source")[1] == ("other", "table")
