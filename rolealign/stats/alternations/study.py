"""An alternation, from the search to the model."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import pandas as pd

from rolealign.base.errors import RoleAlignError, as_names
from rolealign.base.wording import listed
from rolealign.convert.notices import heading
from rolealign.corpus import Corpus
from rolealign.graph import selection, tables
from rolealign.graph.graph import Graph
from rolealign.graph.provenance import Provenance
from rolealign.graph.tables import Ids
from rolealign.methods import resampling
from rolealign.methods.resampling import RandomState, Resampling
from rolealign.methods.result import Result
from rolealign.stats.alternations import design, model, preferences, uses
from rolealign.stats.alternations.uses import Uses
from rolealign.stats.alternations.variants import WITHOUT, Described, Variant, defined
from rolealign.stats.analysis import NoDataError, graph_of

_RESAMPLES = 1000


@dataclass(frozen=True, eq=False, repr=False)
class Alternation(Result):
    """The result of `alternation`.

    Attributes:
        name: That of a shipped alternation, or None.
        variants: Their names. The first is the one that the others are compared with.
        table: A row for each use, with its `variant`, its verb, its place, its sentence as `context`, and for each
            slot the text and the features, as in `theme_length`. A flag is 1 or 0, and what is missing is NaN.
        by_verb: For each verb, the count of each variant, all its `uses`, and the first variant's `share` with its
            interval. `prefers` names the variant that it takes clearly more often than the other verbs do, if any, by
            Fisher's `p_value` corrected for the number of verbs (`q_value`).
        coefficients: For each predictor and each later `variant`, the `estimate` of how it changes the log odds of
            that variant against the first, with its interval and `p_value`. A length counts in doublings.
        accuracy: On held-out text, that of the `model` and of the `verb_only`, and the `gain` with its interval and
            `p_value`. It is empty if there is no model.
        left_out: A row for each `proposition` that was left out, with the `reason`, and whether that was from the
            whole `study` or only from the `model` (`part`).
        notices: What could not be estimated, and why.
        provenance, settings: How the result was made.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> study = stats.alternation(Corpus.load("sample"), "dative")
        >>> study.table.loc[0, ["variant", "context"]].tolist()
        ['double object', 'The baker *gave* [recipient her] [theme a bun] , and she ate it on the steps .']
    """

    _page_maker = "rolealign.report.alternation:page"

    name: str | None
    variants: tuple[str, ...]
    table: pd.DataFrame
    by_verb: pd.DataFrame
    coefficients: pd.DataFrame
    accuracy: Mapping[str, float]
    left_out: pd.DataFrame
    notices: Sequence[str]
    provenance: Provenance
    settings: Mapping[str, object]
    _uses: Uses = field(repr=False)

    def __repr__(self) -> str:
        counts = ", ".join(f"{variant} {self.by_verb[variant].sum():,}" for variant in self.variants)
        return f"<Alternation: {counts}>"


def _refuse_nothing(found: Uses) -> None:
    if not len(found.propositions):
        reasons = [f"{len(rows):,} {reason}" for reason, rows in found.left_out.items() if len(rows)]
        advice = "; to supply the syntax, read trees or dependencies too" if len(found.left_out[uses.UNDECIDED]) else ""
        raise NoDataError("; ".join(["no proposition fits exactly one variant", *reasons]) + advice)


def _left_out(by_part: Mapping[str, Mapping[str, Ids]]) -> pd.DataFrame:
    rows = [
        (proposition, part, reason)
        for part, reasons in by_part.items()
        for reason, propositions in reasons.items()
        for proposition in propositions.tolist()
    ]
    types = {"proposition": "int64", "part": "category", "reason": "category"}
    return tables.plain(pd.DataFrame(rows, columns=list(types)).astype(types))


def _described(variant: Variant) -> dict[str, object]:
    """A variant's conditions, as the settings record them."""
    slots: dict[str, object] = {slot: selection.for_provenance(where) for slot, where in variant.slots.items()}
    return slots | ({WITHOUT: [*map(selection.for_provenance, variant.without)]} if variant.without else {})


def _predictors(table: pd.DataFrame, found: Uses, named: list[str] | None) -> tuple[list[str], list[str]]:
    """The predictors, and what must be said of them."""
    if named is not None:
        for name in {"variant", "lemma"}.intersection(named):
            raise RoleAlignError(f"{name} cannot be a predictor: the model predicts the variant, and has the verb")
        return named, []
    known, unknown = design.usual_predictors(table, found.shared_slots)
    notice = f"Too few uses have a value for {listed(unknown)}, so the model does without."
    return known, [notice] if known and unknown else []


