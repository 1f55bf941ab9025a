"""Filling in each argument's words, text, head, function and marker."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import groupby

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolealign import labels
from rolealign.align import batches, clauses, headed_arguments, pointers
from rolealign.align.batches import Batch, Found
from rolealign.align.headed_arguments import POINTED, SPANNED, UNATTACHED
from rolealign.align.sentences import has_tokens
from rolealign.formats.conll_roles import WORDS
from rolealign.formats.paths import TREEBANKS
from rolealign.formats.records import Records
from rolealign.graph import languages, layers, phrases, schema, spans, tables, tokens
from rolealign.graph.languages import Language
from rolealign.graph.phrases import Mention, Passage
from rolealign.graph.tables import Cell, Column, Ids, Mask, Row

# The position, text and head of each argument, from its word indexes and its sentence's words.


#: The Penn Treebank writes a slash as `\/`.
_DIVIDER = re.compile(r"(-|\\?/)")


def _cut(words: list[str], span: Sequence[int], tag: str, predicate: int | None) -> list[str]:
    """`words` with a hyphenated word of `span` cut down to the parts that NomBank's tags `H0`, `H1` and so on pick."""
    picked = labels.segments(tag)
    fitting = [word for word in span if picked and len(_DIVIDER.findall(words[word])) >= max(*picked, 1)]
    if not fitting:
        return words
    word = predicate if predicate in fitting else fitting[-1 if 0 in picked else 0]
    pieces = _DIVIDER.split(words[word])
    return [*words[:word], "".join(pieces[2 * min(picked) : 2 * max(picked) + 1]), *words[word + 1 :]]


def _stretches(span: Column, head: Ids) -> tuple[Ids, Ids, Ids]:
    """The first and last word of every stretch of each span, and its row. Without a span the head is the stretch."""
    spanless = np.flatnonzero(tables.missing(span))
    of_heads = (head[spanless], head[spanless], spanless)
    first, last, row = (np.append(*both) for both in zip(spans.stretches_of(span), of_heads, strict=True))
    order = np.argsort(row, kind="stable")
    return first[order], last[order], row[order]


def wording(batch: Batch) -> Iterator[Found]:
    head = tables.ids(batch.arguments["head_word"])
    sentence_of = batch.sentence_of[batch.owner]
    first, last, row = _stretches(batch.arguments["span"].array, head)
    position = first[np.diff(row, prepend=-1) > 0]
    placed = np.flatnonzero(position >= 0)
    yield "arguments", "position", placed, tables.typed(position[placed], schema.INDEX)

    sentences = pc.split_pattern(tables.to_arrow(batch.sentences["words"]), "\t")
    offsets, words = sentences.offsets.to_numpy(), sentences.flatten()
    start, end = offsets[sentence_of], offsets[sentence_of + 1]
    worded = (position >= 0) & (start < end)
    rows = np.flatnonzero(worded)
    first, last, row = (each[worded[row]] for each in (first, last, row))
    places, stretch = tables.ranges(*(np.minimum(start[row] + edge, end[row]) for edge in (first, last + 1)))
    bounds = np.append(np.searchsorted(row[stretch], rows), len(places))
    texts = pc.binary_join(pa.LargeListArray.from_arrays(bounds, words.take(places)), pa.scalar(" ", words.type))
    heads = words.take(pa.array(start[rows] + head[rows], mask=(head[rows] < 0) | (head >= end - start)[rows]))
    text: Column = tables.from_arrow(texts)
    head_text: Column = tables.from_arrow(heads)

    tags = tables.take(batch.arguments["tag"].array, rows)
    cut = np.flatnonzero(~tables.map_labels(tags, lambda tag: tag if labels.segments(tag) else None).isna())
    if len(cut):
        predicate = tables.ids(batch.propositions["word"])[batch.owner]
        changed = []
        for place, at, tag in zip(cut.tolist(), rows[cut].tolist(), tables.values(tags[cut]), strict=True):
            span = (places[bounds[place] : bounds[place + 1]] - start[at]).tolist()
            forms = _cut(sentences[sentence_of[at]].as_py(), span, tag, predicate[at])
            changed.append((" ".join(forms[word] for word in span), forms[head[at]] if head[at] >= 0 else None))
        text = tables.assign(text, cut, [phrase for phrase, _ in changed])
        head_text = tables.assign(head_text, cut, [word for _, word in changed])
    yield "arguments", "text", rows, text
    yield "arguments", "head", rows, head_text


