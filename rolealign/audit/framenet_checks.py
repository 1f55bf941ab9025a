"""Where the maps and the annotations contradict FrameNet."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from rolealign import labels
from rolealign.convert.routes import Case, Known, KnownArgument, Route
from rolealign.graph import tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.schemes import FRAMENET, PROPBANK
from rolealign.graph.shown_values import Statements
from rolealign.graph.tables import Row, records
from rolealign.lexicon.maps import Maps, without_strays
from rolealign.lexicon.spellings import distinct, kinship

ANNOTATED = "annotated"
#: A link from the subject's role is contradicted if its element occurs in so many active clauses, and is the subject
#: of less than this share of them.
_FEWEST_USES, _LEAST_SHARE = 5, 0.1
_MOST_VERBS = 3


class Problem(NamedTuple):
    """A check that failed, with the columns of the link or the annotation."""

    code: str
    stated: Row
    message: str


def _speaker(link: Row) -> str:
    return "the annotation" if link["source"] == ANNOTATED else str(link["source"])


def _linked(link: Row) -> str:
    """The roleset, class, verb or role that a link starts from."""
    if "roleset" in link:
        return " ".join(link[name] for name in ("roleset", "propbank") if name in link)
    of_class = f"class {link['verbnet_class']}" if "verbnet_class" in link else None
    return " of ".join(filter(None, [link.get("verbnet") or link.get("lemma"), of_class])) or "a predicate"


class FrameNetChecks:
    def __init__(self, graph: Graph, maps: Maps) -> None:
        self._graph = graph
        self._maps = maps
        self._framenet = maps.names.framenet
        self._links = list(tables.rows(without_strays(maps.links).dropna(subset="framenet_frame")))
        self._words_of: dict[str, set[str]] = defaultdict(set)
        for roleset, alias in records(graph.tables["aliases"].dropna(subset="alias"), "roleset", "alias"):
            self._words_of[roleset].add(alias.lower().replace(" ", "_").partition("_")[0])

    def _has_unit(self, link: Row) -> bool:
        """A roleset is in a frame by any of the words that evoke it, and a phrasal verb by its first word."""
        verb = labels.roleset_lemma(link.get("roleset", "")) or link.get("lemma", "")
        words = {verb.partition("_")[0].removesuffix("-n"), *self._words_of.get(link.get("roleset", ""), ())}
        units = (unit for word in words for unit in self._framenet.units_with(word))
        return not verb or any(unit.frame == link["framenet_frame"] for unit in units)

    def _against_lexicon(self, link: Row) -> Iterator[Problem]:
        frame = link["framenet_frame"]
        whole = {name: value for name, value in link.items() if name not in ("propbank", "verbnet", "framenet")}
        puts = f"{_speaker(link)} puts {_linked(whole)} in the frame {frame}"
        if frame not in self._framenet.elements:
            yield Problem("missing-frame", whole, f"{puts}, which FrameNet lacks")
            return
        if link["source"] != ANNOTATED and not self._has_unit(link):
            yield Problem("missing-unit", whole, f"{puts}, which has no such lexical unit")
        elements = {each.name.lower() for each in self._framenet.elements[frame]}
        if "framenet" in link and link["framenet"].lower() not in elements:
            message = f"{_speaker(link)} gives {_linked(link)} the element {link['framenet']}, which {frame} lacks"
            yield Problem("missing-element", link, message)

    def _in_maps(self) -> Iterator[Problem]:
        """A fault of a whole entry is reported once, at its first line."""
        seen = set()
        for problem in (problem for link in self._links for problem in self._against_lexicon(link)):
            if (key := (problem.stated.get("file"), problem.message)) not in seen:
                seen.add(key)
                yield problem

    def _in_annotations(self) -> Iterator[Problem]:
        graph = self._graph
        frames = annotated(graph.propositions, "framenet_frame")
        predicates = graph.propositions[["lemma"]].assign(framenet_frame=frames, source=ANNOTATED)
        arguments = predicates.iloc[graph.proposition_of].reset_index(drop=True)
        arguments["framenet"] = annotated(graph.arguments, "framenet")
        for table, stated, column in (
            ("propositions", predicates, "framenet_frame"),
            ("arguments", arguments, "framenet"),
        ):
            code = "missing-frame" if table == "propositions" else "missing-element"
            stated = stated.dropna(subset=["framenet_frame", column])
            kind_of, first = tables.groups(stated, list(stated.columns))
            problems = [[*self._against_lexicon(row)] for row in tables.rows(stated.iloc[first])]
            faulty = {kind: each for kind, of_kind in enumerate(problems) for each in of_kind if each.code == code}
            rows = pd.Series(kind_of, stated.index).loc[lambda kinds, faulty=faulty: kinds.isin(list(faulty))]
            origins = tables.rows(Statements(graph, table).origins(column).loc[rows.index])
            for kind, origin in zip(rows.tolist(), origins, strict=True):
                yield faulty[kind]._replace(stated=faulty[kind].stated | origin)

    def _against_maps(self) -> Iterator[Problem]:
        """Where PropBank's label and FrameNet's element were both annotated, the maps should link the two."""
        graph = self._graph
        route = Route(self._maps, PROPBANK, FRAMENET, from_lemma=False)
        both = graph.frame(["lemma", "roleset"]).assign(
            framenet_frame=annotated(graph.propositions, "framenet_frame").array.take(graph.proposition_of),
            **{name: annotated(graph.arguments, name) for name in ("propbank", "framenet")},
        )
        both = both[both["propbank"].isin(labels.CORE_LABELS)].dropna()
        origins = Statements(graph, "arguments").origins("framenet").loc[both.index]
        for stated, origin in zip(tables.rows(both), tables.rows(origins), strict=True):
            roleset, label, frame = (stated[name] for name in ("roleset", "propbank", "framenet_frame"))
            known = Known(lemma=stated["lemma"], roleset=self._maps.names.roleset(roleset), framenet_frame=frame)
            readings = route.readings(Case(known, (KnownArgument(Known(propbank=label)),)))
            allowed = distinct([reading.offers[0].labels for reading in readings])
            if allowed and stated["framenet"].lower() not in map(str.lower, allowed):
                said = f"{roleset} {label} is annotated as {stated['framenet']} in {frame}"
                message = f"{said}; the maps allow {', '.join(allowed)}"
                yield Problem("element-not-allowed", {**stated, **origin, "source": ANNOTATED}, message)

    def _verbs_of(self, link: Row) -> str:
        """Some verbs that a link from a VerbNet class holds for, to put in a message."""
        members = (
            each for each in self._links if "lemma" in each and "verbnet_class" in each and "verbnet_class" in link
        )
        verbs = [
            each["lemma"]
            for each in members
            if each["framenet_frame"] == link["framenet_frame"]
            and kinship(each["verbnet_class"], link["verbnet_class"])
        ]
        return f" (as in {', '.join(sorted(set(verbs))[:_MOST_VERBS])})" if verbs else ""

    def _active_clauses(self) -> tuple[Counter[tuple[str, str]], dict[str, Counter[str]]]:
        """How often each frame has each element in an active clause, and how often as the subject."""
        graph = self._graph
        uses = graph.frame(["pos", "voice", "function"]).assign(
            frame=annotated(graph.propositions, "framenet_frame").array.take(graph.proposition_of),
            element=annotated(graph.arguments, "framenet"),
        )
        uses = uses[uses["pos"].isin(["verb"]) & uses["voice"].isin(["active"])].dropna(subset=["frame", "element"])
        occurs = Counter((frame, element.lower()) for frame, element in records(uses, "frame", "element"))
        subjects: dict[str, Counter[str]] = defaultdict(Counter)
        for frame, element in records(uses[uses["function"].isin(["subject"])], "frame", "element"):
            subjects[frame][element] += 1
        return occurs, subjects

    def _against_subjects(self) -> Iterator[Problem]:
        """An Agent or an ARG0 is the subject of an active verb, so its element should be too."""
        occurs, subjects = self._active_clauses()
        links = (link for link in self._links if link.get("verbnet") == "Agent" or link.get("propbank") == "ARG0")
        by_role = tables.by_key(
            (link for link in links if "framenet" in link),
            lambda link: (link["source"], _linked(link), link["framenet_frame"]),
        )
        for (_, linked, frame), alternatives in by_role.items():
            elements = {link["framenet"].lower() for link in alternatives}
            uses = sum(occurs[frame, element] for element in elements)
            as_subject = sum(count for element, count in subjects[frame].items() if element.lower() in elements)
            if uses >= _FEWEST_USES and as_subject < _LEAST_SHARE * uses and subjects[frame]:
                link = alternatives[0]
                message = (
                    f"{_speaker(link)} gives {linked}{self._verbs_of(link)} the element {link['framenet']} of {frame},"
                    " which is the subject"
                    f" in {as_subject:,} of its {uses:,} annotated uses with an active verb; the usual subject is"
                    f" {subjects[frame].most_common(1)[0][0]}"
                )
                yield Problem("element-not-subject", link, message)

    def problems(self) -> Iterator[Problem]:
        yield from self._in_maps()
        yield from self._in_annotations()
        yield from self._against_maps()
        yield from self._against_subjects()
