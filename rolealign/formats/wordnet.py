"""WordNet's database: the synsets in files such as `data.verb`, and each word's senses in `index.verb`."""

import re

from rolealign.formats.codec import Reader, each
from rolealign.formats.files import File
from rolealign.formats.records import Records, quoted

_SYNSET = re.compile(r"(\d{8}) (\d\d) ([nvasr]) [0-9a-f]{2} ([^|]*)\|.*")
_HYPERNYM = re.compile(r" @i? (\d{8}) ([nv]) ")
_SENSES = re.compile(r"(\S+) ([nvar]) \d+ \d+ (?:[^\d\s]\S* )*\d+ \d+((?: \d{8})+)")
#: The licence is on numbered and indented lines at the start of each file.
_LICENCE = re.compile(r"\d{1,2}( .*)?")


def _read(file: File, records: Records) -> None:
    for number, line in file.lines():
        line = line.strip()
        origin = {"file": file.name, "line": number}
        if synset := _SYNSET.fullmatch(line):
            offset, field, letter, pointers = synset.groups()
            name = f"{offset}-{letter.replace('s', 'a')}"  # a satellite is an adjective like any other
            hypernyms = " ".join(map("-".join, _HYPERNYM.findall(pointers))) or None
            records.tables["wordnet_synsets"].add(synset=name, field=field, hypernyms=hypernyms, **origin)
        elif senses := _SENSES.fullmatch(line):
            lemma, letter, offsets = senses.groups()
            for rank, offset in enumerate(offsets.split(), 1):
                records.tables["wordnet_senses"].add(lemma=lemma, number=rank, synset=f"{offset}-{letter}", **origin)
        elif line and not _LICENCE.fullmatch(line):
            message = f"{quoted(line)} was left out: it is neither a synset nor a word with its senses"
            records.report("bad-record", file.name, number, message)


def _recognise(file: File) -> bool:
    return any(_SYNSET.fullmatch(line) or _SENSES.fullmatch(line) for line in file.head[:40])


READERS = [Reader("wordnet", _recognise, each(_read), turn=15)]
