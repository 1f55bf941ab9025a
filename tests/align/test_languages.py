"""A language is one file in the folder of languages."""

import shutil

import pandas as pd
import pytest

from rolealign import Corpus, RoleAlignError, stats
from rolealign.align import languages

#: An invented language.
VELIC = """
name = "Velic"
codes = ["qvl", "velic"]

[words]
animate_pronouns = ["mo", "it"]
inanimate_pronouns = ["zé"]
prepositions = ["ku"]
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
    assert stats.animacy(corpus).population.left_out["not in English"] == 5

    declare(VELIC)
    result = stats.animacy(corpus)
    assert result.tables["propbank"].T.to_dict("list") == {"ARG0": [2, 0], "ARG1": [0, 1], "ARG2": [0, 1]}
    assert result.population.left_out["not in English or Velic"] == 1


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
