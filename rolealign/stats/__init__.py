"""Distributions, information, role sets, hierarchies and resampling; docs/statistics.md is the manual.

`import rolealign` imports this package, so scipy is imported inside the functions that use it.
"""

from rolealign.stats.alternations.rates import verb_rates
from rolealign.stats.alternations.study import Alternation, alternation
from rolealign.stats.analysis import Options, Population, Predicates
from rolealign.stats.animates import Animacy, animacy
from rolealign.stats.associations import association
from rolealign.stats.comparison import Comparison, compare
from rolealign.stats.cooccurrence import RoleSets, role_sets
from rolealign.stats.error_reduction import Generalisation, generalisation
from rolealign.stats.group_comparison import GroupComparison, compare_groups
from rolealign.stats.headline import Intervals, intervals
from rolealign.stats.inventory import Inventories, JointTables, inventories, joint_tables
from rolealign.stats.meaning import ProtoRoles, proto_roles
from rolealign.stats.measures import (
    agreement,
    conditional_entropy,
    distribution,
    entropy,
    error_rate_reduction,
    joint_entropy,
    majority_baseline,
    mutual_information,
    symmetric_uncertainty,
)
from rolealign.stats.syntax import GrammaticalFunctions, Hierarchy, grammatical_functions, hierarchy

__all__ = [
    "Alternation",
    "Animacy",
    "Comparison",
    "Generalisation",
    "GrammaticalFunctions",
    "GroupComparison",
    "Hierarchy",
    "Intervals",
    "Inventories",
    "JointTables",
    "Options",
    "Population",
    "Predicates",
    "ProtoRoles",
    "RoleSets",
    "agreement",
    "alternation",
    "animacy",
    "association",
    "compare",
    "compare_groups",
    "conditional_entropy",
    "distribution",
    "entropy",
    "error_rate_reduction",
    "generalisation",
    "grammatical_functions",
    "hierarchy",
    "intervals",
    "inventories",
    "joint_entropy",
    "joint_tables",
    "majority_baseline",
    "mutual_information",
    "proto_roles",
    "role_sets",
    "symmetric_uncertainty",
    "verb_rates",
]
