"""The time that the `score` command takes, and how often a migration gives OntoNotes' roleset and label.

    python benchmarks/scoring.py speed GOLD SYSTEM [GOLD SYSTEM ...]
    ROLEALIGN_DATA=... python benchmarks/scoring.py migration [--development]

`speed` scores ten copies of each pair, and exits with 1 if that takes more than 30 times as long as splitting every
line of both files. It also leaves out every 50th sentence of the system, and exits with 1 if ten copies then take more
than ten times as long as one. `migration` scores sections 23 and 24 after training on the others. With --development
those two are left out, and 21 and 22 are scored instead.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import pandas as pd

from rolealign import Corpus

COPIES, RUNS, LIMIT = 10, 5, 30


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def bare_split(paths):
    for path in paths:
        with path.open(encoding="utf-8") as lines:
            sum(len(line.split()) for line in lines)


def score_command(paths):
    subprocess.run([Path(sys.executable).with_name("rolealign"), "score", *paths], check=True, capture_output=True)


def copied(path, folder, copies, *, gaps=False):
    """A file with so many copies of the sentences in `path`. With `gaps`, every 50th is missing."""
    sentences = path.read_text(encoding="utf-8").strip("\n").split("\n\n") * copies
    kept = (sentence for number, sentence in enumerate(sentences, 1) if not gaps or number % 50)
    copy = Path(folder) / f"{copies}-{gaps}-{path.name}"
    copy.write_text("".join(sentence + "\n\n" for sentence in kept), encoding="utf-8")
    return copy


def measured(gold, system, folder):
    """The medians of runs that take turns, so that a busy moment of the machine hits both alike."""
    whole = [copied(path, folder, COPIES) for path in (gold, system)]
    runs = [(seconds(bare_split, whole), seconds(score_command, whole)) for _ in range(RUNS)]
    split, score = map(statistics.median, zip(*runs, strict=True))
    one, ten = (
        seconds(score_command, [copied(gold, folder, copies), copied(system, folder, copies, gaps=True)])
        for copies in (1, COPIES)
    )
    return {"split (s)": split, "score (s)": score, "ratio": score / split, "growth with gaps": ten / one}


def speed(files):
    with tempfile.TemporaryDirectory() as folder:
        rows = {gold.name: measured(gold, system, folder) for gold, system in zip(files[::2], files[1::2], strict=True)}
    table = pd.DataFrame(rows).T
    print(table.round(2).to_string())
    return int((table["ratio"] > LIMIT).any() or (table["growth with gaps"] > COPIES).any())


def by_layer(corpus, column, key):
    said = corpus.annotations(column).drop_duplicates([key, "layer"])
    return said.pivot(index=key, columns="layer", values="value")


def accuracy(corpus, truth):
    """The share of rolesets, and of numbered labels on the same pointer, that are the ones in `truth`."""
    both, row = corpus.join(truth, layer="truth"), {}
    pointers = by_layer(both, "pointer", "argument").dropna()
    for column, key in (("roleset", "proposition"), ("propbank", "argument")):
        said = by_layer(both, column, key).dropna(subset=["propbank", "truth"])
        if column == "propbank":
            same = pointers.index[pointers["propbank"] == pointers["truth"]]
            said = said[said.index.isin(same) & ~said["propbank"].str.startswith("ARGM")]
        shown = said.get("migrate(3.1)", said["propbank"]).fillna(said["propbank"])
        row |= {f"{key}s": len(said), f"{column} right": f"{(shown == said['truth']).mean():.2%}"}
    return row


def migration(data, development):
    with (
        tempfile.TemporaryDirectory() as folder,
        zipfile.ZipFile(data / "propbank-release" / "ontonotes.zip") as archive,
    ):
        archive.extractall(folder, [name for name in archive.namelist() if "/wsj/" in name and name.endswith(".prop")])
        new = Corpus.read(folder)
    old = Corpus.read(data / "nltk_data" / "corpora" / "propbank.zip")
    first = 21 if development else 23
    train = old.select(section=f"<{first}").join(new.select(section=f"<{first}"), layer="ontonotes")
    old, new = (corpus.select(section=[first, first + 1]) for corpus in (old, new))
    versions = {"unchanged": old, "frames alone": old.migrate("3.1"), "trained": old.migrate("3.1", train=train)}
    print(pd.DataFrame({name: accuracy(corpus, new) for name, corpus in versions.items()}).T.to_string())
    return 0


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=["speed", "migration"])
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--development", action="store_true")
    options = parser.parse_args()
    if options.job == "migration":
        return migration(Path(os.environ["ROLEALIGN_DATA"]), options.development)
    if not options.files or len(options.files) % 2:
        parser.error("speed takes pairs of a gold file and a system file")
    return speed(options.files)


if __name__ == "__main__":
    sys.exit(main())