def _provenance(graph: Graph, found: Uses, predictors: Sequence[str]) -> Provenance:
    """Without the notices about a conversion whose labels the study does not use."""
    descriptions = [where for variant in found.variants for where in (*variant.slots.values(), *variant.without)]
    used = " ".join([*predictors, *(column for where in descriptions for column in where)])
    idle = tuple(heading(scheme) for scheme in graph.schemes if scheme not in used)
    notices = tuple(notice for notice in graph.provenance.notices if not notice.startswith(idle))
    return replace(graph.provenance, notices=notices)


def _why_no_model(predictors: Sequence[str], found: Uses) -> str:
    if predictors:
        reason = f"no verb is left that has {design.FEWEST_USES} uses and more than one variant"
    elif found.shared_slots:
        reason = "it has no predictor; the usual ones need the words of the arguments"
    else:
        reason = "no slot has the same name in every variant, so their features cannot be compared"
    return f"There is no model, because {reason}."


def alternation(
    corpus: Corpus,
    variants: str | Described,
    *,
    verbs: str | Iterable[str] | None = None,
    predictors: str | Iterable[str] | None = None,
    confidence: float = 0.95,
    random_state: RandomState = 0,
) -> Alternation:
    """Find the uses of an alternation, count them by verb, and model the choice between its variants.

    Args:
        corpus: The corpus to search.
        variants: `dative`, `causative`, `locative`, `conative`, `transitivity` or `passive`. Or else, for each of two
            or more variants, its named slots, each with a dictionary of conditions as `Corpus.having` takes them.
            Under the name `without` a variant lists the arguments that it must not have.
        verbs: The lemmas to study, in place of a shipped alternation's own list or of all.
        predictors: Columns of `Alternation.table`, or of `to_frame` for the proposition (`genre`) or for a slot
            (`theme_verbnet`). By default they are the length, `pronoun`, `definite` and `animate` of each slot that
            all variants have.
        confidence: The level of the intervals.
        random_state: The seed of the folds, and of the test of the model's gain.

    Examples:
        >>> from rolealign import Corpus, stats
        >>> theme = {"propbank": "ARG1"}
        >>> variants = {
        ...     "double object": {"recipient": {"propbank": "ARG2", "function": "indirect_object"}, "theme": theme},
        ...     "to": {"recipient": {"propbank": "ARG2", "marker": "to"}, "theme": theme},
        ... }
        >>> stats.alternation(Corpus.load("sample"), variants).by_verb.index[0]
        'give'
    """
    graph = graph_of(corpus)
    how = Resampling.checked(_RESAMPLES, confidence, None, random_state, fewest=1)
    definition = defined(variants, graph)
    if verbs is not None:
        definition = definition._replace(verbs=as_names(verbs))
    found = uses.find(graph, definition)
    names = tuple(variant.name for variant in found.variants)
    for name in set(names).intersection(preferences.COLUMNS):
        raise RoleAlignError(f"the table of verbs has a column {name} of its own; give the variant another name")
    _refuse_nothing(found)
    named = None if predictors is None else as_names(predictors)
    table = uses.table(found, named or [])
    chosen, notices = _predictors(table, found, named)
    notices += [f"No proposition is a use of “{name}”." for name in names if not (table["variant"] == name).any()]

    if unused := sorted(set(as_names(verbs)) - set(table["lemma"])):
        notices.append(f"There is no use with {listed(unused)}.")

    planned = design.design(table, chosen)
    modelled = table.loc[planned.numbers.index]
    unit = None
    effects = model.Effects()
    accuracy = {}
    if chosen and len(modelled):
        unit, numbers = resampling.units(modelled, None)
        units = pd.Series(numbers, modelled.index)
        choices = model.Choices(modelled["variant"], preferences.verbs_of(modelled), units, planned.numbers)
        effects = model.effects_of(choices, names, how)
        accuracy = model.accuracy(choices, how)
    else:
        notices.append(_why_no_model(chosen, found))

    from_model = {reason: found.propositions[rows] for reason, rows in planned.left_out.items()}
    settings = {
        "variants": {variant.name: _described(variant) for variant in found.variants},
        "verbs": definition.verbs or "all",
        "predictors": chosen,
        "unit": unit,
        "confidence": how.confidence,
        "random_state": how.random_state,
    }
    return Alternation(
        name=variants if isinstance(variants, str) else None,
        variants=names,
        table=table,
        by_verb=preferences.by_verb(table, names, how.confidence),
        coefficients=effects.table(),
        accuracy=accuracy,
        left_out=_left_out({"study": found.left_out, "model": from_model}),
        notices=[*notices, *effects.messages],
        provenance=_provenance(graph, found, chosen),
        settings=settings,
        _uses=found,
    )
