"""Everything public in `linking` names its parameters, and has an example that runs."""

import doctest
import inspect
import re

import pytest

from rolealign import Corpus, linking


def public():
    for name in linking.__all__:
        if inspect.isfunction(thing := getattr(linking, name)) or inspect.isclass(thing):
            yield name, thing
            members = vars(thing).items() if inspect.isclass(thing) else ()
            for key, member in members:
                if not key.startswith(("_", "set_")) and isinstance(member, property | classmethod | type(public)):
                    yield f"{name}.{key}", getattr(thing, key)


PUBLIC = dict(public())


@pytest.mark.parametrize("name", PUBLIC)
def test_the_parameters_and_an_example_are_there(name):
    thing, text = PUBLIC[name], inspect.getdoc(PUBLIC[name])
    described = " ".join(re.findall(r"^    (\w[\w, ]*): ", text, re.MULTILINE)).replace(",", " ").split()
    takes = callable(thing) and thing is not linking.NotFittedError
    parameters = inspect.signature(thing).parameters if takes else ()
    assert [each for each in parameters if each not in ("self", *described) and not each.startswith("_")] == []
    assert ">>> " in text


@pytest.mark.slow
@pytest.mark.parametrize("name", PUBLIC)
def test_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"Corpus": Corpus, "Experiment": linking.Experiment}
    test = doctest.DocTestParser().get_doctest(inspect.getdoc(PUBLIC[name]), names, name, None, 0)
    assert not doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test).failed
