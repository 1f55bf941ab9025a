"""Trees as PropBank sees them: with their traces counted, and with each trace tied to what it stands for."""

import re
from functools import cached_property

import numpy as np
import pandas as pd

from rolealign.align.languages import Language
from rolealign.graph import tables
from rolealign.graph.forest import Forest
from rolealign.graph.tables import Ids, Mask
from rolealign.graph.trees import WRAPPERS

_PASSIVE_TRACE = re.compile(r"\*(-\d+)?")


class TracedForest(Forest):
    """Terminals are words and traces, numbered through all the trees.

    Attributes:
        terminal: For each terminal, its node.
        first: A node's first terminal; `after` is the one after its last.
        above: As `parent`, but the unlabelled or `TOP` bracket around a tree is no node.
        spoken: Whether a node has any word.
    """

    def __init__(self, trees: pd.Series) -> None:
        super().__init__(trees)
        self.terminal: Ids = np.append(np.flatnonzero(self.is_terminal), -1)
        self.first: Ids = np.cumsum(self.is_terminal) - self.is_terminal
        self.after: Ids = self.at_last_terminal(np.cumsum(self.is_terminal))
        self.spoken: Mask = self.end > self.start
        self.above: Ids = self.parent.copy()
        is_wrapper = self.where(lambda category, tags: category in WRAPPERS and not tags) & ~self.is_terminal
        outermost = self.root[:-1]
        while len(wrappers := outermost[is_wrapper[outermost]]):
            self.above[self.children(wrappers)[0]] = -1
            outermost = wrappers + 1

    def node(self, tree: Ids, terminal: Ids, height: Ids) -> Ids:
        """The nodes that PropBank calls `terminal:height`, or -1 where a tree has none."""
        place = self.first[self.root[tree]] + terminal
        nodes = self.terminal[np.where(place < self.first[self.root[tree + 1]], place, -1)]
        moving, step = np.arange(len(nodes)), 0
        while len(moving := moving[(height[moving] > step) & (nodes[moving] >= 0)]):
            nodes[moving], step = self.above[nodes[moving]], step + 1
        return nodes

    def is_passive_trace(self, nodes: Ids) -> Mask:
        forms = self.forms(
            self.terminal[self.first[nodes]], lambda form: form if _PASSIVE_TRACE.fullmatch(form) else ""
        )
        return np.asarray(~self.spoken[nodes] & ~forms.isna())

    @cached_property
    def _ties(self) -> tuple[Ids, Ids]:
        """The traces that have the index of a constituent, as terminals, and the first constituent with that index."""
        indexed = np.flatnonzero(self.where(lambda _, tags: tags and tags[-1].isdigit()))[::-1]
        keys = zip(self.tree_of(indexed).tolist(), self.last_tags(indexed), strict=True)
        known = dict(zip(keys, indexed.tolist(), strict=True))
        traces = np.flatnonzero(self.is_terminal & ~self.is_word)
        indexes = tables.values(self.forms(traces, lambda form: form.rpartition("-")[2]))
        keys = zip(self.tree_of(traces).tolist(), indexes, strict=True)
        found = np.array([known.get(key, -1) for key in keys], dtype=np.int64)
        return np.append(self.first[traces[found >= 0]], len(self.terminal)), np.append(found[found >= 0], -1)

    def _followed(self, nodes: Ids, arrived: Mask, reach: Ids) -> Ids:
        """Each of `nodes` followed along its traces before the terminal `reach` until it has `arrived`, or else -1."""
        traces, antecedents = self._ties
        nodes, moving = nodes.copy(), np.arange(len(nodes))
        # A path that is longer than a tree has traces goes round in a circle.
        for _ in range(np.diff(np.searchsorted(traces, self.first[self.root])).max(initial=0) + 1):
            if not len(moving := moving[~arrived[nodes[moving]] & (nodes[moving] >= 0)]):
                break
            tie = np.searchsorted(traces, self.first[nodes[moving]])
            nodes[moving] = np.where(traces[tie] < reach[nodes[moving]], antecedents[tie], -1)
        return np.where(arrived[nodes], nodes, -1)

    def antecedents(self, nodes: Ids) -> Ids:
        """Each of `nodes` if it has words, or else the first constituent with words that its first trace leads to."""
        return self._followed(nodes, self.spoken, self.first + 1)

    def referents(self, nodes: Ids, language: Language) -> Ids:
        """As `antecedents`, by any trace, and with the noun phrase that a relative pronoun stands for in its place."""
        is_phrase = self.labelled(language.phrases["wh_noun"])
        is_pronoun = is_phrase | self.labelled(language.tags["relative_pronoun"])
        pronouns = np.flatnonzero(is_pronoun & (self.end - self.start <= 1))
        clause = self.above[np.where(is_phrase[pronouns], pronouns, self.above[pronouns])]
        noun = self.above[clause] + 1
        modifies = self.labelled(language.phrases["subordinate"])[clause]
        modifies &= self.labelled(language.phrases["noun"])[self.above[clause]]
        modifies &= (noun != clause) & self.spoken[noun]
        referent = np.where(self.spoken, np.arange(len(self.spoken)), -1)
        referent[pronouns[modifies]] = noun[modifies]
        return referent[self._followed(nodes, referent >= 0, self.after)]
