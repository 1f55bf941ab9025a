"""The arguments that the experiments are about: the paper's Tables 1 and 2."""

import pandas as pd

from rolealign.graph.schemes import PROPBANK, scheme
from rolealign.linking import Study
from rolealign.linking.results import FULL
from rolealign.report.blocks import Note, Section, Table
from rolealign.report.linking import white_et_al
from rolealign.report.linking.score_tables import data_name, words


def _beside_published(study: Study, counts: dict[str, pd.Series], heading: str) -> pd.DataFrame:
    counted = pd.DataFrame(counts).reindex(pd.concat(counts.values()).index.unique()).fillna(0).astype(int)
    columns = {}
    for data in counts:
        columns[data_name(study, data)] = counted[data]
        if data in white_et_al.COUNTS:
            published = pd.Series(white_et_al.COUNTS[data], dtype="Int64").reindex(counted.index)
            columns["published" if data == FULL else "published subset"] = published
    return pd.DataFrame(columns).rename(index=words).rename_axis(heading)


def _inference_notes(study: Study) -> list[Note]:
    """A note for each scheme that a result rests on and whose labels are not all annotated."""
    used = [scheme(name) for name in study.settings["schemes"]]
    if study.selection is not None:
        used.append(PROPBANK)  # SPROLIM's argument types are made of its labels
    notices = [study.data_sets[FULL].inference_notice(each) for each in used]
    users = filter(None, (study.evaluations.find(name, "local") for name in study.settings.get("theories", ())))
    notices += [notice for key in users for notice in study.evaluations[key].notices if notice not in study.notices]
    return [Note(notice) for notice in dict.fromkeys(notices) if notice]


def section(study: Study) -> Section:
    data_sets = study.data_sets
    full = data_sets[FULL]
    steps = [("full set", *step) for step in full.filters]
    for data, arguments in data_sets.items():
        steps += [(data_name(study, data), *step) for step in arguments.filters[len(full.filters) :]]
    positions = _beside_published(
        study, {data: arguments.position_counts() for data, arguments in data_sets.items()}, "position"
    )
    clauses = _beside_published(
        study, {data: arguments.clause_counts() for data, arguments in data_sets.items()}, "clause"
    )
    rated = f", rated for {len(full.properties)} properties" if full.properties else ""
    return Section(
        "data",
        "Data",
        findings=[
            f"{len(full.frame):,} arguments in {full.frame['proposition'].nunique():,} clauses pass the"
            f" filters{rated}; {full.subject.mean():.0%} are subjects."
        ],
        blocks=[
            "An argument's position comes from its dependency label where it has one, and otherwise from its"
            " grammatical function. SPR1.0's own labels call everything but subjects and objects “other”,"
            " which counts as oblique. Clauses without a subject are left out.",
            *_inference_notes(study),
            Table("filters", "What each filter left.", pd.DataFrame(steps, columns=["data", "filter", "arguments"])),
            Table("positions", "Arguments by position (the paper's Table 1).", positions),
            Table("clauses", "Clauses by the arguments that are left (the paper's Table 2).", clauses),
        ],
        population=str(full.population),
    )
