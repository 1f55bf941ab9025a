"""The PropBank release's `.gold_skel` files, a few hundred at a time: OntoNotes has three million lines of them.

A file with anything unusual is left to `span_columns`, which reads line by line and can say what is wrong.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from rolealign import labels, progress, threads
from rolealign.formats.conll_roles import WORDS, Mark
from rolealign.formats.files import File
from rolealign.formats.paths import annotator_of, document_name, split_of
from rolealign.formats.records import Records
from rolealign.formats.role_labels import VERB
from rolealign.formats.skeleton_lines import FRAME_FILE, PARSE, PATH, ROLESET, SENTENCE, TAG, WORD, Lines, well_formed
from rolealign.formats.span_layouts import MASK
from rolealign.graph import spans, tables
from rolealign.graph.spans import MAX_WORDS
from rolealign.graph.tables import Ids, Row

#: Gives the proposition's row and those of its arguments, from the predicate's word, frame file, roleset and marks.
RowMaker = Callable[[int, str, str, Sequence[Mark], File, Records], tuple[Row, list[Row]]]
_START = re.compile(r"\S+\s+\d+\s+0\s+\[WORD\](\s+\S+){4}(\s+(\([^\s()*]+)?\*\)?)*")
_CHUNK = 2**25


def _sentences(lines: Lines) -> pd.DataFrame:
    parse, tag, heads = lines.column(PARSE), lines.column(TAG), lines.starts[:-1]
    tree = lines.joined(
        (parse, lambda text: text.partition("*")[0].replace("(", " (")),
        (tag, lambda text: f" ({text} {MASK})"),
        (parse, lambda text: text.partition("*")[2]),
    )
    conllu = lines.joined(
        (lines.column(WORD), lambda text: f"\n{int(text) + 1}\t{MASK}\t"),
        (lines.column(ROLESET), lambda text: labels.given(labels.roleset_lemma(text)) or "_"),
        (tag, lambda text: "\t_\t" + text + "\t_" * 5),
    )
    names = [file.name for file in lines.files]
    paths = tables.as_labels([lines.texts[code] for code in lines.column(PATH)[heads].tolist()])
    file = tables.coded(names, lines.file[heads])
    columns = {
        "document": tables.map_labels(paths, document_name),
        "sentence": lines.number(SENTENCE)[heads],
        "treebank": tables.label(WORDS, len(heads)),
        "split": tables.map_labels(file, split_of),
        **{
            name: pd.arrays.ArrowStringArray(pc.utf8_slice_codeunits(text, 1))
            for name, text in (("tree", tree), ("conllu", conllu))
        },
        "path": paths,
        "file": file,
        "line": lines.line[heads],
    }
    return pd.DataFrame(columns)


def _span_texts(first: Ids, last: Ids) -> pd.Categorical:
    codes, distinct = tables.factorize(first * MAX_WORDS + last)
    return tables.take(
        tables.as_labels([spans.encode(range(n // MAX_WORDS, n % MAX_WORDS + 1)) for n in distinct]), codes
    )


def _repeated_rows(rows: list[Row], codes: Ids) -> pd.DataFrame:
    """A row for each of `codes`, from the rows that were made once for each distinct value."""
    names = dict.fromkeys(name for row in rows for name, value in row.items() if isinstance(value, str))
    return pd.DataFrame(
        {name: tables.coded([row.get(name) for row in rows], codes) for name in names},
        index=range(len(codes)),
    )


def _marks(lines: Lines) -> pd.DataFrame:
    """Each labelled span, sorted into three kinds.

    A `plain` one is a whole argument, with its one `C-` or `R-` part in `parts` if it has one. A `verb` holds its
    predicate's word. The others need the general rules: particles, and arguments with several parts or rivals.
    """
    cells = lines.role_cells
    opening, end = cells[cells["opens"] > 0], cells["row"][cells["closes"] > 0].to_numpy()
    owner, start = opening["proposition"].to_numpy(), opening["row"].to_numpy()
    codes, distinct = tables.factorize(opening["code"].to_numpy())
    label = tables.coded([lines.texts[code].strip("(*)") for code in distinct], codes)
    parsed = {name: labels.propbank_label(name) for name in label.categories}
    role = tables.ids(tables.map_labels(label, lambda name: (each := parsed[name]) and each.role))
    part = tables.ids(tables.map_labels(label, lambda name: (each := parsed[name]) and each.part))
    first, last = lines.word[start], lines.word[end]
    verb = label.isin(["V"]) & (start <= lines.predicates[owner]) & (lines.predicates[owner] <= end)
    verb &= np.bincount(owner[role < 0], minlength=len(lines.predicates))[owner] == 1
    argument, distinct = tables.factorize(owner * (len(parsed) + 1) + role + 1)
    usual = label.isin(
        [name for name, each in parsed.items() if each and name in (each.role, f"{each.part}-{each.role}")]
    )
    count, parts, usual_ones = (
        np.bincount(argument, weights, len(distinct))[argument] for weights in (None, part >= 0, usual)
    )
    paired = (count == 2) & (parts == 1) & (usual_ones == 2)
    continuing = np.flatnonzero(paired & (part >= 0))
    kinds = (name[0] for name in tables.values(label[continuing]))
    texts = [
        f"{kind}:{span}"
        for kind, span in zip(kinds, tables.values(_span_texts(first[continuing], last[continuing])), strict=True)
    ]
    columns = {
        "proposition": owner,
        "label": label,
        "first": first,
        "last": last,
        "line": lines.line[start],
        "parts": tables.take(
            tables.as_labels(texts), tables.renumbering(argument[continuing], len(distinct))[argument]
        ),
        "plain": (role >= 0) & ((parts == 0) | paired),
        "verb": verb,
    }
    return pd.DataFrame(columns).take(np.flatnonzero(~(paired & (part >= 0))))


def _folded(
    lines: Lines, marks: pd.DataFrame, rows_of: RowMaker, records: Records
) -> tuple[dict[int, str], pd.DataFrame]:
    """The predicates' spans and the arguments that these marks make, proposition by proposition."""
    by_owner: dict[int, list[Mark]] = defaultdict(list)
    for owner, label, first, last, line in zip(*(marks[name].tolist() for name in marks.columns[:5]), strict=True):
        by_owner[owner].append(Mark(label, line, None, range(first, last + 1)))
    verbs, arguments = {}, []
    for owner, its_marks in by_owner.items():
        row = lines.predicates[owner]
        proposition, its_arguments = rows_of(
            int(lines.word[row]), "-", "-", its_marks, lines.files[lines.file[row]], records
        )
        if any(mark.label in VERB for mark in its_marks):
            verbs[owner] = proposition["predicate_span"]
        arguments += [{**argument, "proposition": owner} for argument in its_arguments]
    return verbs, tables.conform(pd.DataFrame(arguments, dtype=object), "arguments", complete=False)


