"""What FrameNet's annotation shows: how often each lexical unit is used, and where each frame element stands."""

from collections import Counter, defaultdict
from functools import cache, cached_property

import numpy as np
from scipy import sparse

from rolealign.convert.framenet.uses import Uses
from rolealign.formats.framenet import EXEMPLARS
from rolealign.graph import tables
from rolealign.graph.graph import annotated
from rolealign.graph.tables import Ids, Mask
from rolealign.lexicon.framenet import FrameNet
from rolealign.methods import Floats

#: How many arguments a more general estimate counts for, beside the counts of a more particular one.
_BACKOFF = 3.0
#: The same for the shares of single words, which are far smaller.
_WORD_BACKOFF = 30.0


class _Cue:
    """One thing that is known of each annotated argument, such as its slot or its last word."""

    def __init__(self, column: tables.Column, name: Ids, names: int) -> None:
        labels = tables.as_labels(column)
        self.codes = labels.codes
        self.code_of = {value: code for code, value in enumerate(labels.categories.tolist())}
        known = self.codes >= 0
        shape = (max(len(self.code_of), 1), names + 1)
        #: How often each value goes with each element's name, in whatever frame. The last name stands for any new one.
        self.by_name = sparse.csr_array((np.ones(known.sum()), (self.codes[known], name[known])), shape=shape)
        self.of_name: Floats = self.by_name.sum(axis=0)
        self.share: Floats = (self.by_name.sum(axis=1) + 0.5) / (known.sum() + 1)


