"""The examples in the docstrings of the corpus and its parts run."""

import doctest
from pathlib import Path

import pandas as pd
import pytest

from rolealign import Corpus, corpus
from rolealign.audit import checks
from rolealign.convert import rating_accuracy, scores
from rolealign.graph import schemes, views
from rolealign.lexicon import attestation, entries, profiles, restrictions, rolesets, verb_classes

MODULES = (corpus, schemes, views, checks, attestation, entries, profiles, restrictions, rolesets, verb_classes)
CONVERSION = (scores, rating_accuracy)
EXAMPLES = [
    test for module in (*MODULES, *CONVERSION) for test in doctest.DocTestFinder().find(module) if test.examples
]


@pytest.mark.slow
@pytest.mark.parametrize("test", EXAMPLES, ids=lambda test: test.name)
def test_the_example_runs(test, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test.globs = {"Corpus": Corpus, "Path": Path, "pd": pd}
    assert not doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test).failed


def test_every_method_of_a_corpus_has_an_example():
    methods = {name for name in vars(Corpus) if not name.startswith("_") and callable(getattr(Corpus, name))}
    assert methods - {test.name.rpartition(".")[2] for test in EXAMPLES} == set()
