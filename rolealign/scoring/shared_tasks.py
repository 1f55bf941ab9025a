"""Scoring as the CoNLL shared tasks do, without what is damaged in gold."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from rolealign.base.errors import RoleAlignError, unknown
from rolealign.convert import conversion
from rolealign.convert.policies import ConversionSettings
from rolealign.graph import computed_layers, layers, schema, tables
from rolealign.graph.graph import Graph
from rolealign.graph.schemes import BUILT_IN, PROPBANK, ROLESET, Declaration, described_column
from rolealign.graph.tables import Ids, Mask
from rolealign.methods.resampling import Resampling
from rolealign.scoring import side_by_side
from rolealign.scoring.ledger import ledger
from rolealign.scoring.scorecard import Scorecard
from rolealign.scoring.sides import Side, Sides, Unit, choose_unit, has_senses, senses_only_in_gold

# Where gold is damaged, nothing says whether the system is right, so both sides leave that part out.


#: The findings that mean that some of the roles may be lost.
_LOSSES = ("bad-record", "bad-label", "bad-pointer")


class Damaged(NamedTuple):
    """Masks over the sentences and the propositions of the graph in which gold and the system stand side by side."""

    sentences: Mask
    propositions: Mask


def _in_file(table: pd.DataFrame, file: str) -> pd.DataFrame:
    """The rows of a table that come from one file, in the order of their lines."""
    if "file" not in table or "line" not in table:
        return pd.DataFrame({"line": tables.NO_ROWS})
    return table[table["file"].isin([file]) & table["line"].notna()].sort_values("line", kind="stable")


def _lines_with_losses(gold: Graph) -> dict[str, Ids]:
    """By file. A label that we do not know loses nothing: its argument is kept, and only that one is left out."""
    findings = gold.tables["findings"]
    findings = findings.loc[findings["code"].isin(_LOSSES), ["file", "line", "code"]].dropna()
    if findings.empty:
        return {}
    unknown = gold.arguments[gold.arguments["propbank"].isna() & gold.arguments[schema.SPELLING].notna()]
    kept = set(zip(tables.values(unknown["file"]), tables.values(unknown["line"]), strict=True))
    losses = (row for row in tables.rows(findings) if (row["file"], row["line"]) not in kept)
    by_file = tables.by_key(losses, lambda row: row["file"])
    return {file: np.unique([row["line"] for row in rows]) for file, rows in by_file.items()}


def _around(sentences: pd.DataFrame, lines: Ids) -> tuple[Ids, Mask]:
    """The sentences of one file that have some of `lines`, and which of the lines those are."""
    if sentences.empty:
        return tables.NO_ROWS, np.zeros(len(lines), dtype=bool)
    last_lines = tables.ids(sentences["last_line"].fillna(sentences["line"]))
    place = np.searchsorted(tables.ids(sentences["line"]), lines, "right") - 1
    inside = (place >= 0) & (lines <= last_lines[place])
    return sentences.index.to_numpy()[place[inside]], inside


def _propositions_at(sides: Sides, file: str, lines: Ids) -> tuple[Ids, Mask]:
    """The propositions of gold that stand on some of `lines`, as in a file of pointers, and which of the lines."""
    gold = sides.sides[0]
    propositions, arguments = (_in_file(gold.table(name), file) for name in ("propositions", "arguments"))
    owners = np.append(propositions.index, sides.graph.proposition_of[arguments.index]).astype(np.int64)
    their_lines = np.append(tables.ids(propositions["line"]), tables.ids(arguments["line"]))
    return owners[np.isin(their_lines, lines)], np.isin(lines, their_lines)


def _in_order_of_reading(side: Side) -> Ids:
    keys = [tables.ids(side.column("propositions", name)) for name in ("line", "file")]
    return side.propositions.index.to_numpy(np.int64)[np.lexsort(keys)]


def _in_gaps(sides: Sides, file: str, lines: Ids) -> Ids:
    """The propositions that only the system has, where gold has lost whatever stood on `lines`.

    They lie, in the system's own order, just after the last shared proposition before such a line.
    """
    gold, system = sides.sides
    in_gold = _in_file(gold.propositions, file)
    in_gold = in_gold[sides.shared[in_gold.index]]
    if in_gold.empty:
        return tables.NO_ROWS
    after = np.searchsorted(tables.ids(in_gold["line"]), lines)
    order = _in_order_of_reading(system)
    gap = np.cumsum(sides.shared[order])  # how many shared propositions there are up to each
    gap_after = np.zeros(len(sides.shared), dtype=np.int64)
    gap_after[order] = gap
    rows = in_gold.index.to_numpy()
    gaps = np.where(after > 0, gap_after[rows[after - 1]], gap_after[rows[0]] - 1)
    alone = order[~sides.shared[order] & np.isin(gap, gaps)]
    is_whole = gold.sentences & sides.graph.sentences["file"].isin([file]).to_numpy()
    return alone[~is_whole[sides.graph.sentence_of[alone]]]


def _damage_of_gold(sides: Sides, gold: Graph) -> Damaged:
    """What is to be left out, given the graph that gold was read into."""
    graph = sides.graph
    sentences = np.zeros(len(graph.sentences), dtype=bool)
    propositions = np.zeros(len(graph.propositions), dtype=bool)
    for file, lines in _lines_with_losses(gold).items():
        damaged_sentences, in_sentence = _around(_in_file(graph.sentences[sides.sides[0].sentences], file), lines)
        damaged_propositions, on_proposition = _propositions_at(sides, file, lines)
        in_gaps = _in_gaps(sides, file, lines[~in_sentence & ~on_proposition])
        sentences[damaged_sentences] = True
        sentences[np.setdiff1d(graph.sentence_of[in_gaps], np.flatnonzero(sides.sides[0].sentences))] = True
        propositions[np.append(damaged_propositions, in_gaps)] = True
    return Damaged(sentences, propositions | sentences[graph.sentence_of])


def check_no_sentence_is_lost(system: Graph) -> None:
    """A sentence that could not be read would pass for one that was not in the sample, and so raise the score."""
    findings = system.tables["findings"]
    losses = findings.loc[findings["code"].isin(["bad-record"]), ["file", "line", "message"]].dropna()
    for file, rows in tables.by_key(tables.rows(losses), lambda row: row["file"]).items():
        sentences = _in_file(system.sentences.dropna(subset="conllu"), file)
        outside = np.flatnonzero(~_around(sentences, np.array([row["line"] for row in rows]))[1])
        if len(sentences) and len(outside):
            first = rows[outside[0]]
            message = f"{first['message']}. Mend it, since among the shared sentences it would not count as missed"
            raise RoleAlignError(message, file=file, line=first["line"])


# Scoring as the CoNLL shared tasks do: spans as in 2005 (Carreras & Màrquez), heads and senses as in 2009.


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
            bare = computed_layers.declare(bare, with_maps.declarations.get(scheme, Declaration(scheme)))
        settings = ConversionSettings(scheme, policy, source=PROPBANK.name)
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
    damaged = _damage_of_gold(sides, gold)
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
        check_no_sentence_is_lost(system)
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
    without_senses = [side.name for side in sides.sides if not has_senses(side, sense)]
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
        if counts_senses and (count := senses_only_in_gold(sides, sense)):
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