# The words of arguments that a table names by their `text`, by their `head`, or by the offsets `start` and `end`.


_OFFSETS = ("start", "end")


def _with_offsets(arguments: pd.DataFrame) -> Mask:
    """The rows that have whole numbers in a user's columns `start` and `end`."""
    if not all(name in arguments and not tables.is_label(arguments[name]) for name in _OFFSETS):
        return np.zeros(len(arguments), dtype=bool)
    return np.asarray((arguments[list(_OFFSETS)] % 1 == 0).fillna(False).all(axis=1), dtype=bool)


def _repeat_text_with_gap(arguments: pd.DataFrame, sentence: Ids, rows: Ids) -> Mask:
    """Which of `rows` have the text of an argument with a gap. That is no run of words, and is paired as a string."""
    if not len(rows):
        return np.zeros(0, dtype=bool)
    text = tables.ids(arguments["text"])
    keys = sentence * (text.max() + 2) + text
    has_gap = ~tables.missing(tables.map_labels(arguments["span"], lambda span: span if "," in span else None))
    return np.isin(keys[rows], keys[has_gap & (text >= 0)]) & tables.missing(arguments["span"])[rows]


def _claim(argument: Row) -> Mention:
    if "span" in argument:
        return Mention(argument.get("text"), spans.decode(argument["span"]))
    offsets = (int(argument["start"]), int(argument["end"])) if argument["has_offsets"] else None
    return Mention(argument.get("text", None if offsets else argument.get("head")), None, offsets)


def _placed(passage: Passage, predicate: int | None, arguments: list[Row], records: Records) -> Iterator[Row]:
    """The columns that change for each argument of one proposition."""
    claims = [*map(_claim, arguments)]
    options = [phrases.options(passage, claim) for claim in claims]
    at_predicate = passage.at_words([] if predicate is None else [predicate])
    places = phrases.of_arguments(at_predicate, [each.places for each in options])
    for argument, claim, option, place in zip(arguments, claims, options, places, strict=True):
        origin = argument.get("file"), argument.get("line")
        if place is None:
            records.report("words-not-found", *origin, f"{claim} is not in its sentence, so its argument has no place")
            yield {schema.LOST_PLACE: str(claim), "span": None}
            continue
        if option.contradicts_itself:
            message = f"{claim} is not at {claim.numbers()}; its argument is on the words {spans.encode(place.words)}"
            records.report("phrase-mismatch", *origin, message)
        is_head = claim.words is None and claim.offsets is None and "text" not in argument
        yield {"head_word": place.words[-1]} if is_head else {"span": spans.encode(place.words)}


