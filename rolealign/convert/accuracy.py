"""A conversion scored against the annotations that were hidden from it."""

import pandas as pd

from rolealign.convert import conversion, converted_labels, notices, own_maps, rating_accuracy
from rolealign.convert.scores import PROPOSITION_KEYS, Score, also_in_training
from rolealign.convert.settings import Settings
from rolealign.errors import RoleAlignError
from rolealign.graph import tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.rating_sources import SPR
from rolealign.graph.schemes import PROPBANK, WITHIN


def _propositions_in_training(graph: Graph, train: Graph) -> int:
    shared = also_in_training(graph.frame([*PROPOSITION_KEYS, "proposition"]), train.frame(PROPOSITION_KEYS))
    return int(shared["proposition"].nunique())


def score(graph: Graph, settings: Settings, *, hide_senses: bool = False) -> Score:
    """Convert `graph` without its annotations of the target, and with `hide_senses` without its rolesets too."""
    graph = own_maps.prepared(graph, settings)
    if settings.to == SPR:
        return rating_accuracy.score(graph, settings, hide_senses=hide_senses)
    wanted = graph.scheme(settings.to)
    truth = annotated(graph.arguments, wanted.ungrouped.name)
    if truth.isna().all():
        raise RoleAlignError(f"nothing to score against: no argument has an annotated {wanted.ungrouped.name} label")
    run = conversion.Conversion(graph, settings)
    maps, source, target = run.maps, run.route.source, run.target
    if target == PROPBANK:  # only some of its arguments have a label that leads back
        truth = truth.where(annotated(graph.arguments, source.name).notna())
        if truth.isna().all():
            both = f"an annotated {target.name} label beside an annotated {source.name} one"
            raise RoleAlignError(f"nothing to score against: no argument has {both}")
    hidden = conversion.columns_of(target)
    if hide_senses:  # a class gives the sense away, and so do its roles, unless they are what is converted
        hidden += [*WITHIN.values(), source.within or "", *({*WITHIN} - {source.name, PROPBANK.name})]
    cases, decisions = run.run(hidden, scoring=True)
    verdicts = [verdict for decision in decisions for verdict in decision.verdicts]

    def compared(label: str) -> str:
        label = maps.names.respellings.get(target.name, str)(label)
        return wanted.group_of.get(label, label)

    pair = {"annotated": truth, "converted": converted_labels.spread([each.label for each in verdicts], cases.slot_of)}
    pair = {name: pd.Series(tables.map_labels(column, compared)) for name, column in pair.items()}
    if target.within in graph.user_columns:  # as in a score, a label of another frame is wrong
        of_case = converted_labels.spread([each.group for each in decisions], cases.case_of[graph.proposition_of])
        chosen = of_case.astype("string")
        wrong = (chosen != annotated(graph.arguments, str(target.within)).astype("string")).fillna(False)
        converted = pair["converted"].astype("string")
        pair["converted"] = converted.mask(wrong, chosen + "." + converted)
    rows = graph.frame(["lemma", "roleset", source.name]).assign(
        **pair,
        map=converted_labels.spread([each.map.source if each.map else None for each in verdicts], cases.slot_of),
        reason=converted_labels.spread([each.reason for each in verdicts], cases.slot_of),
        confidence=converted_labels.confidences(verdicts, cases.slot_of),
        caveat=converted_labels.spread([each.caveat for each in verdicts], cases.slot_of),
    )
    rows = tables.plain(rows[truth.notna()])
    used = converted_labels.usage(verdicts, cases.slot_of[rows.index])
    messages = list(notices.of_labels(graph, settings.train, maps, used, rows["caveat"]))
    if settings.train and (shared := _propositions_in_training(graph, settings.train)):
        messages.append(f"the training corpus holds {shared:,} of these propositions, so the score is too high.")
    asked = settings.described(hide_senses=hide_senses)
    provenance = notices.recorded(graph.provenance.then("score_conversion", **asked), target.name, messages)
    right = (rows["annotated"] == rows["converted"]).sum()
    return Score(rows, provenance, len(rows), int(rows["converted"].count()), int(right))
