"""Where annotated propositions contradict VerbNet's frames, and their ratings its selectional restrictions."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from rolealign.graph import tables
from rolealign.graph.graph import Graph
from rolealign.lexicon import clause_patterns, restriction_ratings
from rolealign.lexicon.clause_patterns import Matcher
from rolealign.lexicon.spellings import Names

#: A check's code, the row of the argument that fails it, and a message.
Contradictions = Iterator[tuple[str, int, str]]


def _patterns(graph: Graph, matcher: Matcher) -> Contradictions:
    """A pattern is reported once for each class, at its first use, and the most frequent ones first."""
    lacking: dict[tuple[str | None, str | None, str], list[int]] = defaultdict(list)
    for use in clause_patterns.uses(graph, matcher, inferred=False):
        if not use.reason and not use.fitting:
            lacking[use.verbnet_class, use.voice, clause_patterns.spelt(use.arguments)] += use.propositions.tolist()
    for (name, voice, pattern), rows in sorted(lacking.items(), key=lambda pair: -len(pair[1])):
        often = "once" if len(rows) == 1 else f"{len(rows):,} times"
        used = f"class {name} is used {often}{' in the passive' if voice == 'passive' else ''} as {pattern}"
        message = f"{used}, which fits none of its frames in VerbNet {matcher.names.verbnet}"
        yield "pattern-not-listed", graph.arguments_of(min(rows))[0], message


def _restrictions(graph: Graph, matcher: Matcher) -> Contradictions:
    rated = restriction_ratings.rated(graph, matcher, inferred=False).dropna(subset="contradicted")
    for number, row in zip(rated.index, tables.rows(rated), strict=True):
        rating = row[row["contradicted"]] or "not applicable"
        wanted = f"VerbNet {matcher.names.verbnet} restricts {row['verbnet']} of {row['verbnet_class']}"
        message = f"{wanted} to {row['restriction']}, but {row['contradicted']} is rated {rating}"
        yield "restriction-not-met", number, message


def contradictions(graph: Graph, names: Names, wanted: Collection[str]) -> Contradictions:
    for code, check in (("pattern-not-listed", _patterns), ("restriction-not-met", _restrictions)):
        if code in wanted:
            yield from check(graph, Matcher(graph, names))
