"""Scoring as the CoNLL shared tasks do: spans as in 2005 (Carreras & Màrquez), heads and senses as in 2009."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rolealign.convert import conversion
from rolealign.convert.settings import Settings
from rolealign.errors import RoleAlignError, unknown
from rolealign.graph import layers, schema, tables, user_schemes
from rolealign.graph.graph import Graph
from rolealign.graph.schemes import BUILT_IN, PROPBANK, ROLESET, Declaration, described_column
from rolealign.graph.tables import Mask
from rolealign.methods.resampling import Resampling
from rolealign.scoring import damage, senses, side_by_side
from rolealign.scoring.ledger import ledger
from rolealign.scoring.scorecard import Scorecard
from rolealign.scoring.sides import Sides
from rolealign.scoring.units import Unit, choose_unit

_POLICIES = ("unique", "first")
_ALL, _SHARED = _SENTENCES = ("all", "shared")


@dataclass(frozen=True)
class Rules:
    """The arguments of `Corpus.score`."""

    unit: str | None
    scheme: str
    senses: bool | None
    convert: str | None
    sentences: str
    resampling: Resampling

    def __post_init__(self) -> None:
        if self.sentences not in _SENTENCES:
            raise unknown("choice of sentences", self.sentences, _SENTENCES)
        if self.convert is not None:
            if self.convert not in _POLICIES:
                raise unknown("policy of conversion", self.convert, _POLICIES)
            if self.scheme == PROPBANK.name:
                raise RoleAlignError("say which scheme to convert to, such as verbnet or framenet")


def _digest(gold: Graph, scheme: str, scored: Mask) -> str:
    """Stands for what gold annotates, wherever its files lie, and for which of its sentences are `scored`."""
    columns = {
        "propositions": ["sentence_id", "predicate", ROLESET],
        "arguments": ["proposition", PROPBANK.name, scheme, "span", "parts", "head_word", "pointer"],
    }
    sense = gold.scheme(scheme).sense
    columns["arguments" if sense in gold.arguments else "propositions"].append(sense)
    digest = hashlib.sha256(b"" if scored.all() else scored.tobytes())
    for table, names in columns.items():
        cells = gold.tables[table].reindex(columns=[*dict.fromkeys(names)])
        digest.update(pd.util.hash_pandas_object(cells, index=False).to_numpy("<u8").tobytes())
    return digest.hexdigest()[:12]


def _converted(gold: Graph, system: Graph, scheme: str, policy: str) -> dict[str, Graph]:
    """Both graphs converted with the same maps. An argument that does not convert keeps its PropBank label."""
    with_maps = gold if len(gold.tables["links"]) else system
    lexicon = {name: with_maps.tables[name] for name in schema.LEXICON}
    others = [*(each for each in BUILT_IN.values() if each != PROPBANK), with_maps.scheme(scheme)]
    hidden = {column for each in others for column in (each.name, each.within)} - {ROLESET, "lemma"}
    converted = {}
    for name, graph in (("gold", gold), ("system", system)):
        if PROPBANK.name not in graph.schemes:
            raise RoleAlignError(f"no argument of {name} has a PropBank label to convert")
        # Annotated roles and classes are blanked, so that a side which has them is converted like one which has not.
        blanked = {
            table: graph.tables[table].drop(
                columns=[name for name in graph.tables[table].columns if (described_column(name) or name) in hidden]
            )
            for table in layers.TABLES
        }
        bare = side_by_side.as_one_layer(graph.changed(graph.provenance, **blanked), name)
        if scheme not in BUILT_IN and scheme in with_maps.tables["links"]:
            bare = user_schemes.declare(bare, with_maps.declarations.get(scheme, Declaration(scheme)))
        settings = Settings(scheme, policy, source=PROPBANK.name)
        new = conversion.convert(replace(bare, tables={**bare.tables, **lexicon}), settings)
        label = tables.filled(new.arguments[scheme].array, new.arguments[PROPBANK.name].array)
        provenance = replace(graph.provenance, notices=new.provenance.notices if graph is gold else ())
        converted[name] = graph.changed(provenance, arguments=tables.with_columns(graph.arguments, {scheme: label}))
    return converted


def _notices(sides: Sides, unit: Unit) -> Iterator[str]:
    (gold, system), sentence_of = sides.sides, sides.graph.sentence_of
    for number, (side, other, verdict) in enumerate(((gold, system, "missed"), (system, gold, "excess"))):
        if count := int((side.sentences & ~other.sentences).sum()):
            yield f"Sentences that only {side.name} has: {count:,}. All that it annotates in them counts as {verdict}."
        if count := int((sides.only_in(number) & other.sentences[sentence_of]).sum()):
            yield f"Predicates that only {side.name} has, in shared sentences: {count:,}. They count as {verdict}."
    for side in sides.sides:
        if unit == Unit.HEADS and side.spans and not all(compared.spans for compared in sides.sides):
            yield f"Each span of {side.name} was scored by its head."
        if unit == Unit.SPANS and not side.spans and len(side.arguments):
            yield f"The spans of {side.name} were not annotated, but worked out from its heads."


def _only_flagged(sides: Sides) -> Mask:
    """The predicates that a side flags with `Y` and says no more about, and that the other side lacks.

    They are none for `eval09.pl`.
    """
    flagged = np.zeros(len(sides.shared), dtype=bool)
    for side in sides.sides:
        is_blank = tables.as_labels(side.column("propositions", schema.PLACEHOLDER)).isin(["_", "-"])
        flagged[side.propositions.index[is_blank]] = True
    flagged[sides.graph.proposition_of] = False
    return flagged & ~sides.shared


def _scored_part(sides: Sides, gold: Graph, rules: Rules) -> tuple[Sides, list[str]]:
    """The sides without what is not to be scored, and the notices that say so."""
    damaged = damage.of_gold(sides, gold)
    notices = []
    if count := int(damaged.propositions.sum()):
        notices.append(f"Predicates that were left out on both sides, because gold is damaged there: {count:,}.")
    unshared = np.zeros(len(damaged.sentences), dtype=bool)
    if rules.sentences == _SHARED:
        unshared = sides.sides[0].sentences != sides.sides[1].sentences
        for side in sides.sides:
            if count := int((side.sentences & unshared).sum()):
                notices.append(f"Sentences that only {side.name} has were left out: {count:,}.")
    scored = sides.without(damaged.sentences | unshared, damaged.propositions | _only_flagged(sides))
    if not scored.sides[0].sentences.any():
        raise RoleAlignError("every sentence of gold that could be scored is damaged; see its findings")
    return scored, notices


def score(gold: Graph, system: Graph, rules: Rules) -> Scorecard:
    """Align the two graphs, and judge each item."""
    if rules.sentences == _SHARED:
        damage.check_no_sentence_is_lost(system)
    graphs = {"gold": gold, "system": system}
    if rules.convert:
        graphs = _converted(gold, system, rules.scheme, rules.convert)
    whole = side_by_side.of_corpora(graphs)
    whole.check_scheme(rules.scheme, "" if rules.scheme == PROPBANK.name else "; give `convert` (--convert) to map it")
    unit = choose_unit(whole, rules.unit)
    sides, left_out = _scored_part(whole, gold, rules)
    in_gold = whole.sides[0].sentences
    scored = (whole.sides[1].sentences if rules.sentences == _SHARED else in_gold)[in_gold]

    compared = sides.graph.scheme(rules.scheme)
    sense = ROLESET if rules.convert else compared.sense
    without_senses = [side.name for side in sides.sides if not senses.has_senses(side, sense)]
    if rules.senses and without_senses:
        raise RoleAlignError(f"no predicate of {without_senses[0]} has a sense, so senses cannot be scored")
    # A frame always counts. A roleset counts on heads, as in CoNLL-2009, and only for the labels that hold within it.
    senses_by_default = sense == compared.within and (sense != ROLESET or unit == Unit.HEADS)
    counts_senses = senses_by_default and not without_senses if rules.senses is None else bool(rules.senses)

    def card(scheme: str, unconverted: Scorecard | None) -> Scorecard:
        judged = ledger(sides, unit, scheme, sense)
        notices = [*left_out, *_notices(sides, unit), *judged.left_out]
        if senses_by_default and rules.senses is None and len(without_senses) == 1:
            notices.append(f"No predicate of {without_senses[0]} has a sense, so senses were not scored.")
        if counts_senses and (count := senses.only_in_gold(sides, sense)):
            notices.append(f"Predicates to which the system gives no sense, which counts as missed: {count:,}.")
        notices += sides.notices(*([] if unconverted else [scheme]), *([sense] if counts_senses else []))
        return Scorecard(
            unit.value,
            scheme,
            counts_senses,
            tuple(notices),
            sides.graph.provenance,
            unconverted,
            _sides=sides,
            _ledger=judged,
            _sense=sense,
            _resampling=rules.resampling,
            _gold_digest=_digest(graphs["gold"], scheme, scored),
            _policy=rules.convert if unconverted else None,
            _sentences=rules.sentences,
        )

    return card(rules.scheme, card(PROPBANK.name, None) if rules.convert else None)
