"""How far two or more annotators agree, on which words are arguments and on their labels."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import nan
from operator import itemgetter
from typing import Generic, TypeVar

import numpy as np
import pandas as pd

from rolealign.base.errors import RoleAlignError
from rolealign.graph import schemes, tables
from rolealign.graph.graph import Graph
from rolealign.graph.provenance import Provenance
from rolealign.methods.result import Result
from rolealign.scoring import adjudication, side_by_side
from rolealign.scoring.adjudication import ABSENT, Coefficients, Judgments, MarkedPredicate, Marking, coefficients
from rolealign.scoring.breakdowns import NONE
from rolealign.scoring.items import Items
from rolealign.scoring.sides import Sides, Unit, choose_unit

#: A `Corpus`, which is defined above this package.
CorpusT = TypeVar("CorpusT", covariant=True)
Tally = Counter[tuple[int, ...]]
TASKS = ("identification", "labelling")


def _identification(predicates: Iterable[MarkedPredicate]) -> Tally:
    """The judgments on every word of each predicate's sentence, including the words that nobody marked."""
    tally = Tally()
    for predicate in predicates:
        tally.update(marked := predicate.marked_words(predicate.markings))
        tally[predicate.unmarked] += predicate.length - marked.total()
    return tally


def _regrouped(tally: Judgments, recode: Callable[[tuple[int, ...]], tuple[int, ...]]) -> Tally:
    regrouped = Tally()
    for codes, count in tally.items():
        regrouped[recode(codes)] += count
    return regrouped


def _table(rows: Mapping[str, tuple[int, Judgments, Judgments]], name: str) -> pd.DataFrame:
    """For each label or verb, its number of arguments and both coefficients of both tasks; the largest first."""
    figures = [
        [count, *(figure for task in map(coefficients, tallies) for figure in (task.kappa, task.alpha))]
        for count, *tallies in rows.values()
    ]
    columns = ["arguments", *(f"{task}_{figure}" for task in TASKS for figure in ("kappa", "alpha"))]
    table = pd.DataFrame(figures, pd.Index([*rows], name=name), columns).sort_index()
    return table.sort_values("arguments", ascending=False, kind="stable")


