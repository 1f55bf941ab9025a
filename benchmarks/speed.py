"""Speed and memory beside NLTK, as ratios of medians in one run.

Needs the `wsj` dataset (see docs/datasets.md) and a Unix. Every job runs in a fresh process, and its imports are not
timed. Our jobs and NLTK's take turns, so that a busy spell of the machine slows both. The exit status is 1 if a target
is missed.
"""

import argparse
import compileall
import json
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SUBSET = 25  # NLTK's `instance.tree` is timed on every 25th proposition
TINY_READS = 100
HEAVY = ("sklearn", "nltk", "matplotlib")


def nltk_reader(folder):
    import nltk
    from nltk.corpus.reader import BracketParseCorpusReader, PropbankCorpusReader

    nltk.data.path.append(str(folder))
    trees = BracketParseCorpusReader(str(folder / "treebank/combined"), r".*\.mrg")

    def reader(name):
        return PropbankCorpusReader(str(folder), name, [], None, lambda path: path.split("/")[-1], trees)

    return reader, trees


def nltk_text(instance, tree):
    return [" ".join(pointer.select(tree).leaves()) for pointer, _ in instance.arguments]


def nltk_read(folder):
    reader, _ = nltk_reader(folder)
    return lambda: len(list(reader("propbank/prop.txt").instances()))


def nltk_resolve(folder):
    reader, _ = nltk_reader(folder)
    instances = list(reader("sample.prop").instances())[::SUBSET]
    return lambda: len([nltk_text(instance, instance.tree) for instance in instances])


def nltk_resolve_cached(folder):
    reader, treebank = nltk_reader(folder)

    def work():
        trees = {name: list(treebank.parsed_sents(name)) for name in treebank.fileids()}
        return len([nltk_text(i, trees[i.fileid][i.sentnum]) for i in reader("sample.prop").instances()])

    return work


def our_read(folder):
    from rolealign import Corpus

    return lambda: len(Corpus.read(folder / "propbank/prop.txt").propositions)


def our_resolve(folder):

    from rolealign import Corpus

    return lambda: len(Corpus.read(folder / "sample.prop", folder / "treebank/combined").propositions)


def our_load(folder):
    from rolealign import Corpus

    return lambda: len(Corpus.load("wsj").propositions)


def our_whole(folder):
    from rolealign import Corpus, stats

    def work():
        corpus = Corpus.read(*folder.iterdir())
        stats.compare(corpus, "propbank", "verbnet")
        return len(corpus.propositions)

    return work


def tiny_reads(folder, read):
    """Read a table of three lines again and again, in a process that has read it once."""
    path = folder / "tiny.csv"
    path.write_text("lemma,propbank,text\ngive,ARG0,The cook\ngive,ARG1,a pie\n")
    read(path)
    return lambda: len([read(path) for _ in range(TINY_READS)])


def our_tiny(folder):
    from rolealign import Corpus

    return tiny_reads(folder, Corpus.read)


def pandas_tiny(folder):
    import pandas

    return tiny_reads(folder, pandas.read_csv)


def unpack(folder):
    """Unpack `wsj`'s archives, and pick the propositions that the treebank sample has trees for."""
    from rolealign import datasets

    compileall.compile_dir(Path(datasets.__file__).parents[1], quiet=1)  # as installing does, and did for the peers
    paths = {path.name: path for path in datasets.locate("wsj").paths}
    for name in ("propbank.zip", "treebank.zip", "protoroles_eng_pb.tar.gz"):
        shutil.unpack_archive(paths.pop(name), folder)
    lines = (folder / "propbank/prop.txt").read_text().splitlines(keepends=True)
    names = {tree.name for tree in (folder / "treebank/combined").glob("*.mrg")}
    (folder / "sample.prop").write_text("".join(line for line in lines if line.split()[0][-12:] in names))
    (folder / "rest").mkdir()
    for name, path in paths.items():
        (folder / "rest" / name).symlink_to(path.resolve())


def multiply(folder):
    """Write `wsj`'s annotation once and ten times over, under new document names."""
    paths = {path.name: path for path in (folder / "rest").iterdir()}
    lines = (folder / "propbank/prop.txt").read_text()
    semlink = paths.pop("1.2.2c.okay").read_text().replace("nw/wsj/", "wsj/")
    header, ratings = next(folder.glob("protoroles_eng_pb/p*.tsv")).read_text().split("\n", 1)
    for times in (1, 10):
        target = folder / f"times{times}"
        (target / "trees").mkdir(parents=True)
        prefixes = [f"copy{number}_" for number in range(times)]
        (target / "prop.txt").write_text("".join(lines.replace("wsj_", prefix) for prefix in prefixes))
        (target / "semlink").write_text("".join(semlink.replace("wsj_", prefix) for prefix in prefixes))
        copies = (re.sub(r"\t(\d{4}_\d+)\t", rf"\t{prefix}\1\t", ratings) for prefix in prefixes)
        (target / "ratings.tsv").write_text(header + "\n" + "".join(copies))
        for prefix in prefixes:
            for tree in (folder / "treebank/combined").glob("*.mrg"):
                shutil.copy(tree, target / "trees" / tree.name.replace("wsj_", prefix))
        for lexicon in (*paths.values(), folder / "propbank/frames"):
            (target / lexicon.name).symlink_to(lexicon.resolve())


def run_job(name, folder):
    """In the fresh process: prepare the job, time it, and print what was measured."""
    if work := globals()[name](Path(folder)):
        start, cpu = time.perf_counter(), time.process_time()
        count = work()
        seconds = {"wall": time.perf_counter() - start, "cpu": time.process_time() - cpu}
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print(json.dumps({**seconds, "megabytes": peak / 1e6, "count": count}))


