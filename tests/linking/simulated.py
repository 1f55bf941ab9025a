"""Corpora drawn from SPROLIM itself, with the parameters that were planted."""

import numpy as np
import pandas as pd
from scipy.special import expit

from rolealign import Corpus
from rolealign.linking.sprolim.likelihood import Parameters

PROPERTIES = [
    "awareness",
    "change_of_location",
    "change_of_state",
    "created",
    "instigation",
    "sentient",
    "stationary",
    "volition",
]
PLANTED = Parameters(
    mixtures=None,
    ratings=np.array(
        [[5, 2, -1, -1, 5, 5, 0, 5], [5, 5, 0, 0, -1, 4, -1, -1], [-1, -1, 5, 4, -1, -1, 5, -1]], dtype=float
    ),
    applicability=np.array([[2.0] * 8, [2, -1] * 4, [-1, 1, 2, 2] * 2]),
    cutpoints=np.array([0, 1.0, 2.5, 3.5]),
    linking=np.array([3.0, -0.5, -3.0]),
)


def draw(n_verbs=40, clauses_per_verb=15, seed=0):
    """A frame of two-argument clauses, and the mixtures of its types: ARG0 and ARG1 of each verb in turn.

    The ratings follow the model. One argument of each clause is the subject, more often the one whose
    mixture leans that way.
    """
    rng = np.random.default_rng(seed)
    mixtures = np.stack([rng.dirichlet(a, n_verbs) for a in ([1, 0.3, 0.1], [0.1, 0.4, 0.8])], 1).reshape(-1, 3)
    rows = []
    for clause in range(n_verbs * clauses_per_verb):
        verb = clause % n_verbs
        lean = mixtures[2 * verb : 2 * verb + 2] @ PLANTED.linking
        subject = int(rng.random() < expit(lean[1] - lean[0]))
        for number in (0, 1):
            roles = rng.choice(3, len(PROPERTIES), p=mixtures[2 * verb + number])
            cell = roles, np.arange(len(PROPERTIES))
            latent = PLANTED.ratings[cell] + rng.logistic(size=len(roles))
            applies = rng.random(len(roles)) < expit(PLANTED.applicability[cell])
            ratings = applies * (1 + np.searchsorted(PLANTED.cutpoints, latent))
            rows.append(
                {
                    "proposition": clause,
                    "lemma": f"verb{verb:03}",
                    "roleset": f"verb{verb:03}.01",
                    "propbank": f"ARG{number}",
                    "function": "subject" if number == subject else "oblique" if verb % 4 == 0 else "object",
                    **{f"spr_{name}": value for name, value in zip(PROPERTIES, ratings, strict=True)},
                }
            )
    return pd.DataFrame(rows), mixtures


def corpus_of(*clauses, times=1):
    """A corpus from clauses, each a list of arguments as dictionaries."""
    rows = [{"proposition": i, **row} for i, clause in enumerate(clauses * times) for row in clause]
    return Corpus.from_frame(pd.DataFrame(rows))