def _add_roles(lines: Lines, marks: pd.DataFrame, first_sentence: int, rows_of: RowMaker, records: Records) -> None:
    predicates, file, width = lines.predicates, lines.files[0], len(lines.texts)
    verbs, folded = _folded(lines, marks[~marks["plain"] & ~marks["verb"]], rows_of, records)
    kind, distinct = tables.factorize(
        lines.column(FRAME_FILE)[predicates].astype(np.int64) * width + lines.column(ROLESET)[predicates]
    )
    rows = [
        rows_of(0, lines.texts[each // width], lines.texts[each % width], [], file, records)[0] for each in distinct
    ]
    word, origin = (
        lines.word[predicates],
        tables.as_labels([each.name for each in lines.files]).take(lines.file[predicates]),
    )
    first, last, whole_verbs = word.copy(), word.copy(), marks[marks["verb"]]
    first[whole_verbs["proposition"]], last[whole_verbs["proposition"]] = whole_verbs["first"], whole_verbs["last"]
    propositions = _repeated_rows(rows, kind).assign(
        sentence_id=first_sentence + lines.sentence[predicates],
        word=word,
        predicate=word,
        predicate_span=tables.assign(_span_texts(first, last), list(verbs), list(verbs.values())),
        annotator=tables.map_labels(origin, annotator_of),
        file=origin,
        line=lines.line[predicates],
    )
    plain = marks[marks["plain"]].reset_index(drop=True)
    kind, distinct = tables.factorize(plain["label"].array)
    rows = [rows_of(0, "-", "-", [Mark(label, 0)], file, records)[1][0] for label in distinct]
    span = _span_texts(plain["first"].to_numpy(), plain["last"].to_numpy())
    whole = _repeated_rows(rows, kind).assign(
        span=span, **{name: plain[name] for name in ("proposition", "parts", "line")}
    )
    arguments = tables.stack([tables.conform(whole, "arguments", complete=False), folded])
    owner = tables.ids(arguments["proposition"])
    arguments = arguments.assign(proposition=records.propositions.extend(propositions) + owner, file=origin.take(owner))
    records.arguments.extend(arguments.take(np.argsort(owner, kind="stable")))


def _prepared(files: Sequence[File]) -> tuple[Lines, pd.DataFrame, pd.DataFrame] | None:
    return (lines, _sentences(lines), _marks(lines)) if (lines := well_formed(files)) else None


def _chunks(files: Sequence[File]) -> Iterator[list[File]]:
    chunk: list[File] = []
    size = 0
    for file in files:
        chunk.append(file)
        if (size := size + len(file.data)) >= _CHUNK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def starts_as_one(file: File) -> bool:
    return bool(file.head and _START.fullmatch(file.head[0]))


def read(files: Sequence[File], rows_of: RowMaker, records: Records) -> list[File]:
    """Read those of `files` that are well-formed skeletons, and return the others."""
    done = set()
    chunks = list(_chunks([file for file in files if starts_as_one(file)]))
    for _, found in zip(progress.counted(chunks, "files"), threads.ahead(_prepared, chunks), strict=True):
        if found:
            lines, sentences, marks = found
            _add_roles(lines, marks, records.sentences.extend(sentences), rows_of, records)
            for file in lines.files:
                done.add(id(file))
                file.release()
    return [file for file in files if id(file) not in done]
