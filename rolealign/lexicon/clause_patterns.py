"""The patterns of roles, functions and markers in which a corpus uses verbs, each matched to its class's frames."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import permutations
from typing import NamedTuple

import pandas as pd

from rolealign import labels
from rolealign.graph import proposition_tables, schema, tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.tables import Cells, Ids, Mask
from rolealign.lexicon import frame_shapes
from rolealign.lexicon.entries import Lexicon
from rolealign.lexicon.frame_shapes import Observed, Shape
from rolealign.lexicon.spellings import Names
from rolealign.lexicon.verb_classes import Frame

#: Why a proposition is not compared with VerbNet's frames. The first that holds is given.
NO_VERB = "a predicate that is no verb"
NO_CLASS = "no VerbNet class"
UNKNOWN_CLASS = "a class that this VerbNet lacks"
NO_FRAMES = "a class without frames"
NO_ROLE = "a numbered argument without a VerbNet role"
FOREIGN_ROLE = "a role that the class lacks"
NO_SYNTAX = "no argument with a grammatical function"
REASONS = (NO_VERB, NO_CLASS, UNKNOWN_CLASS, NO_FRAMES, NO_ROLE, FOREIGN_ROLE, NO_SYNTAX)
#: Every way of giving a frame's open roles to unlabelled arguments is tried, for up to this many roles. No published
#: frame has more.
_MOST_OPEN_ROLES = 6

spelt = proposition_tables.speller(["verbnet", "function", "marker"])


class Use(NamedTuple):
    """The propositions that have one verb, class, voice and pattern. Unless there is a `reason`, they were compared.

    `fitting` has the frames that they may be uses of, and `clear` the frames that their annotation singles out. Where
    an argument has no role, `fitting` has those that would fit if it had the right one.
    """

    lemma: str | None
    verbnet_class: str | None
    voice: str | None
    arguments: tuple[Observed, ...]
    propositions: Ids
    reason: str | None = None
    fitting: tuple[Frame, ...] = ()
    clear: tuple[Frame, ...] = ()


class Matcher:
    """The newest VerbNet of a graph, as shapes."""

    def __init__(self, graph: Graph, names: Names) -> None:
        self._graph, self.names, self.classes = graph, names, Lexicon(graph.tables).classes
        self._shapes, self._fit = cache(self._shapes_of), cache(frame_shapes.fit)
        self._tried_classes = cache(self._try_classes)

    def __reduce__(self) -> tuple[object, ...]:
        return Matcher, (self._graph, self.names)

    def classes_listing(self, lemma: str) -> list[str]:
        return self.names.classes_of.get(lemma, [])

    def class_of(self, name: str, lemma: str | None) -> str | None:
        """The class as this VerbNet numbers it. If just one subclass of it lists the verb, that subclass."""
        current, listing = self.names.in_verbnet(name, lemma or ""), self.classes_listing(lemma or "")
        below = {other for other in listing if other.startswith(f"{current}-")}
        return below.pop() if len(below) == 1 and current not in listing else current

    def _shapes_of(self, name: str) -> list[Shape]:
        return [frame_shapes.shape(frame, self.names.role) for frame in self.classes[name].frames]

    def _completes(self, shape: Shape, use: Use) -> bool:
        """Whether the use would fit the frame if its unlabelled arguments had some of the frame's other roles."""
        labelled = tuple(argument for argument in use.arguments if argument.role)
        unlabelled = [argument for argument in use.arguments if not argument.role]
        free = {place.role for place in shape.places}.difference(argument.role for argument in labelled)
        return len(free) <= _MOST_OPEN_ROLES and any(
            self._fit(
                shape,
                (*labelled, *(Observed(role, *each[1:]) for role, each in zip(roles, unlabelled, strict=True))),
                use.voice,
            )[0]
            for roles in permutations(sorted(free), len(unlabelled))
        )

    def matched(self, use: Use, pos: str | None) -> Use:
        """`use` with the frames that it fits, or with the reason why it cannot be compared."""
        name = use.verbnet_class and self.class_of(use.verbnet_class, use.lemma)
        if pos not in (None, "verb"):
            return use._replace(reason=NO_VERB)
        if not name:
            return use._replace(reason=UNKNOWN_CLASS if use.verbnet_class else NO_CLASS)
        roles = {argument.role for argument in use.arguments}
        faults = {
            NO_FRAMES: not self._shapes(name),
            NO_ROLE: None in roles,
            FOREIGN_ROLE: not roles <= self.names.class_roles[name],
            NO_SYNTAX: not any(argument.function for argument in use.arguments),
        }
        frames = zip(self.classes[name].frames, self._shapes(name), strict=True)
        if fault := next((reason for reason, holds in faults.items() if holds), None):
            completed = fault == NO_ROLE and not faults[NO_SYNTAX]
            fitting = (frame for frame, shape in frames if completed and self._completes(shape, use))
            return use._replace(verbnet_class=name, reason=fault, fitting=tuple(fitting))
        fits = [(frame, shape, *self._fit(shape, use.arguments, use.voice)) for frame, shape in frames]
        single = len({shape.places for _, shape, fitting, _ in fits if fitting and shape.plain}) == 1
        return use._replace(
            verbnet_class=name,
            fitting=tuple(frame for frame, _, fitting, _ in fits if fitting),
            clear=tuple(frame for frame, _, _, shown in fits if shown and single),
        )

    @cached_property
    def _with_role(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for name, roles in self.names.class_roles.items():
            for role in roles if self._shapes(name) else ():
                found[role].add(name)
        return found

    def _try_classes(self, arguments: Sequence[Observed], voice: str | None) -> list[tuple[str, bool]]:
        """For each class that has these roles, its family and whether one of its frames fits."""
        return [
            (labels.verbnet_family(name), any(self._fit(shape, arguments, voice)[0] for shape in self._shapes(name)))
            for name in set.intersection(*(self._with_role[argument.role] for argument in arguments))
        ]

    def share_in_other_classes(self, use: Use) -> float | None:
        """Of the unrelated classes that have the roles of a use too, the share with a frame that it fits."""
        its_family = labels.verbnet_family(use.verbnet_class or "")
        others = [fits for family, fits in self._tried_classes(use.arguments, use.voice) if family != its_family]
        return sum(others) / len(others) if others else None


def observed(graph: Graph, roles: Cells) -> pd.DataFrame:
    """Each argument's role, function and marker. Where the syntax has no words, the label may have the preposition.

    SPR's `other` includes obliques and indirect objects, and so tells nothing here.
    """
    arguments = graph.arguments
    vague = arguments["function"].isin(["other"]) & arguments["function_source"].isin(["spr"])
    marker = tables.filled(arguments[schema.MARKER].array, arguments["preposition"].array)
    prepositional = ~arguments["function"].isin(["subject", "object", "indirect_object"])
    return pd.DataFrame(
        {
            "role": tables.as_labels(roles),
            "function": arguments["function"].mask(vague),
            "marker": pd.Series(marker).where(prepositional),
        }
    )


def labelled(graph: Graph, within: Mask | None, *, inferred: bool) -> tuple[pd.Series, pd.Series]:
    """Each argument's role and each proposition's class, but no class outside the propositions `within`."""
    roles, classes = (
        table[name] if inferred else annotated(table, name)
        for table, name in ((graph.arguments, "verbnet"), (graph.propositions, "verbnet_class"))
    )
    return roles, classes if within is None else classes.where(within)


def uses(graph: Graph, matcher: Matcher, within: Mask | None = None, *, inferred: bool = True) -> list[Use]:
    """Every proposition `within` is in one use. A modifier counts only if it has a VerbNet role."""
    roles, classes = labelled(graph, within, inferred=inferred)
    kept = graph.core() | roles.notna().to_numpy()
    kept &= classes.notna().to_numpy()[graph.proposition_of]
    arguments = observed(graph, tables.map_labels(roles, matcher.names.role))[kept]
    numbers, patterns = proposition_tables.patterns(arguments, graph.proposition_of[kept], len(classes))
    described = graph.propositions[["lemma", "voice", "pos"]].assign(verbnet_class=classes, pattern=numbers)
    found = []
    for row, propositions in proposition_tables.grouped(described if within is None else described[within]):
        pattern = tuple(map(Observed._make, patterns[row["pattern"]]))
        use = Use(row.get("lemma"), row.get("verbnet_class"), row.get("voice"), pattern, propositions)
        found.append(matcher.matched(use, row.get("pos")))
    return found
