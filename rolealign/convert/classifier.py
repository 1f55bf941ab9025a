"""The model that labels roles for which there is neither a map nor an example."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from rolealign.convert.features import Question
from rolealign.methods.arrays import Floats

#: The weight of each kind of `evidence` before any calibration.
UNCALIBRATED = (4.0, 0.0, 0.0, 0.6)
#: The score of a label that training never saw; the machine's margins run from about -1 to 1.
_UNSEEN = -2.0


class Example(NamedTuple):
    """A training example. The weights of those of one role of one roleset add up to 1, however frequent it is."""

    question: Question
    label: str
    weight: float


class Classifier:
    """A linear support vector machine for each role alone, and a table of which labels go together."""

    def __init__(
        self, examples: Sequence[Example], labels: Sequence[str], features: Callable[[Question], Mapping[str, float]]
    ) -> None:
        self._features, self._size = features, len(labels)
        answers = np.array([labels.index(each.label) for each in examples], dtype=np.int64)
        self._seen = np.unique(answers)
        self._vectorizer = DictVectorizer()
        self._machine = LinearSVC(C=0.25, dual=True, tol=0.05, random_state=0)
        if len(self._seen) > 1:
            matrix = self._vectorizer.fit_transform([features(each.question) for each in examples])
            matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
            with warnings.catch_warnings():  # calibration measures the fit as it is
                warnings.simplefilter("ignore", ConvergenceWarning)
                warnings.filterwarnings("ignore", "The number of unique classes")
                self._machine.fit(matrix, answers, sample_weight=[each.weight for each in examples])
        self._affinity = self._affinities(examples, answers)

    def _affinities(self, examples: Sequence[Example], answers: npt.NDArray[np.int64]) -> dict[tuple[str, str], Floats]:
        """For two source labels of one roleset: observed over expected counts of each pair of answers."""
        types: dict[object, dict[str, Floats]] = defaultdict(lambda: defaultdict(lambda: np.zeros(self._size)))
        for (question, _, weight), answer in zip(examples, answers, strict=True):
            types[question.lemma, question.group][question.label][answer] += weight
        counts: dict[tuple[str, str], Floats] = defaultdict(lambda: np.zeros((self._size, self._size)))
        for roles in types.values():
            for one, other in permutations(roles, 2):
                counts[one, other] += np.outer(roles[one], roles[other])
        return {
            pair: (seen + 0.5) / (np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum() + 0.5)
            for pair, seen in counts.items()
        }

    def _margins(self, questions: Sequence[Question]) -> Floats:
        margins = np.full((len(questions), self._size), _UNSEEN)
        if len(self._seen) > 1 and questions:
            found = self._machine.decision_function(self._vectorizer.transform(map(self._features, questions)))
            margins[:, self._seen] = found if found.ndim > 1 else np.column_stack([-found, found])
        else:
            margins[:, self._seen] = _UNSEEN + 1
        return margins

    def evidence(self, questions: Sequence[Question]) -> Floats:
        """For each question and label, the four numbers that calibration weighs.

        They are the margin, its parts above -0.7 and above 0, and the log of how well the label goes with the likely
        labels of the roleset's other roles.
        """
        asked = list(dict.fromkeys([*questions, *(other for each in questions for other in each.others())]))
        row = {question: n for n, question in enumerate(asked)}
        margins = self._margins(asked)
        alone = softmax(UNCALIBRATED[0] * margins, axis=1)
        fit = np.zeros((len(questions), self._size))
        for n, question in enumerate(questions):
            for other in question.others():
                if (affinity := self._affinity.get((question.label, other.label))) is not None:
                    fit[n] += np.log(affinity @ alone[row[other]])
        margin = margins[[row[each] for each in questions]]
        return np.stack([margin, np.maximum(margin + 0.7, 0), np.maximum(margin, 0), fit], axis=-1)


def probabilities(evidence: Floats, scales: Sequence[float]) -> Floats:
    """For each question, the probability of each label."""
    return np.asarray(softmax(evidence @ np.array(scales), axis=1))


def calibrate(evidence: Floats, answers: Sequence[int], weights: Sequence[float]) -> tuple[float, ...]:
    """The scales under which held-out answers are likeliest; a weak prior keeps them sane on few examples."""

    def loss(scales: Floats) -> float:
        logs = log_softmax(evidence @ scales, axis=1)[np.arange(len(answers)), answers]
        return float(((scales - UNCALIBRATED) ** 2).sum() / 8 - logs @ np.array(weights))

    return tuple(minimize(loss, UNCALIBRATED, bounds=[(0.1, None), (None, None), (None, None), (0, 2)]).x)