class Row(NamedTuple):
    """One comparison, with the figure of every run on each side."""

    what: str
    ours: list[float]
    peer: list[float]
    ratio: str
    target: str
    met: bool
    megabytes: float | None = None


def median_ratio(first, second):
    return statistics.median(first) / statistics.median(second)


def spread(figures):
    digits = 2 if max(figures) < 20 else 0
    return f"{statistics.median(figures):.{digits}f} ({min(figures):.{digits}f}-{max(figures):.{digits}f})"


class Bench:
    """Each part of the benchmark is a method that yields its rows."""

    def __init__(self, folder, runs, clock):
        self.folder, self.runs, self.clock = folder, runs, clock

    def once(self, job, below="."):
        """A child inherits our peak memory, so even the preparations run in a process of their own."""
        command = [sys.executable, __file__, "--job", job.__name__, str(self.folder / below)]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout or "{}")

    def in_turns(self, *jobs):
        rounds = [[self.once(*job) for job in jobs] for _ in range(self.runs)]
        return zip(*rounds, strict=True)

    def faster(self, what, ours, peer, target, scale=1):
        peak = max(run["megabytes"] for run in ours)
        ours, peer = [run[self.clock] for run in ours], [scale * run[self.clock] for run in peer]
        ratio = median_ratio(peer, ours)
        return Row(what, ours, peer, f"{ratio:.1f}x as fast", f">= {target}", ratio >= target, peak)

    def read(self):
        yield self.faster("Read PropBank I", *self.in_turns([our_read], [nltk_read]), 10)

    def resolve(self):
        ours, subset, cached = self.in_turns([our_resolve], [nltk_resolve], [nltk_resolve_cached])
        yield self.faster("Resolve, against instance.tree", ours, subset, 150, ours[0]["count"] / subset[0]["count"])
        yield self.faster("Resolve, against cached trees", ours, cached, 2)

    def load(self):
        self.once(our_load)
        yield self.faster("Load wsj again", *self.in_turns([our_load], [nltk_read]), 10)

    def tiny(self):
        ours, peer = ([run[self.clock] for run in runs] for runs in self.in_turns([our_tiny], [pandas_tiny]))
        ratio = median_ratio(ours, peer)
        what = f"Read three lines {TINY_READS} times"
        yield Row(what, ours, peer, f"{ratio:.0f}x read_csv's", "<= 70", ratio <= 70)

    def scale(self):
        self.once(multiply)
        once, tenfold = self.in_turns([our_whole, "times1"], [our_whole, "times10"])
        count, peak = tenfold[0]["count"], max(run["megabytes"] for run in tenfold)
        if count != 10 * self.once(our_load)["count"]:
            sys.exit("the generated corpus does not align as wsj does")
        for what, unit in (("seconds", self.clock), ("MB", "megabytes")):
            ours, peer = ([run[unit] for run in runs] for runs in (tenfold, once))
            ratio = median_ratio(ours, peer)
            met = ratio <= 12 and peak < 4000
            yield Row(f"{count:,} propositions, {what}", ours, peer, f"{ratio:.1f}x wsj's", "<= 12, 4 GB", met, peak)

    def _started(self, *arguments):
        def now():
            return (
                time.perf_counter() if self.clock == "wall" else sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            )

        start = now()
        subprocess.run([sys.executable, *arguments], capture_output=True, check=True)
        return now() - start

    def start(self):
        commands = {
            "Import the library": ("-c", "from rolealign import Corpus, datasets, scoring, stats"),
            "rolealign --help": ("-m", "rolealign", "--help"),
        }
        for what, arguments in commands.items():
            rounds = [(self._started(*arguments), self._started("-c", "import pandas")) for _ in range(2 * self.runs)]
            ours, peer = zip(*rounds, strict=True)
            log = subprocess.run([sys.executable, "-X", "importtime", *arguments], capture_output=True, text=True)
            heavy = [name for name in HEAVY if re.search(rf"\| +{name}$", log.stderr, re.MULTILINE)]
            ratio = median_ratio(ours, peer)
            yield Row(what, ours, peer, f"{ratio:.2f}x pandas's {' '.join(heavy)}", "<= 2", ratio <= 2 and not heavy)


PARTS = ("read", "resolve", "load", "tiny", "scale", "start")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, metavar="N", help="how often each job runs (default: 5)")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run; scale takes longest")
    parser.add_argument(
        "--clock", choices=("wall", "cpu"), default="wall", help="cpu sums all threads, and suits a busy machine"
    )
    parser.add_argument("--job", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.job:
        return run_job(*options.job)
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    missed = False
    with tempfile.TemporaryDirectory() as name:
        bench = Bench(Path(name), options.runs, options.clock)
        bench.once(unpack)
        print(f"Seconds of {options.clock} time: the median of {options.runs} runs, with the lowest and the highest.")
        print(f"{'':34}{'ours':>20}{'peak MB':>9}{'peer':>20}  {'ratio':18}target")
        for row in (row for part in options.only for row in getattr(bench, part)()):
            memory, verdict = f"{row.megabytes:.0f}" if row.megabytes else "", "met" if row.met else "MISSED"
            figures = f"{spread(row.ours):>20}{memory:>9}{spread(row.peer):>20}"
            print(f"{row.what:34}{figures}  {row.ratio:18}{row.target:13}{verdict}", flush=True)
            missed |= not row.met
    return missed


if __name__ == "__main__":
    sys.exit(main())
