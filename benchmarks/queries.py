"""What a question about whole propositions costs against one about single arguments, on `ontonotes`.

The exit status is 1 if the target is missed.
"""

import argparse
import statistics
import sys
import time

from rolealign import Corpus

TARGET = 3
#: Two arguments, of which `select` asks for the first. In the last pair one argument can meet both conditions.
QUERIES = [
    ({"propbank": "ARG2", "function": "oblique"}, {"propbank": "ARG1", "function": "object"}),
    ({"propbank": "ARG0"}, {"propbank": "ARG1"}),
    ({"propbank": "ARG1"}, {"function": "object"}),
]


def seconds(call, *arguments, **options):
    start = time.perf_counter()
    call(*arguments, **options)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7, help="how often each is timed")
    runs, corpus, ratios = parser.parse_args().runs, Corpus.load("ontonotes"), []
    for first, second in QUERIES:
        pairs = [(seconds(corpus.having, first, second), seconds(corpus.select, **first)) for _ in range(runs)]
        having, select = map(statistics.median, zip(*pairs, strict=True))
        ratios.append(having / select)
        verdict = "met" if ratios[-1] <= TARGET else "MISSED"
        print(f"{first} and {second}")
        print(f"  {having:.3f} s against {select:.3f} s, ratio {ratios[-1]:.2f}, at most {TARGET}: {verdict}")
    return max(ratios) > TARGET


if __name__ == "__main__":
    sys.exit(main())
