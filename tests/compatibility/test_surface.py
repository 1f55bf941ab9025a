"""Whatever a release offered keeps working. Anything optional may be added."""

import inspect
from functools import partial

import pytest
from compatibility.releases import FROZEN_SAMPLE, RELEASES, recorded
from compatibility.surface import PARTS, Surface, losses, new_demands, signature
from marks import slow_except

from rolealign import Corpus, linking, stats

ANALYSES = (
    "inventories",
    "joint_tables",
    "role_sets",
    "grammatical_functions",
    "animacy",
    "hierarchy",
    "intervals",
    "compare",
)

#: What CHANGELOG.md says has been taken away. A file that is not UTF-8 is an error now, and no finding.
WITHDRAWN = {"finding_codes": ["not-utf8 is gone"]}

pytestmark = pytest.mark.filterwarnings("ignore::rolealign.RoleAlignWarning")


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    return Surface(tmp_path_factory.mktemp("surface"))


def test_the_first_release_has_its_record():
    assert "0.1.0" in RELEASES


@pytest.mark.parametrize("part", slow_except(PARTS, "names", "commands", "flags"))
def test_nothing_released_is_lost(today, part):
    offered = getattr(today, part)()
    for release in RELEASES:
        released = recorded(release, "surface")[part]
        assert list(losses(released, offered, release)) == [f"{release}/{loss}" for loss in WITHDRAWN.get(part, ())]
        if part in ("signatures", "commands", "flags"):
            assert list(new_demands(released, offered)) == []


def test_a_parameter_may_gain_a_default_but_not_lose_or_change_one():
    needed = "positional or keyword 1"
    assert not list(losses(needed, f"{needed} = None"))
    assert list(losses(f"{needed} = None", needed))
    assert list(losses(f"{needed} = 1", f"{needed} = 10"))
    assert list(losses(needed, "positional or keyword 10 = None"))


def test_an_option_may_become_repeatable_but_not_cease_to_be():
    assert not list(losses("value = None", "repeatable = None"))
    assert list(losses("repeatable = None", "value = None"))
    assert not list(losses("one", "many"))
    assert list(losses("many", "one"))


@pytest.mark.parametrize("analysis", slow_except(ANALYSES, "inventories"))
def test_an_analysis_takes_the_options_that_its_signature_does_not_name(analysis):
    frame = Corpus.open(FROZEN_SAMPLE).to_frame()
    frame["document"] = frame["document"].str.replace("sample_", "wsj_") + "00"
    corpus = Corpus.from_frame(frame)
    options = {
        "sections": range(1, 9),
        "exclude_sections": 2,
        "split": ["train", "dev"],
        "core_only": False,
        "annotated_only": True,
        "complete_only": True,
        "groups": {"Doer": ["Agent", "Experiencer"]},
        "animate": ["she", "he"],
        "inanimate": ["it"],
    }
    run = getattr(stats, analysis)
    if analysis in ("compare", "intervals"):
        run = partial(run, resamples=20)
    used = run(corpus, "propbank", "verbnet", **options).population.used
    assert 0 < used < run(corpus, "propbank", "verbnet").population.used


@pytest.mark.slow
def test_evaluate_takes_the_settings_of_an_experiment():
    settings = {name: each.default for name, each in inspect.signature(linking.Experiment).parameters.items()}
    evaluation = linking.evaluate(**{**settings, "corpus": Corpus.open(FROZEN_SAMPLE), "folds": 2})
    assert evaluation.predictions["fold"].nunique() == 2


def test_a_corpus_has_a_length_and_an_argument_has_columns(sample):
    assert len(sample) == len(sample.arguments) == len(sample.to_frame())
    assert sample.arguments[0]["propbank"] == sample.to_frame().at[0, "propbank"]


@pytest.mark.parametrize(
    ("later", "allowed"),
    [
        (lambda path, format=None, *, strict=False: None, True),
        (lambda path, format=None, layer=None, *, strict=False, language=None, **more: None, True),
        (lambda path, layer=None, format=None, *, strict=False: None, False),
        (lambda file, format=None, *, strict=False: None, False),
        (lambda path, *, format=None, strict=False: None, False),
        (lambda path, format=None, *, strict=True: None, False),
        (lambda path, format=None: None, False),
        (lambda path, format=None, *, layer, strict=False: None, False),
    ],
    ids=["same", "optional added", "moved", "renamed", "keyword-only", "other default", "removed", "required added"],
)
def test_only_optional_additions_to_a_signature_pass(later, allowed):
    released = {"read": signature(lambda path, format=None, *, strict=False: None)}
    offered = {"read": signature(later)}
    assert (not [*losses(released, offered), *new_demands(released, offered)]) == allowed