@dataclass(frozen=True, eq=False, repr=False)
class Agreement(Result, Generic[CorpusT]):
    """The agreement of two or more annotators, on the predicates that at least two of them annotated.

    `Corpus.agreement` makes one.

    Identification asks of each word of the sentence whether it is the head of an argument or, for spans, whether it
    begins one, continues one or is in none. Labelling asks which label a place gets from those who marked it.

    Attributes:
        unit: What two arguments must share to count as the same, which is `spans`, `heads` or `pointers`.
        scheme: The column whose labels were compared.

    Examples:
        >>> from rolealign import Corpus
        >>> agreement = Corpus.load("sample").agreement("propbank", "semlink")
        >>> agreement.annotators, float(agreement.overall.loc["labelling", "kappa"])
        (('propbank', 'semlink'), 1.0)
    """

    _page_maker = "rolealign.report.differences:agreement_page"

    unit: str
    scheme: str
    _sides: Sides
    _corpus: Callable[[Graph], CorpusT]

    @property
    def annotators(self) -> tuple[str, ...]:
        """The annotators' names, which are those of their layers or, if two are alike, `first`, `second` and so on."""
        return tuple(side.name for side in self._sides.sides)

    @property
    def provenance(self) -> Provenance:
        """The resources behind all the annotations."""
        return self._sides.graph.provenance

    @property
    def coverage(self) -> pd.DataFrame:
        """How many documents, sentences and propositions each annotator has, and how many all have (`paired`)."""
        return self._sides.coverage()

    @cached_property
    def _items(self) -> Items:
        return Items(self._sides, Unit(self.unit), self.scheme, whole=True, wanted=self._sides.shared_by_two)

    @cached_property
    def _predicates(self) -> list[MarkedPredicate]:
        return [*adjudication.marked_predicates(self._sides, self._items, with_words=self.unit != Unit.POINTERS)]

    @cached_property
    def _markings(self) -> list[Marking]:
        return [marking for predicate in self._predicates for marking in predicate.markings]

    @cached_property
    def _disputed_frames(self) -> dict[int, tuple[str | None, ...]]:
        """Each annotator's frame, for the predicates to which they give different ones."""
        sense = self._sides.graph.scheme(self.scheme).sense
        if sense == schemes.ROLESET:
            return {}
        every = np.arange(len(self._sides.graph.propositions))
        frames = zip(*(tables.values(side.at("propositions", sense, every)) for side in self._sides.sides), strict=True)
        return {row: each for row, each in enumerate(frames) if len(set(each) - {None}) > 1}

    def _answers(self, marking: Marking) -> list[str | None]:
        """Each annotator's label. Elements of different frames are different, even if they have one name."""
        given = [item and item.label for item in marking.items]
        if frames := self._disputed_frames.get(marking.proposition):
            return [label and f"{frame}.{label}" for frame, label in zip(frames, given, strict=True)]
        return given

    @cached_property
    def _codes(self) -> dict[str | None, int]:
        names = {label for marking in self._markings for label in (*marking.labels, *self._answers(marking)) if label}
        return {None: ABSENT, **{name: code for code, name in enumerate(sorted(names))}}

    def _labelling(self, marked: Iterable[Marking]) -> Tally:
        return Counter(tuple(self._codes[answer] for answer in self._answers(marking)) for marking in marked)

    @cached_property
    def _tallies(self) -> tuple[Tally, Tally]:
        return _identification(self._predicates), self._labelling(self._markings)

    @property
    def notices(self) -> tuple[str, ...]:
        """Sentences that say what was aligned or left out."""
        notices = [*self._sides.notices(self.scheme), *self._items.notices()]
        if alone := int((self._sides.have.sum(axis=0) == 1).sum()):
            notices.append(f"Predicates that only one annotator has are not in κ or α: {alone:,}.")
        if wordless := sum(not predicate.length for predicate in self._predicates):
            notices.append(
                "κ and α for identification count the words that nobody marked, so they leave out the predicates whose"
                f" arguments were compared without words: {wordless:,} of {len(self._predicates):,}."
            )
        return tuple(notices)

    @cached_property
    def overall(self) -> pd.DataFrame:
        """For `identification` and `labelling`: the `items`, the `observed` agreement, `kappa` and `alpha`."""
        rows = [coefficients(tally) for tally in self._tallies]
        return pd.DataFrame(rows, pd.Index(TASKS, name="task"), [*Coefficients._fields])

    @cached_property
    def found_by_both(self) -> float:
        """How often an argument that one annotator marked was marked by another too. For two it is unlabelled F1."""
        both = chances = 0
        for predicate in self._predicates:
            for marking in predicate.markings:
                marked = len(marking.items) - marking.items.count(None)
                both += marked * (marked - 1)
                chances += marked * (sum(predicate.present) - 1)
        return both / chances if chances else nan

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """Cohen's κ of each two annotators, for identification and for labelling."""
        rows = {
            (self.annotators[one], self.annotators[other]): [
                coefficients(_regrouped(tally, itemgetter(one, other))).kappa for tally in self._tallies
            ]
            for one, other in combinations(range(len(self.annotators)), 2)
        }
        index = pd.MultiIndex.from_tuples([*rows], names=["first", "second"])
        return pd.DataFrame([*rows.values()], index, [f"{task}_kappa" for task in TASKS])

    @cached_property
    def by_label(self) -> pd.DataFrame:
        """For each label, identification of the arguments that anyone gave it, and labelling as it or as another."""
        # For a label, every word counts as unmarked except those of the arguments that someone gave that label.
        words, marked, counts = Tally(), defaultdict[str, Tally](Tally), Counter[str]()
        for predicate in self._predicates:
            words[predicate.unmarked] += predicate.length
            for label in {label for marking in predicate.markings for label in marking.labels}:
                with_label = [marking for marking in predicate.markings if label in marking.labels]
                marked[label].update(its_words := predicate.marked_words(with_label))
                marked[label][predicate.unmarked] -= its_words.total()
                counts[label] += len(with_label)
        for tally in marked.values():
            tally.update(words)

        def against_others(code: int) -> Tally:
            return _regrouped(
                self._tallies[1],
                lambda codes: tuple(given if given == ABSENT else int(given == code) for given in codes),
            )

        return _table(
            {name: (count, marked[name], against_others(self._codes[name])) for name, count in counts.items()}, "label"
        )

    @cached_property
    def by_verb(self) -> pd.DataFrame:
        """Both tasks for each lemma. A coefficient is NaN where only one category was ever given."""
        verbs: dict[str, list[MarkedPredicate]] = defaultdict(list)
        for predicate in self._predicates:
            verbs[predicate.lemma or NONE].append(predicate)
        rows = {}
        for lemma, predicates in verbs.items():
            marked = [marking for predicate in predicates for marking in predicate.markings]
            rows[lemma] = (len(marked), _identification(predicates), self._labelling(marked))
        return _table(rows, "lemma")

    @cached_property
    def _disputes(self) -> adjudication.Disputes:
        return adjudication.Disputes(self._sides, self._predicates, self.scheme)

    @property
    def disagreements(self) -> pd.DataFrame:
        """A row for each argument or sense in dispute, with a column for each annotator and an empty `decision`."""
        return self._disputes.table.copy()

    def write_disagreements(self, path: str | os.PathLike[str]) -> None:
        """Write `disagreements` as a file for a spreadsheet.

        Args:
            path: A new file, which is a workbook if its name ends in `.xlsx` and else CSV. A file that exists may hold
                decisions, and is never replaced.

        Examples:
            >>> from rolealign import Corpus
            >>> Corpus.load("sample").agreement("propbank", "semlink").write_disagreements("disputes.csv")
        """
        adjudication.write(self._disputes.table, path)

    def adjudicate(self, decisions: pd.DataFrame | str | os.PathLike[str]) -> CorpusT:
        """Make one annotation from all that the annotators agree on and all that was decided.

        Args:
            decisions: The table of `disagreements`, or its file. A `decision` is a label, a roleset, an annotator's
                name, or `(none)` for no argument. Where it is blank the first annotator's opinion stands, with a
                warning.

        Returns:
            A corpus with one layer, `adjudicated`.

        Examples:
            >>> from rolealign import Corpus
            >>> first = Corpus.load("sample")
            >>> agreement = first.agreement(first.select(core=True))
            >>> len(agreement.adjudicate(agreement.disagreements.assign(decision="second")))
            316
        """
        return self._corpus(self._disputes.adjudicated(decisions))

    def __repr__(self) -> str:
        figures = (
            f"{task} κ {kappa:.3f}, α {alpha:.3f}"
            for task, kappa, alpha in zip(TASKS, self.overall["kappa"], self.overall["alpha"], strict=True)
        )
        title = f"<Agreement of {', '.join(self.annotators)} on {self.unit}: {'; '.join(figures)}>"
        return "\n".join([title, *self.notices])


