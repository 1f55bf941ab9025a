"""A conversion from start to end: its settings checked, each case decided, and the graph rewritten."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Real

from rolealign.convert import converted_labels, frequencies, notices, policies
from rolealign.convert.cases import Cases, gather
from rolealign.convert.features import Features
from rolealign.convert.policies import Decision
from rolealign.convert.routes import Route, route
from rolealign.errors import RoleAlignError, unknown
from rolealign.graph.annotations import outdated_prefix
from rolealign.graph.graph import Graph
from rolealign.graph.schemes import BUILT_IN, VERBNET, VERBNET_GROUP, WITHIN
from rolealign.graph.shown_values import replace_layers
from rolealign.lexicon.maps import Maps
from rolealign.lexicon.spellings import Names

POLICIES = ("unique", "first", "frequent", "predict")
_TRAINED = ("frequent", "predict")
#: Columns that only `predict` looks at.
_SYNTAX = ("preposition", "tag", "function", "voice")


def described(train: Graph) -> str:
    """A training corpus, as provenance records it."""
    made = train.provenance
    files = (f"{each.name}@{each.sha256[:12]}" for each in made.resources)
    return " ".join([*filter(None, [made.dataset]), *files, *made.steps])


@dataclass(frozen=True)
class Settings:
    """The arguments of `Corpus.convert`."""

    to: str
    policy: str
    train: Graph | None = None
    min_confidence: float | None = None
    maps: Sequence[str] | None = None
    from_lemma: bool = True

    def __post_init__(self) -> None:
        if self.to not in BUILT_IN:
            raise unknown("scheme", self.to, BUILT_IN)
        if self.policy not in POLICIES:
            raise unknown("policy", self.policy, POLICIES)
        if self.policy in _TRAINED and self.train is None:
            raise RoleAlignError(
                f"the policy {self.policy} learns from annotated roles; give a corpus that has them, such as"
                " wsj, as `train` (--train)"
            )
        if self.policy not in _TRAINED and self.train is not None:
            raise RoleAlignError(f"the policy {self.policy} needs no training; choose frequent or predict")
        if (least := self.min_confidence) is not None:
            if self.policy != "predict":
                raise RoleAlignError("only the policy predict gives a confidence; choose it, or set no minimum")
            if not isinstance(least, Real) or not 0 <= least <= 1:
                raise RoleAlignError(f"the minimum confidence is a probability from 0 to 1, not {least!r}")

    @property
    def target(self) -> str:
        return (BUILT_IN[self.to].groups or BUILT_IN[self.to]).name

    def described(self) -> dict[str, object]:
        """What provenance records."""
        train = self.train and described(self.train)
        optional = {"train": train, "min_confidence": self.min_confidence, "maps": self.maps}
        return {"to": self.to, "policy": self.policy, **{k: v for k, v in optional.items() if v is not None}}


def _route(graph: Graph, maps: Maps, settings: Settings) -> Route:
    target = settings.target
    sources = [scheme for scheme in ("propbank", "verbnet") if scheme != target]
    source = next((scheme for scheme in sources if scheme in graph.schemes), None)
    if source is None and len(graph.arguments):
        raise RoleAlignError(f"no argument has a {' or '.join(sources)} label to convert to {target}")
    linked = (maps.framenet or maps.elements) if target == "framenet" else maps.verbnet
    if not linked and settings.train is None:
        files = (
            "VN-FNRoleMapping.txt with VNC-FNF.s, or the PropBank 3.4 frames"
            if target == "framenet"
            else "vnpbMappings, pb-vn2.json or the PropBank frames"
        )
        own = "or give a table of your own as one of `maps` (--map)"
        raise RoleAlignError(f"no map leads to {target} roles; read one with the corpus: {files}; {own}")
    return route(maps, source or sources[0], target)


def run(
    graph: Graph, settings: Settings, hidden: Sequence[str], *, scoring: bool = False
) -> tuple[Maps, Route, Cases, list[Decision]]:
    """Decide every case of `graph` without looking at the `hidden` columns.

    When `scoring`, inferred labels of any scheme are left out, as they may stem from what is hidden.
    """
    names = Names(graph, settings.train)
    maps = Maps(graph, names, settings.maps)
    way = _route(graph, maps, settings)
    unused = [
        *(() if settings.policy == "predict" else _SYNTAX),
        *(("preposition", "tag") if way.target == "propbank" else ()),  # they are parts of PropBank's label
        *(() if way.target == "framenet" else ("framenet", "framenet_frame")),
    ]
    every = [*WITHIN, *WITHIN.values()]
    facts = every if scoring else (way.target, WITHIN[way.target])
    cases = gather(graph, names, facts=facts, hidden=[*hidden, *unused])
    if settings.train is None:
        choose = policies.unique if settings.policy == "unique" else policies.first
        return maps, way, cases, [choose(way, case) for case in cases.distinct]
    counts = frequencies.Frequencies(way, gather(settings.train, names, facts=every, hidden=unused))
    if settings.policy == "frequent":
        return maps, way, cases, [counts.decide(case) for case in cases.distinct]
    from rolealign.convert.prediction import Predictor  # brings scikit-learn

    predictor = Predictor(counts, maps, Features(way, names, [graph, settings.train]))
    return maps, way, cases, predictor.decide(cases.distinct, settings.min_confidence or 0)


def convert(graph: Graph, settings: Settings, *, overwrite: bool = False) -> Graph:
    """`graph` with labels of another scheme, and the explanation of each."""
    target, asked = settings.target, {**settings.described(), **({"overwrite": True} if overwrite else {})}
    provenance, grouping = graph.provenance.then("convert", **asked), settings.to == VERBNET_GROUP.name
    explain_groups = grouping or (target == VERBNET.name and VERBNET_GROUP.explanation("reason") in graph.arguments)
    if not (grouping and VERBNET.name in graph.schemes and asked == {"to": settings.to, "policy": "unique"}):
        graph = replace_layers(graph, converted_labels.earlier(graph, target), [])
        hidden = [target, *([] if target == "propbank" else [WITHIN[target]])] if overwrite else []
        maps, way, cases, decisions = run(graph, settings, hidden)
        layer, used = converted_labels.layer(graph, way, cases, decisions, overwrite=overwrite)
        provenance = notices.telling(provenance, target, notices.versions(graph, settings.train, maps, used))
        current = (notice for notice in provenance.notices if not notice.startswith(outdated_prefix(target)))
        provenance, graph = replace(provenance, notices=tuple(current)), replace_layers(graph, [], [layer])
    if explain_groups:
        graph = replace_layers(
            graph, converted_labels.earlier(graph, VERBNET_GROUP.name), [converted_labels.groups(graph)]
        )
    return replace(graph, provenance=provenance)
