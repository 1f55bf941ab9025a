"""Linking theories: test your own, or those of White et al., Computational Linking Theory, and their SPROLIM."""

from rolealign.linking.evaluation import Evaluation, PairedTest
from rolealign.linking.experiment import Experiment, evaluate
from rolealign.linking.linking_model import LinkingModel
from rolealign.linking.replication import replicate
from rolealign.linking.settings import NotFittedError
from rolealign.linking.sprolim.estimator import Sprolim
from rolealign.linking.sprolim.number_of_roles import RoleSelection, select_roles
from rolealign.linking.sprolim.stability import RoleStability, role_stability
from rolealign.linking.study import Study
from rolealign.linking.theory import THEORIES, Theory

__all__ = [
    "THEORIES",
    "Evaluation",
    "Experiment",
    "LinkingModel",
    "NotFittedError",
    "PairedTest",
    "RoleSelection",
    "RoleStability",
    "Sprolim",
    "Study",
    "Theory",
    "evaluate",
    "replicate",
    "role_stability",
    "select_roles",
]
