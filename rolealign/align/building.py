"""The steps from records to a graph, in order."""

import numpy as np
import pandas as pd

from rolealign import labels
from rolealign.align import placing, resolving
from rolealign.align.joining import Joiner
from rolealign.formats.records import Records
from rolealign.graph import lexicon, ratings, schema, tables
from rolealign.graph.graph import Graph
from rolealign.graph.provenance import Provenance


def _filled(frame: pd.DataFrame, name: str, values: pd.Categorical) -> pd.DataFrame:
    rows = np.flatnonzero(frame[name].isna() & ~values.isna())
    return frame.assign(**{name: tables.assign(frame[name], rows, values.take(rows))}) if len(rows) else frame


def _annotated(frame: pd.DataFrame, *names: str) -> pd.DataFrame:
    """A label whose file does not say where it came from was annotated."""
    for name in names:
        frame = _filled(frame, f"{name}_source", tables.map_labels(frame[name], lambda _: "annotated"))
    return frame


def _with_groups(arguments: pd.DataFrame, records: Records) -> pd.DataFrame:
    groups = tables.map_labels(arguments["verbnet"], labels.VERBNET_GROUPS.get)
    strange = arguments.loc[arguments["verbnet"].notna() & groups.isna(), ["verbnet", "file", "line"]]
    for row in tables.rows(strange.drop_duplicates(["verbnet", "file"])):
        message = f"{row['verbnet']} is no role of VerbNet 2.1 to 3.4; it is kept, and belongs to no group"
        records.report("unknown-role", row.get("file"), row.get("line"), message)
    sources = arguments["verbnet_source"].where(~groups.isna()).array
    arguments = _filled(_filled(arguments, "verbnet_group", groups), "verbnet_group_source", sources)
    return _annotated(arguments, "verbnet_group")


def _check_lexicon(records: Records) -> None:
    for table, key, what in (("rolesets", "roleset", "the frames"), ("classes", "verbnet_class", "VerbNet")):
        entries = records.tables[table].frame()
        for row in tables.rows(entries[entries.duplicated([key, "version"])]):
            message = f"{row[key]} is defined twice; both are in the lexicon's tables, and a look-up gives the first"
            records.report("duplicate-entry", row["file"], row.get("line"), message)
        if len(versions := sorted(entries["version"].unique())) > 1:
            message = f"versions {', '.join(versions)} of {what} were read; a look-up gives the newest"
            records.report("several-versions", entries["file"].iloc[-1], None, message)


def _sorted(
    table: pd.DataFrame, kept: tables.Ids, parent: str, parents: tables.Ids, *keys: str
) -> tuple[pd.DataFrame, tables.Ids]:
    """The rows `kept`, by their parent's new number and then by `keys`, and each row's new number."""
    ranks = [np.where((rank := tables.ids(table[key])[kept]) < 0, 2**31, rank) for key in reversed(keys)]
    order = kept[np.lexsort([*ranks, parents[kept]])]
    return table.iloc[order].assign(**{parent: parents[order]}), tables.renumbering(order, len(table))


def build(records: Records, provenance: Provenance) -> Graph:
    sentences, propositions, arguments = placing.place(records)
    placing.report_missing_trees(sentences, propositions, records)
    propositions, arguments = resolving.resolve(sentences, propositions, arguments, records)
    joiner = Joiner(
        sentences,
        _annotated(propositions, "verbnet_class", "framenet_frame"),
        _annotated(arguments, "propbank", "verbnet", "framenet"),
        records,
    )
    del propositions, arguments
    joiner.run()

    def kept(into: tables.Ids) -> tables.Ids:
        return np.flatnonzero(into == np.arange(len(into)))

    documents = pd.factorize(sentences["document"], use_na_sentinel=False)[0]
    sentences, new = _sorted(sentences, np.arange(len(sentences)), "order", documents, "sentence")
    parents = new[tables.ids(joiner.propositions["sentence_id"])]
    propositions, new = _sorted(joiner.propositions, kept(joiner.proposition_into), "sentence_id", parents, "predicate")
    arguments, new = _sorted(
        joiner.arguments, kept(joiner.argument_into), "proposition", new[joiner.owner], "position", "head_word"
    )
    judgments = records.judgments.frame()
    parents = new[joiner.argument_into[tables.ids(judgments["argument"])]]
    judgments, _ = _sorted(judgments, np.arange(len(judgments)), "argument", parents)
    del joiner

    arguments = _with_groups(ratings.with_ratings(arguments.reset_index(drop=True), judgments), records)
    _check_lexicon(records)
    findings = records.tables["findings"].frame().drop_duplicates().sort_values(["file", "line", "code"], kind="stable")
    built = {
        "sentences": sentences.drop(columns="order"),
        "propositions": propositions.drop(columns="settled", errors="ignore"),
        "arguments": arguments,
        "judgments": judgments,
        "findings": findings,
        **{name: records.tables[name].frame() for name in lexicon.TABLES},
    }
    return Graph({name: tables.conform(built[name], name) for name in schema.TABLES}, provenance)