def _place_named_words(
    sentences: pd.DataFrame,
    propositions: pd.DataFrame,
    arguments: pd.DataFrame,
    chosen: Mask,
    from_tables: Mask,
    records: Records,
) -> pd.DataFrame:
    """`arguments` with a span or a head word for those of the `chosen` propositions that name their words.

    In the propositions that are `from_tables`, a span is also checked against the text beside it.
    """
    owner = tables.ids(arguments["proposition"])
    sentence_of = tables.ids(propositions["sentence_id"])
    has = {name: ~tables.missing(arguments[name]) for name in ("text", "head", "span", "head_word", "pointer")}
    has_offsets = _with_offsets(arguments)
    wanted = (has["text"] | has["head"] | has_offsets) & ~has["span"] & ~has["head_word"]
    wanted |= has["text"] & has["span"] & from_tables[owner]
    wanted &= (chosen & ~tables.missing(sentences["words"])[sentence_of])[owner]
    wanted &= ~has["pointer"] & tables.missing(arguments[schema.LOST_PLACE])
    rows = np.flatnonzero(wanted)
    rows = rows[~_repeat_text_with_gap(arguments, sentence_of[owner], rows)]
    if not len(rows):
        return arguments
    rows = rows[np.lexsort((owner[rows], sentence_of[owner[rows]]))]
    columns = arguments.columns.intersection(["proposition", "text", "head", "span", *_OFFSETS, "file", "line"])
    named = arguments[columns].iloc[rows].assign(row=rows, has_offsets=has_offsets[rows])
    texts = tables.rows(sentences[["words", "raw_text", "conllu"]].iloc[np.unique(sentence_of[owner[rows]])])
    predicates = tables.values(propositions["word"])
    changes: dict[str, dict[int, Cell]] = defaultdict(dict)
    by_sentence = groupby(tables.rows(named), lambda argument: sentence_of[argument["proposition"]])
    for (_, of_sentence), sentence in zip(by_sentence, texts, strict=True):
        passage = Passage.of(sentence)
        for proposition, group in groupby(of_sentence, lambda argument: argument["proposition"]):
            members = list(group)
            for argument, new in zip(members, _placed(passage, predicates[proposition], members, records), strict=True):
                for name, value in new.items():
                    changes[name][argument["row"]] = value
    return tables.put(arguments, changes)


# Filling in each argument's span, text, head, function and marker from its sentence, where the file has none.


_Finder = Callable[[Language, Batch], Iterable[Found]]
_FROM_TREES = ("tree", "skeleton")
_MAY_BE_OFFSETS = "; if these are character offsets, give them in the columns start and end"