def _labelling_layers(graph: Graph, scheme: str) -> list[str]:
    read = (annotation for annotation in graph.annotations if not annotation.layer.derivation)
    column = graph.scheme(scheme).ungrouped.name
    return [*dict.fromkeys(annotation.layer.name for annotation in read if column in annotation.arguments)]


def agreement(
    graph: Graph, others: Sequence[Graph | str], scheme: str, unit: str | None, corpus: Callable[[Graph], CorpusT]
) -> Agreement[CorpusT]:
    """Among the named layers of `graph`, among all that label `scheme`, or between `graph` and other graphs."""
    graphs = [other for other in others if isinstance(other, Graph)]
    names = [other for other in others if isinstance(other, str)]
    if (graphs and names) or len(graphs) + len(names) < len(others):
        raise RoleAlignError("give either the names of this corpus's layers, or other corpora")
    if graphs:
        compared = side_by_side.of_corpora(side_by_side.named([graph, *graphs]))
    else:
        names = [*dict.fromkeys(names)] or _labelling_layers(graph, scheme)
        if len(names) < 2:
            raise RoleAlignError(
                f"agreement needs two layers with {scheme} labels, and has {names[0] if names else 'none'}; name more"
                " of them, or give another corpus"
            )
        compared = side_by_side.of_layers(graph, names)
    compared.check_scheme(scheme)
    if not compared.shared_by_two.any():
        raise RoleAlignError("no two of the annotators have a predicate in common; check that they annotate one text")
    return Agreement(choose_unit(compared, unit).value, scheme, compared, corpus)
