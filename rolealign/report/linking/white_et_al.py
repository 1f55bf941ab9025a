"""The figures printed in White et al., Computational Linking Theory. They are shown, never computed with."""

#: Tables 1 and 2.
COUNTS = {
    "full": {"subject": 5041, "object": 2902, "oblique": 1253, "indirect_object": 28}
    | {"NP V NP": 2342, "NP V": 1508, "NP V PP+": 625, "NP V NP PP+": 544, "NP V NP NP": 22},
    "verbnet subset": {"subject": 2357, "object": 1307, "oblique": 382, "indirect_object": 18}
    | {"NP V NP": 1144, "NP V": 823, "NP V PP+": 221, "NP V NP PP+": 157, "NP V NP NP": 12},
}

#: Tables 3 and 6: F1, precision and recall for the subject or the true pair, then for the other class.
_SCORES = {
    ("full", "propbank", "local"): ((0.87, 1.00, 0.77), (0.87, 0.77, 0.99)),
    ("full", "spr", "local"): ((0.84, 0.86, 0.82), (0.79, 0.77, 0.81)),
    ("verbnet subset", "propbank", "local"): ((0.87, 0.96, 0.80), (0.86, 0.78, 0.95)),
    ("verbnet subset", "spr", "local"): ((0.84, 0.87, 0.81), (0.79, 0.77, 0.83)),
    ("verbnet subset", "verbnet", "local"): ((0.85, 0.82, 0.87), (0.78, 0.81, 0.75)),
    ("full", "propbank", "global"): ((0.99, 0.99, 0.99), (0.99, 0.99, 0.99)),
    ("full", "spr", "global"): ((0.93, 0.94, 0.93), (0.94, 0.93, 0.94)),
    ("verbnet subset", "propbank", "global"): ((0.99, 0.99, 0.99), (0.99, 0.99, 0.99)),
    ("verbnet subset", "spr", "global"): ((0.94, 0.94, 0.94), (0.94, 0.94, 0.94)),
    ("verbnet subset", "verbnet", "global"): ((0.97, 0.97, 0.97), (0.97, 0.97, 0.97)),
    ("full", "discrete", "local"): ((0.80, 0.73, 0.89), (0.79, 0.88, 0.72)),
    ("full", "simplex", "local"): ((0.84, 0.80, 0.87), (0.85, 0.88, 0.81)),
    ("full", "ball", "local"): ((0.84, 0.82, 0.85), (0.85, 0.87, 0.84)),
    ("full", "discrete", "global"): ((0.91, 0.91, 0.92), (0.91, 0.92, 0.91)),
    ("full", "simplex", "global"): ((0.98, 0.98, 0.98), (0.98, 0.98, 0.98)),
    ("full", "ball", "global"): ((0.97, 0.97, 0.97), (0.97, 0.97, 0.97)),
}

#: Table 4: subject, object, indirect object, oblique.
TRUE_PROBABILITY = {
    ("full", "propbank", "local"): (0.82, 0.75, 0.84, 0.85),
    ("full", "spr", "local"): (0.80, 0.73, 0.71, 0.68),
    ("verbnet subset", "verbnet", "local"): (0.81, 0.67, 0.73, 0.71),
    ("full", "propbank", "global"): (0.96, 0.96, 0.99, 0.97),
    ("full", "spr", "global"): (0.91, 0.90, 0.84, 0.86),
    ("verbnet subset", "verbnet", "global"): (0.96, 0.95, 1.00, 0.94),
}

#: The largest entry in each row of Table 5.
BEST_CORRELATION = {"ARG0": 0.55, "ARG1": 0.50, "ARG2": 0.22, "ARG3": 0.14, "ARG4": 0.17, "ARG5": 0.07}


def scores(key: tuple[str, str, str, str | None], name: str) -> tuple[float, float, float] | None:
    """F1, precision and recall of the class `name`, if the paper ran this evaluation."""
    both = _SCORES.get(key[:3]) if key[3] in (None, "paper") else None
    return None if both is None else both[name not in ("subject", "true")]