class _Resolver:
    """The tables as each kind of syntax completes them. Every step takes a mask of the propositions to work on."""

    def __init__(self, sentences: pd.DataFrame, frames: dict[str, pd.DataFrame], records: Records) -> None:
        self.frames, self._sentences, self._records = frames, sentences, records
        self.sentence_of = tables.ids(frames["propositions"]["sentence_id"])
        self._owner = tables.ids(frames["arguments"]["proposition"])
        self._marks: dict[str, Column] = dict.fromkeys((POINTED, SPANNED), tables.blank(len(self._owner)))

    def has(self, column: str) -> Mask:
        """Which propositions have a value in a column of their own, or of their sentence's."""
        if column in self.frames["propositions"]:
            return ~tables.missing(self.frames["propositions"][column])
        return ~tables.missing(self._sentences[column])[self.sentence_of]

    def _set(self, table: str, column: str, rows: Mask, values: Column) -> None:
        if rows.any():
            frame = self.frames[table]
            self.frames[table] = tables.with_columns(frame, {column: tables.where(rows, values, frame[column].array)})

    def _clear(self, table: str, column: str, rows: Mask) -> None:
        self._set(table, column, rows, tables.blank(len(rows), schema.TABLES[table][column]))

    def _report(self, code: str, table: str, rows: Ids, messages: Iterable[str]) -> None:
        origins = tables.select(self.frames[table], ["file", "line"], rows)
        for row, message in zip(tables.rows(origins), messages, strict=True):
            self._records.report(code, row.get("file"), row.get("line"), message)

    def _find(self, chosen: Mask, find: _Finder, what: str) -> list[tuple[str, str, Column]]:
        """The columns that `find` gives for the `chosen` propositions, each of which it sees with its own language."""
        if not chosen.any():
            return []
        frames = {**self.frames, "arguments": tables.with_columns(self.frames["arguments"], self._marks)}
        columns: dict[tuple[str, str], Column] = {}
        for language, sentences in languages.grouped(self._sentences["language"]):
            rows = chosen & sentences[self.sentence_of]
            in_language = partial(find, language)
            for table, name, values in batches.columns(self._sentences, frames, rows, in_language, f"Finding {what}"):
                columns[table, name] = tables.filled(values, columns.get((table, name), values))
        return [(table, name, values) for (table, name), values in columns.items()]

    @cached_property
    def _word_counts(self) -> Ids:
        tabs = pc.count_substring(pa.array(self._sentences["words"].array), "\t")
        return np.asarray(pc.add(tabs, 1).fill_null(-1), dtype=np.int64)

    def _lengths(self, chosen: Mask) -> Ids:
        """The number of words in the sentence of each proposition that is `chosen`."""
        lengths = self._word_counts.copy()
        wordless = np.unique(self.sentence_of[chosen & ~self.has("words")])
        for rows, of_rows in tokens.in_batches(self._sentences, wordless):
            lengths[rows] = of_rows.lengths
        return lengths[self.sentence_of]

    def _leave_out(self, table: str, column: str, outside: Mask, lengths: Ids) -> None:
        """Clear word indexes that lie outside their sentence. An argument that has no others then has no place."""
        rows = np.flatnonzero(outside)
        given = [f"{column} {value}" for value in tables.values(self.frames[table][column].iloc[rows])]
        hint = _MAY_BE_OFFSETS if column == "span" else ""
        messages = (
            f"{place} is outside its sentence of {length} words, and was left out{hint}"
            for place, length in zip(given, lengths[rows].tolist(), strict=True)
        )
        self._report("bad-pointer", table, rows, messages)
        self._clear(table, column, outside)
        if table == "arguments":
            places = tables.take(tables.as_labels(given), tables.renumbering(rows, len(outside)))
            arguments = self.frames[table]
            is_lost = outside & tables.missing(arguments["span"]) & tables.missing(arguments["head_word"])
            self._set(table, schema.LOST_PLACE, is_lost, places)

    def check_indexes(self, chosen: Mask) -> None:
        """Leave out the word indexes that lie outside their sentence."""
        if not chosen.any():
            return
        lengths = self._lengths(chosen)
        for table, above in zip(layers.TABLES, (np.arange(len(chosen)), self._owner), strict=True):
            for name in schema.WORD_INDEXES[table]:
                outside = chosen[above] & (spans.last_words(self.frames[table][name]) >= lengths[above])
                if outside.any():
                    self._leave_out(table, name, outside, lengths[above])

    def find_named_words(self, chosen: Mask) -> None:
        from_tables = np.zeros(len(chosen), dtype=bool)
        for part in self._records.parts:
            from_tables[part.ids] = part.layer.pairing.checked
        self.frames["arguments"] = _place_named_words(
            self._sentences, self.frames["propositions"], self.frames["arguments"], chosen, from_tables, self._records
        )

    def count_in_words(self, chosen: Mask) -> None:
        """Where no tree has terminals to count, a predicate's number is that of its word."""
        predicate = self.frames["propositions"]["predicate"].array
        if chosen.any():
            self._set("propositions", "word", chosen & (tables.ids(predicate) < self._lengths(chosen)), predicate)

    def _set_functions(self, functions: Column, source: str, replaced: tuple[str, ...]) -> None:
        """Give `functions` to the arguments that have none, or have one from a source that is `replaced`."""
        arguments = self.frames["arguments"]
        free = tables.missing(arguments["function"]) | tables.among(arguments["function_source"], replaced)
        rows = free & ~tables.missing(functions)
        self._set("arguments", "function", rows, functions)
        self._set("arguments", "function_source", rows, tables.label(source, len(rows)))

    def follow_pointers(self, chosen: Mask) -> None:
        for table, column, values in self._find(chosen, pointers.syntax, "constituents"):
            given = ~tables.missing(values)
            if column == pointers.PROBLEM:
                self._report("bad-pointer", table, np.flatnonzero(given), tables.values(values[given]))
            elif column == "function":
                self._set_functions(values, "tree", ("spr",))
                self._marks[POINTED] = values
            else:
                self._set(table, column, given, values)
            if column == "span":
                self._clear(table, "head", given)
                self._marks[SPANNED] = values

    def follow_spans(self, chosen: Mask) -> Mask:
        """Fill blanks from the trees over spans of words, and say which propositions need nothing more."""
        chosen = chosen & self.has("tree") & self.has("word")
        if not chosen.any():
            return chosen
        functionless = tables.missing(self.frames["arguments"]["function"])
        for table, column, values in self._find(chosen, clauses.syntax_of, "functions"):
            free = functionless if column == "function_source" else tables.missing(self.frames[table][column])
            self._set(table, column, free, values)
        # Without words there is no text to add, and only a span that lies outside its tree is left to report.
        arguments = self.frames["arguments"]
        done = chosen & ~self.has("words") & self.has("pos")
        done[self._owner[tables.missing(arguments["head_word"])]] = False
        span = clauses.with_continuations(arguments, np.flatnonzero(done[self._owner]))
        self.frames["arguments"] = tables.with_columns(arguments, {"span": span})
        return done

    def follow_dependencies(self, chosen: Mask) -> None:
        for table, column, values in self._find(chosen, headed_arguments.syntax_of, "heads"):
            if column == "function":
                self._set_functions(values, "dependencies", ("spr", *_FROM_TREES))
            elif column == UNATTACHED:
                self._set_functions(values, "dependencies", ("spr",))
            else:
                self._set(table, column, ~tables.missing(values), values)

    def spell_out(self, chosen: Mask) -> None:
        for table, column, values in self._find(chosen, lambda _, batch: wording(batch), "words"):
            self._set(table, column, tables.missing(self.frames[table][column]) & ~tables.missing(values), values)

    def report_disagreements(self, given: pd.DataFrame) -> None:
        """Compare the functions that SPR gave with those that replaced them. Its `other` takes in the finer ones."""
        from_spr = tables.among(given["function_source"], ["spr"]) & ~tables.missing(given["function"])
        if not from_spr.any():
            return
        now = self.frames["arguments"]
        finer = given["function"].isin(["other"]) & now["function"].isin(["oblique", "indirect_object"])
        differ = ~tables.equal(given["function"].array, now["function"].array) & ~finer
        rows = np.flatnonzero(from_spr & differ)
        cells = (
            tables.values(each.iloc[rows]) for each in (given["function"], now["function"], now["function_source"])
        )
        self._report(
            "function-disagreement", "arguments", rows, map("{} here, {} by the {}, which is kept".format, *cells)
        )


