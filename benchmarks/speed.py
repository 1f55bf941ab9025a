"""Speed and memory beside NLTK, as ratios in one run: `python benchmarks/speed.py`.

Needs the `wsj` dataset (see docs/datasets.md) and a Unix. Every job runs in a fresh process, the time of its
imports apart, and the best of a few runs counts. The exit status is 1 if a target is missed.
"""

import compileall
import json
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SUBSET = 25  # NLTK's `instance.tree` is timed on every 25th proposition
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


def measure(job, folder, runs=3):
    """The quickest run: seconds, peak megabytes, and how many propositions it handled."""
    command = [sys.executable, __file__, job.__name__, str(folder)]
    results = [json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout) for _ in range(runs)]
    return min(results, key=lambda result: result["seconds"])


def start_up(*arguments):
    """The quickest of ten starts, and the heavy packages that it imported."""
    seconds = []
    for _ in range(10):
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], capture_output=True, check=True)
        seconds.append(time.perf_counter() - start)
    log = subprocess.run([sys.executable, "-X", "importtime", *arguments], capture_output=True, text=True).stderr
    return min(seconds), [name for name in HEAVY if re.search(rf"\| +{name}$", log, re.MULTILINE)]


def prepare(folder):
    """Unpack `wsj`, and write its annotation once and ten times over, under new document names."""
    from rolealign import datasets

    compileall.compile_dir(Path(datasets.__file__).parents[1], quiet=1)  # as installing does, and did for the peers
    paths = {path.name: path for path in datasets.locate("wsj").paths}
    for name in ("propbank.zip", "treebank.zip", "protoroles_eng_pb.tar.gz"):
        shutil.unpack_archive(paths.pop(name), folder)
    lines = (folder / "propbank/prop.txt").read_text().splitlines(keepends=True)
    trees = sorted((folder / "treebank/combined").glob("*.mrg"))
    names = {tree.name for tree in trees}
    (folder / "sample.prop").write_text("".join(line for line in lines if line.split()[0][-12:] in names))
    semlink = paths.pop("1.2.2c.okay").read_text().replace("nw/wsj/", "wsj/")
    header, ratings = next(folder.glob("protoroles_eng_pb/p*.tsv")).read_text().split("\n", 1)
    for times in (1, 10):
        target = folder / f"times{times}"
        (target / "trees").mkdir(parents=True)
        prefixes = [f"copy{number}_" for number in range(times)]
        (target / "prop.txt").write_text("".join("".join(lines).replace("wsj_", prefix) for prefix in prefixes))
        (target / "semlink").write_text("".join(semlink.replace("wsj_", prefix) for prefix in prefixes))
        copies = (re.sub(r"\t(\d{4}_\d+)\t", rf"\t{prefix}\1\t", ratings) for prefix in prefixes)
        (target / "ratings.tsv").write_text(header + "\n" + "".join(copies))
        for prefix in prefixes:
            for tree in trees:
                shutil.copy(tree, target / "trees" / tree.name.replace("wsj_", prefix))
        for lexicon in (*paths.values(), folder / "propbank/frames"):
            (target / lexicon.name).symlink_to(lexicon.resolve())


def rows(folder):
    """Each comparison: what, our result, the peer's seconds, the ratio, its target, and whether it is met."""

    def faster(what, ours, peer, target):
        ratio = peer / ours["seconds"]
        return what, ours, peer, f"{ratio:.1f}x as fast", f">= {target}", ratio >= target

    peer = measure(nltk_read, folder)
    yield faster("Read PropBank I", measure(our_read, folder), peer["seconds"], 3)
    ours, subset = measure(our_resolve, folder), measure(nltk_resolve, folder, 1)
    yield faster("Resolve, against instance.tree", ours, subset["seconds"] * ours["count"] / subset["count"], 100)
    yield faster("Resolve, against cached trees", ours, measure(nltk_resolve_cached, folder)["seconds"], 2)
    measure(our_load, folder, 1)
    yield faster("Load wsj again", measure(our_load, folder), peer["seconds"], 10)
    once, tenfold = (measure(our_whole, folder / f"times{times}", 1) for times in (1, 10))
    if tenfold["count"] != 10 * measure(our_load, folder, 1)["count"]:
        sys.exit("the generated corpus does not align as wsj does")
    for what, unit in (("time", "seconds"), ("memory", "megabytes")):
        ratio = tenfold[unit] / once[unit]
        met = ratio <= 12 and tenfold["megabytes"] < 4000
        title = f"{tenfold['count']:,} propositions: {what}"
        yield title, tenfold, once["seconds"], f"{ratio:.1f}x wsj's", "<= 12, 4 GB", met
    pandas, _ = start_up("-c", "import pandas")
    for what, arguments in (
        ("import rolealign", ("-c", "import rolealign")),
        ("--help", ("-m", "rolealign", "--help")),
    ):
        seconds, heavy = start_up(*arguments)
        ratio = f"{seconds / pandas:.2f}x pandas's {' '.join(heavy)}"
        yield what, {"seconds": seconds}, pandas, ratio, "<= 2", seconds <= 2 * pandas and not heavy


def main():
    missed = False
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([sys.executable, __file__, "prepare", name], check=True)  # children inherit our peak memory
        print(f"{'':34}{'ours, s':>9}{'peak MB':>9}{'peer, s':>9}  {'ratio':22}target")
        for what, ours, peer, ratio, target, met in rows(folder):
            memory = f"{ours['megabytes']:.0f}" if "megabytes" in ours else ""
            verdict = "met" if met else "MISSED"
            print(f"{what:34}{ours['seconds']:9.2f}{memory:>9}{peer:9.2f}  {ratio:22}{target:13}{verdict}", flush=True)
            missed |= not met
    return missed


def run_job(name, folder):
    if work := globals()[name](Path(folder)):
        start = time.perf_counter()
        count = work()
        seconds = time.perf_counter() - start
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print(json.dumps({"seconds": seconds, "megabytes": peak / 1e6, "count": count}))


if __name__ == "__main__":
    sys.exit(run_job(*sys.argv[1:]) if sys.argv[1:] else main())
