"""A language is one file in the folder of languages."""

import shutil

import pandas as pd
import pytest
from helpers import cells, written

from rolealign import Corpus, RoleAlignError, stats
from rolealign.graph import languages

#: An invented language.
VELIC = """
name = "Velic"
codes = ["qvl", "velic"]
rigid_word_order = true

[words]
animate_pronouns = ["mo", "it"]
inanimate_pronouns = ["zé"]
prepositions = ["ku"]
passive_auxiliaries = ["bu"]
perfect_auxiliaries = ["was"]

[tags]
verb_before_subject = ["VBZ"]

[relations]
subject = ["doer"]

[[functions.indirect_object]]
relations = ["obj"]
features = ["Case=Dat"]

[[heads]]
of = ["NP"]
first = ["NN*"]
"""


@pytest.fixture
def declare(tmp_path, monkeypatch):
    """Gives a function that puts one more file into a copy of the folder, which is then used in its place."""

    def declared(text):
        folder = shutil.copytree(languages.FOLDER, tmp_path / "languages")
        (folder / "velic.toml").write_text(text, encoding="utf-8")
        monkeypatch.setattr(languages, "FOLDER", folder)

    return declared


def test_each_language_is_counted_by_its_own_pronouns(declare):
    rows = [("qvl", "ARG0", "Mo"), ("Velic-north", "ARG0", "it"), ("qvl", "ARG1", "ku zé"), ("qvl", "ARG1", "she")]
    rows += [("en", "ARG2", "it"), ("en", "ARG2", "mo"), ("sv", "ARG2", "it")]
    frame = pd.DataFrame(rows, columns=["language", "propbank", "text"]).assign(lemma="see")
    corpus = Corpus.from_frame(frame.rename_axis("sentence").reset_index())
    assert stats.animacy(corpus).population.used == 1

    declare(VELIC)
    result = stats.animacy(Corpus.from_frame(frame.rename_axis("sentence").reset_index()))
    assert result.tables["propbank"].T.to_dict("list") == {"ARG0": [2, 0], "ARG1": [0, 1], "ARG2": [0, 1]}
    assert result.population.left_out == {"with no known animacy": 3}


#: *Was* and a participle; then a verb before two noun phrases, of which the first has two nouns.
TREES = """\
{0} 0 0 mo PRP (TOP(S(NP*) - - (ARG1*)
{0} 0 1 was VBD (VP* - - *
{0} 0 2 {0} VBN (VP*)))) see see.01 (V*)

{0} 1 0 {0} VBZ (TOP(S(VP* see see.01 (V*)
{0} 1 1 tor NN (NP* - - (ARG0*
{0} 1 2 vel NN *) - - *)
{0} 1 3 zé PRP (NP*)))) - - (ARG1*)
"""


def test_voice_word_order_and_heads_follow_the_language_of_each_sentence(declare, tmp_path):
    declare(VELIC)
    codes = ["en", "qvl", "sv"]
    paths = written(tmp_path, **{f"{code}_txt": TREES.format(code * 9) for code in codes})
    corpus = Corpus.read(paths[0], language="en")
    for path, code in zip(paths[1:], codes[1:], strict=True):
        corpus = corpus.join(path, language=code)
    analyses = {code: cells(corpus.select(language=code), "voice", "head", "function") for code in codes}
    assert analyses == {
        "en": [("passive", "mo", "subject"), ("active", "vel", "indirect_object"), ("active", "zé", "object")],
        "qvl": [("active", "mo", "subject"), ("active", "tor", "subject"), ("active", "zé", "object")],
        "sv": [(None, "mo", None), (None, "vel", None), (None, "zé", None)],
    }


def test_one_file_may_have_languages_with_different_relations(declare, tmp_path):
    declare(VELIC)
    lines = (
        "1 mo mo PRON _ _ 2 doer _ SrlArg=2:ARG0\n"
        "2 dar dar VERB _ _ 0 root _ SrlPred=dar.01\n"
        "3 zé zé PRON _ Case=Dat 2 obj _ SrlArg=2:ARG2\n"
    ).replace(" ", "\t")
    text = "".join(f"# language = {code}\n{lines}\n" for code in ("qvl", "sv"))
    corpus = Corpus.read(*written(tmp_path, a_conllu=text))
    assert cells(corpus, "language", "function") == [
        ("qvl", "subject"),
        ("qvl", "indirect_object"),
        ("sv", "other"),
        ("sv", "object"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[words]\nanimate_pronoun = []", "unknown key 'animate_pronoun'; did you mean 'animate_pronouns'"),
        ("codes = 'qvl'", "codes must be written as in template.toml, not as 'qvl'"),
        ("[[heads]]\nof = [1]", "of must be written as in template.toml, not as 1"),
        ("name = 'Velic'\ncodes = [qvl]", "line 2"),
    ],
)
def test_a_mistake_is_reported_with_its_file(declare, text, message):
    declare(text)
    with pytest.raises(RoleAlignError, match=rf"velic\.toml: .*{message}"):
        languages.of("en")