def resolve(
    sentences: pd.DataFrame, propositions: pd.DataFrame, arguments: pd.DataFrame, records: Records, chosen: Mask
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The two tables, with the `chosen` propositions completed wherever their sentence has tokens."""
    work = _Resolver(sentences, {"propositions": propositions, "arguments": arguments}, records)
    stated = propositions["treebank"].array
    treebank = sentences["treebank"].array.take(work.sentence_of)
    pointing = tables.among(stated, TREEBANKS)
    unstated = tables.missing(stated)
    same_treebank = tables.equal(stated, treebank)
    # Pointers into a tree that was not read have nothing to be resolved on.
    chosen = chosen & has_tokens(sentences)[work.sentence_of] & (~pointing | same_treebank | work.has("word"))
    if not chosen.any():
        return propositions, arguments
    in_words = tables.missing(treebank) | tables.among(treebank, [WORDS])
    on_tree = chosen & work.has("predicate") & work.has("tree") & ~in_words & (unstated | same_treebank)
    work.count_in_words(chosen & unstated & in_words & ~work.has("word"))
    work.follow_pointers(on_tree)
    work.find_named_words(chosen)
    work.check_indexes(checked := chosen & (unstated | on_tree))
    chosen &= ~work.follow_spans(chosen & ~pointing)
    work.check_indexes(chosen & ~checked)
    work.follow_dependencies(chosen & (work.has("conllu") | ~on_tree | ~work.has("pos")))
    work.spell_out(chosen)
    work.report_disagreements(arguments)
    return work.frames["propositions"], work.frames["arguments"]
