"""The real registry, against the real files on a loopback mirror."""

from pathlib import Path

from rolealign import datasets
from rolealign.datasets import resources


def test_every_file_passes_verification_on_arrival_and_afterwards(data, mirror, cache):
    mirror.folder = data
    entries = [entry for entry in resources.ENTRIES if (data / entry.path).is_file()]
    for resource in {entry.resource for entry in entries}:
        assert {file.status for file in datasets.fetch(resource)} == {"downloaded"}
        assert {file.status for file in datasets.fetch(resource)} == {"present"}
    assert sorted(mirror.requests) == sorted(entry.path for entry in entries)
    assert len(datasets.locate("ewt").paths) == 12


def test_a_new_user_loads_wsj_in_one_call_and_the_second_makes_no_request(data, mirror, cache):
    from rolealign.corpus import Corpus

    mirror.folder = data
    first = Corpus.load("wsj", download=True)
    assert first.to_frame(["spr_volition"]).spr_volition.count() == 9738
    assert all(Path(resource.path).is_relative_to(cache) for resource in first.provenance.resources)
    assert len(mirror.requests) == 8
    assert len(Corpus.load("wsj", download=True)) == len(first)
    assert len(mirror.requests) == 8
