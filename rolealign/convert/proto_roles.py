"""The conversion to `spr`: proto-role ratings for arguments that nobody rated."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rolealign.base.errors import RoleAlignError
from rolealign.convert import converted_labels, notices
from rolealign.convert.policies import ConversionSettings
from rolealign.graph import rating_sources, tables
from rolealign.graph.graph import Graph, annotated
from rolealign.graph.rating_sources import HIGH, SOURCE, SPR, confidence_column
from rolealign.graph.schemes import Source, source_column
from rolealign.graph.shown_values import replace_layers
from rolealign.graph.tables import Column, Mask
from rolealign.lexicon.maps import Maps
from rolealign.lexicon.spellings import Names

#: A property is learnt only from at least this many rated arguments.
_FEWEST = 10
#: An argument needs one of these to be rated.
_BASIS = ("propbank", "verbnet", "function")


@dataclass(frozen=True)
class RatingGuesses:
    """The predictions for some arguments, each table with a column for each property.

    Attributes:
        ratings: Missing where the confidence is too low.
        probability: That the rating is 4 or 5.
        confidence: That the predicted rating is on the right side, above 3 or not.
    """

    ratings: pd.DataFrame
    probability: pd.DataFrame
    confidence: pd.DataFrame
    notices: list[str]


def annotations(graph: Graph) -> pd.DataFrame:
    """The annotated ratings of the arguments that have any."""
    columns = {name: annotated(graph.arguments, name) for name in rating_sources.property_columns(graph.arguments)}
    return pd.DataFrame(columns).dropna(how="all").dropna(axis=1, how="all")


def _ratable(graph: Graph) -> Mask:
    known = graph.frame(_BASIS).notna().any(axis=1).to_numpy()
    return np.asarray(known & np.asarray(graph.column("core"), dtype=bool))


def _training_ratings(train: Graph) -> pd.DataFrame:
    ratings = annotations(train)
    ratings = ratings[_ratable(train)[ratings.index.to_numpy(np.int64)]]
    if not (ratings.count() >= _FEWEST).any():
        raise RoleAlignError(
            f"the training corpus needs {_FEWEST} arguments with an annotated rating of one property, each with a"
            " PropBank label, a VerbNet role or a grammatical function; train on one that has them, such as wsj"
        )
    return ratings


def _unfamiliar(targets: pd.DataFrame, training: pd.DataFrame) -> Iterator[str]:
    """Notices of the lemmas, voices and so on that no training example has, where the confidences are untested."""
    if count := int((~targets["lemma"].isin(training["lemma"].dropna().unique())).sum()):
        yield f"for {count:,} of {len(targets):,} arguments, the training corpus rates no argument of the same lemma."
    for column, what in (("voice", "voice"), ("pos", "part of speech"), ("language", "language")):
        unseen = targets.loc[~targets[column].isin(training[column].unique()), column].dropna()
        if len(unseen) and training[column].notna().any():
            yield (
                f"{len(unseen):,} arguments have a predicate whose {what} ({', '.join(tables.distinct(unseen))}) no"
                " rated one has in the training corpus, so their confidences may be too high."
            )


def guess(graph: Graph, settings: ConversionSettings, wanted: Mask, *, hide_senses: bool = False) -> RatingGuesses:
    """Predict the ratings of those `wanted` arguments that are not adjuncts and of which something is known."""
    from rolealign.convert import rating_features, rating_model  # bring scikit-learn

    assert settings.train is not None
    train, names = settings.train, Names(graph, settings.train)
    training = _training_ratings(train)
    evidence = rating_features.evidence(graph, names)
    if len(evidence) and not _ratable(graph).any():
        raise RoleAlignError("no core argument has a PropBank label, a VerbNet role or a function to predict from")
    if hide_senses:
        evidence = evidence.assign(**{name: tables.label(None, len(evidence)) for name in rating_features.SENSES})
    evidence = evidence[wanted & _ratable(graph) & (evidence["roleset"].notna() | settings.from_lemma)]
    maps = [Maps(graph, names, settings.map_names), *([] if settings.map_names else [Maps(train, names)])]
    examples = rating_features.evidence(train, names)
    features = rating_features.RatingFeatures(maps, [graph, train], examples)
    learnt = training.columns[training.count() >= _FEWEST]
    ratings, probability = (pd.DataFrame(0, evidence.index, learnt, dtype=each) for each in (np.int8, float))
    alike: dict[bytes, list[str]] = {}  # properties that the same arguments are rated for share a model
    for name in learnt if len(evidence) else ():
        alike.setdefault(training[name].notna().to_numpy().tobytes(), []).append(name)
    for columns in alike.values():
        complete = training[columns].dropna()
        model = rating_model.RatingModel(features, examples.loc[complete.index], complete.to_numpy(np.int8))
        ratings[columns], probability[columns] = model.predict(evidence)
    confidence = probability.where(ratings >= HIGH, 1 - probability).round(4)
    kinds = ["lemma", "voice", "pos", "language"]
    messages = list(_unfamiliar(graph.frame(kinds).loc[evidence.index], train.frame(kinds).loc[training.index]))
    if len(rare := training.columns.difference(learnt)):
        messages.append(f"{', '.join(rare)}: not predicted, as the training corpus has fewer than {_FEWEST} ratings.")
    confident = ratings.astype("Int8").where(confidence >= (settings.min_confidence or 0))
    return RatingGuesses(confident, probability, confidence, messages)


def _predicted_where(given: pd.Series) -> Column:
    return tables.coded([Source.PREDICTED.value], np.where(given, 0, -1))


def convert(graph: Graph, settings: ConversionSettings, *, overwrite: bool) -> Graph:
    """`graph` with predicted ratings. Those of one argument are all annotated or all predicted."""
    graph = replace_layers(graph, converted_labels.earlier(graph, SOURCE), [])
    rated = annotations(graph)
    guesses = guess(graph, settings, ~graph.arguments.index.isin(rated.index) | overwrite)
    lacking = (rated.notna() & guesses.ratings.reindex(index=rated.index, columns=rated.columns).isna()).any(axis=1)
    kept, messages = rated.index[lacking], guesses.notices
    if overwrite and len(kept):
        messages = [*messages, f"{len(kept):,} arguments keep their annotated ratings, as not every one was predicted."]
    ratings, confidence = (each.drop(kept, errors="ignore") for each in (guesses.ratings, guesses.confidence))
    columns = {SOURCE: _predicted_where(ratings.notna().any(axis=1))}
    for name in ratings.columns:
        columns[name], columns[source_column(name)] = ratings[name].array, _predicted_where(ratings[name].notna())
        columns[confidence_column(name)] = confidence[name].array
    if count := int(ratings.notna().any(axis=1).sum()):
        predicted = f"{count:,} arguments have predicted ratings, not annotated ones; {SOURCE} tells them apart."
        messages = [predicted, *messages]
    arguments = pd.DataFrame(columns, index=ratings.index)
    basis = (*_BASIS, "roleset")
    layer = converted_labels.annotation(graph, SPR, basis, arguments, overwrite=overwrite, fills=SOURCE)
    provenance = graph.provenance.then("convert", **settings.described(overwrite=overwrite))
    provenance = notices.without_outdated(notices.recorded(provenance, SPR, messages), SOURCE)
    return replace_layers(replace(graph, provenance=provenance), [], [layer])