class Valences:
    """The counts of the annotated propositions of `uses`, in the `sentences` that may be learnt from.

    A method that gives a number for each element of a frame follows the order of `FrameNet.elements`.
    """

    def __init__(self, uses: Uses, sentences: Mask, framenet: FrameNet) -> None:
        graph = uses.graph
        self._uses = uses
        self._framenet = framenet
        self._frame = tables.as_labels(annotated(graph.propositions, "framenet_frame"))
        self._is_counted = sentences[graph.sentence_of] & ~tables.missing(self._frame)
        is_exemplar = tables.map_labels(graph.propositions["layers"], lambda name: EXEMPLARS.name in name or None)
        self._in_running_text = self._is_counted & tables.missing(is_exemplar)
        elements = tables.as_labels(annotated(graph.arguments, "framenet"))
        is_counted = self._is_counted[graph.proposition_of] & ~tables.missing(elements)
        rows = np.flatnonzero(is_counted & ~tables.missing(uses.arguments["slot"]))
        self.arguments = len(rows)
        self._name = elements.codes[rows].astype(np.int64)
        self._name_of = {name: code for code, name in enumerate(elements.categories.tolist())}
        self._cues = {
            cue: _Cue(column.array.take(rows), self._name, len(self._name_of)) for cue, column in uses.arguments.items()
        }
        lemmas = tables.as_labels(graph.propositions["lemma"])
        self._lemma = lemmas.codes[graph.proposition_of[rows]]
        self._lemma_code = {lemma: code for code, lemma in enumerate(lemmas.categories.tolist())}
        frame_of = self._frame.codes[graph.proposition_of[rows]]
        order = np.argsort(frame_of, kind="stable")
        by_frame = np.split(order, np.searchsorted(frame_of[order], np.arange(1, len(self._frame.categories))))
        self._rows_of = dict(zip(self._frame.categories.tolist(), by_frame, strict=False))
        for method in ("_annotated", "prior", "given_slot", "lifts", "frame_lift"):
            setattr(self, method, cache(getattr(self, method)))

    def _counted(self, chosen: Mask, *columns: tables.Column) -> Counter[tuple[str, ...]]:
        return Counter(zip(*(tables.values(column[chosen]) for column in columns), strict=True))

    def _units(self, chosen: Mask) -> Counter[tuple[str, ...]]:
        propositions = self._uses.graph.propositions
        return self._counted(chosen, propositions["lemma"].array, propositions["pos"].array, self._frame)

    @cached_property
    def in_texts(self) -> Counter[tuple[str, ...]]:
        """The uses of each lemma, part of speech and frame in running text."""
        return self._units(self._in_running_text)

    @cached_property
    def in_exemplars(self) -> Counter[tuple[str, ...]]:
        """The same among the sentences that were chosen to show a lexical unit."""
        return self._units(self._is_counted & ~self._in_running_text)

    @cached_property
    def frames_in_texts(self) -> Counter[str]:
        return Counter(tables.values(self._frame[self._in_running_text]))

    @cached_property
    def lemmas_of(self) -> dict[str, set[str]]:
        """The lemmas of the targets that have each form, without the further words of *give up* and the like."""
        lemmas = defaultdict(set)
        pairs = self._counted(
            self._is_counted, self._uses.predicate_forms, self._uses.graph.propositions["lemma"].array
        )
        for form, lemma in pairs:
            if form and lemma and "_" not in lemma:
                lemmas[form].add(lemma)
        return dict(lemmas)

    @cached_property
    def target_rates(self) -> dict[str, float]:
        """For each form in the annotated sentences of running text, the share of its uses that were given a frame."""
        uses = self._uses
        graph = uses.graph
        is_annotated = np.isin(graph.tokens.sentence, graph.sentence_of[self._in_running_text])
        targets = Counter(tables.values(uses.predicate_forms[self._in_running_text]))
        seen = Counter(tables.values(uses.forms[is_annotated]))
        return {form: min((targets[form] + 1) / (count + 2), 1) for form, count in seen.items()}

    def _annotated(self, frame: str) -> tuple[Ids, Ids, Ids]:
        """The code of each element's name, and the frame's arguments with the place of each one's element."""
        elements = self._framenet.elements[frame]
        names = np.array([self._name_of.get(each.name, len(self._name_of)) for each in elements], dtype=np.int64)
        rows = self._rows_of.get(frame, tables.NO_ROWS)
        place = tables.renumbering(names, len(self._name_of) + 1)[self._name[rows]]
        return names, rows[place >= 0], place[place >= 0]

    def _counts(self, frame: str, cue: str, value: str | None, lemma: str | None = None) -> Floats:
        """How often each element has this value, perhaps with just one lemma."""
        names, rows, place = self._annotated(frame)
        chosen = self._cues[cue].codes[rows] == self._cues[cue].code_of.get(value, -2)
        if lemma is not None:
            chosen &= self._lemma[rows] == self._lemma_code.get(lemma, -2)
        return np.bincount(place[chosen], minlength=len(names)).astype(float)

    def _totals(self, frame: str) -> Floats:
        names, _, place = self._annotated(frame)
        return np.bincount(place, minlength=len(names)).astype(float)

    def prior(self, frame: str) -> Floats:
        """The share of each element. Without counts, a core element is taken to be five times as frequent."""
        usual = np.array([5.0 if each.is_core else 1.0 for each in self._framenet.elements[frame]])
        return _smoothed(self._totals(frame), usual / usual.sum(), 2 * _BACKOFF)

    def lifts(self, frame: str, cue: str, value: str | None) -> tuple[Floats, Floats]:
        """How much likelier than usual a value is for each element: by its name in all frames, and in this frame."""
        names, _, _ = self._annotated(frame)
        counts = self._cues[cue]
        if (code := counts.code_of.get(value)) is None:
            return np.ones(len(names)), np.ones(len(names))
        usual = counts.share[code]
        by_name = (self._by_name(cue, code)[names] + _WORD_BACKOFF * usual) / (counts.of_name[names] + _WORD_BACKOFF)
        in_frame = (self._counts(frame, cue, value) + _WORD_BACKOFF * by_name) / (self._totals(frame) + _WORD_BACKOFF)
        return by_name / usual, in_frame / usual

    def _by_name(self, cue: str, code: int) -> Floats:
        matrix = self._cues[cue].by_name
        stored = slice(*matrix.indptr[code : code + 2])
        row = np.zeros(matrix.shape[1])
        row[matrix.indices[stored]] = matrix.data[stored]
        return row

    def given_slot(self, frame: str, lemma: str | None, slot: str | None) -> Floats:
        """The probability of each element in a slot: by the lemma's uses, the frame's, and the elements' names."""
        if lemma is not None:
            return _smoothed(self._counts(frame, "slot", slot, lemma), self.given_slot(frame, None, slot), _BACKOFF)
        by_name = self.prior(frame) * self.lifts(frame, "slot", slot)[0]
        return _smoothed(self._counts(frame, "slot", slot), by_name / by_name.sum(), _BACKOFF)

    def frame_lift(self, frame: str, lemma: str, cue: str, value: str | None) -> float:
        """How much likelier than usual a value is among the arguments of a lemma in this frame."""
        counts = self._cues[cue]
        if (code := counts.code_of.get(value)) is None:
            return 1.0
        _, rows, _ = self._annotated(frame)
        in_frame = counts.share[code] * (self.prior(frame) @ self.lifts(frame, cue, value)[1])
        uses = np.count_nonzero(self._lemma[rows] == self._lemma_code.get(lemma, -2))
        of_lemma = (self._counts(frame, cue, value, lemma).sum() + _WORD_BACKOFF * in_frame) / (uses + _WORD_BACKOFF)
        return float(of_lemma / counts.share[code])


def _smoothed(counts: Floats, general: Floats, strength: float) -> Floats:
    return np.asarray((counts + strength * general) / (counts.sum() + strength))
