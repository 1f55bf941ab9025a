"""A graph's propositions as `Clause`s, and the evidence that it and a training corpus give about them."""

from itertools import pairwise

import numpy as np

from rolealign.base.errors import RoleAlignError
from rolealign.convert.framenet.evidence import REACH, Clause, Evidence, Phrase
from rolealign.convert.framenet.likeness import Likeness
from rolealign.convert.framenet.uses import Uses
from rolealign.convert.framenet.valences import Valences
from rolealign.graph import tables
from rolealign.graph.graph import Graph
from rolealign.graph.schemes import FRAMENET, Scheme
from rolealign.graph.shown_values import set_labels
from rolealign.graph.tables import Mask, records
from rolealign.lexicon.framenet import FrameNet, annotated_elements
from rolealign.lexicon.maps import Maps
from rolealign.lexicon.spellings import Names, with_lexicon_names


def _as_seen_by(graph: Graph, source: Scheme) -> Graph:
    """`graph` without the layers that lack labels of `source`, whose words and syntax could give their labels away."""
    layers = [each for each in graph.annotations if each.layer.derivation or source.name in each.arguments]
    return graph if len(layers) == len(graph.annotations) else set_labels(graph, layers)


def _check_language(graph: Graph, train: Graph) -> None:
    """Words of another language, such as the German *war*, would be taken for FrameNet's lexical units."""
    taught = tables.distinct(train.sentences["language"]) or ["en"]
    if foreign := [each for each in tables.distinct(graph.sentences["language"]) if each not in taught]:
        raise RoleAlignError(
            f"this corpus has sentences in {', '.join(foreign)}, and the FrameNet to learn from is in"
            f" {', '.join(taught)}; select the sentences in that language, or follow the maps with the policy first"
        )


class Study:
    """What a conversion of `graph` from the scheme `source` has to go by.

    Nothing is learnt from a sentence of `train` that recurs among the `unknown` sentences of `graph`. Each lexicon is
    taken from `graph` if it is there, and else from `train`.

    Attributes:
        usable: The sentences of `train` that may be learnt from.
    """

    def __init__(self, graph: Graph, train: Graph, maps: Maps, source: Scheme, unknown: Mask) -> None:
        _check_language(graph, train)
        self._source = source
        self._uses = Uses(_as_seen_by(graph, source))
        self.framenet = FrameNet(graph.tables) or FrameNet(train.tables)
        described = graph
        if not len(graph.tables["rolesets"]) and len(train.tables["rolesets"]):
            described = train
            maps = maps if len(maps.links) else Maps(train, Names(train))
        self.maps = maps
        taught = Uses(train)
        self.usable = ~taught.recurring(self._uses, unknown)
        if source == FRAMENET and annotated_elements(graph) >= annotated_elements(train):
            valences = Valences(Uses(graph), np.ones(len(graph.sentences), dtype=bool), self.framenet)
        else:
            valences = Valences(taught, self.usable, self.framenet)
        if not valences.arguments:
            raise RoleAlignError(
                "the training corpus has no frame elements on words, outside the sentences that are being converted;"
                " train on one that has, such as framenet"
            )
        if source == FRAMENET and not len(described.tables["rolesets"]):
            raise RoleAlignError("there are no rolesets to choose among; read PropBank's frames with the corpus")
        self.evidence = Evidence(self.framenet, Likeness(described, maps, self.framenet), valences, maps.senses)

    def clauses(self, *, with_senses: bool = True) -> list[Clause]:
        """One for each proposition. A word counts as near only if it is part of a phrasal lexical unit or roleset."""
        uses = self._uses
        graph = uses.graph
        within = str(self._source.within)
        phrasal = [*(unit.lemma for unit in self.framenet.units), *self.evidence.rolesets_known]
        parts = {word for name in phrasal if "_" in name for word in name.partition(".")[0].lower().split("_")}
        propositions = with_lexicon_names(graph.propositions)
        senses = tables.map_labels(propositions[within], self.maps.names.respellings.get(within, str))
        predicates = propositions.assign(sense=senses if with_senses else None, form=uses.predicate_forms)
        arguments = uses.arguments.assign(label=graph.arguments[self._source.name])
        phrases = list(map(Phrase._make, records(arguments, *Phrase._fields)))
        bounds = pairwise(np.searchsorted(graph.proposition_of, np.arange(len(propositions) + 1)).tolist())
        rows = zip(records(predicates, "sense", "lemma", "pos", "form"), bounds, strict=True)
        return [
            Clause(sense, lemma, pos, form, frozenset(uses.around(row, REACH)) & parts, tuple(phrases[start:end]))
            for row, ((sense, lemma, pos, form), (start, end)) in enumerate(rows)
        ]
