import json
from pathlib import Path

import pandas as pd
import pytest
from linking.simulated import PROPERTIES, corpus_of

from rolealign import Corpus, RoleAlignError
from rolealign.linking import Sprolim

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "stored" / "sprolim-v1.json"


def test_round_trip(fitted, small, tmp_path):
    fitted.save(tmp_path / "model.json")
    opened = Sprolim.open(tmp_path / "model.json")
    assert opened.get_params() == fitted.get_params()
    assert (opened.aic_, opened.bic_, opened.provenance_) == (fitted.aic_, fitted.bic_, fitted.provenance_)
    pd.testing.assert_frame_equal(opened.mixtures_, fitted.mixtures_, check_exact=True)
    pd.testing.assert_frame_equal(opened.transform(small), fitted.transform(small))


def test_a_saved_model_names_no_folder(small_frame, tmp_path):
    (folder := tmp_path / "private-project").mkdir()
    small_frame.head(8).to_csv(folder / "rated.csv", index=False)
    Sprolim(1, n_init=1).fit(Corpus.read(folder / "rated.csv")).save(folder / "model.json")
    text = (folder / "model.json").read_text()
    assert "rated.csv" in text
    assert "private-project" not in text
    assert tmp_path.name not in text


def test_version_1_still_opens():
    model = Sprolim.open(VERSION_1)
    assert model.mixtures_.shape == (24, 3)
    agent, patient = (5, 3, 1, 1, 5, 5, 1, 5), (0, 1, 5, 5, 0, 1, 5, 1)
    rows = [{f"spr_{name}": x for name, x in zip(PROPERTIES, row, strict=True)} for row in (agent, patient)]
    assert model.predict(corpus_of(rows)).tolist() == ["N0", "N2"]


def test_a_newer_version_is_refused_by_name(tmp_path):
    path = tmp_path / "model.json"
    path.write_text(json.dumps({**json.loads(VERSION_1.read_text()), "format_version": 2}))
    with pytest.raises(RoleAlignError, match=r"format version 2.*upgrade rolealign"):
        Sprolim.open(path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: whole[: len(whole) // 2],
        lambda whole: b"",
        lambda whole: b"\x80\x04\xff",
        lambda whole: b"[1]",
        lambda whole: whole.replace(b'"cutpoints": [0.0', b'"cutpoints": [0.5'),
        lambda whole: whole.replace(b'"model"', b'"other"'),
        lambda whole: whole.replace(b'"format_version": 1', b'"format_version": "1"'),
    ],
)
def test_a_damaged_file_is_an_error_that_names_it(tmp_path, damage):
    path = tmp_path / "model.json"
    path.write_bytes(damage(VERSION_1.read_bytes()))
    with pytest.raises(RoleAlignError, match=r"model\.json: is (damaged|no saved)"):
        Sprolim.open(path)


def test_a_missing_file(tmp_path):
    with pytest.raises(RoleAlignError, match="cannot be read"):
        Sprolim.open(tmp_path / "absent.json")
