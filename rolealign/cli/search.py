"""`rolealign search`: arguments in their sentences."""

import re
from pathlib import Path
from typing import Annotated

import typer

from rolealign.cli.options import (
    Download,
    Encoding,
    Format,
    Json,
    LexiconVersion,
    Sources,
    Strict,
    Treebank,
    Types,
    check_output,
    open_corpus,
    print_json,
    stated,
)
from rolealign.corpus import Corpus
from rolealign.errors import RoleAlignError
from rolealign.graph.schemes import scheme
from rolealign.graph.views import Argument

_CONDITION = re.compile(r"\s*([^=<>!]+?)\s*(<=|>=|!=|==?|<|>)\s*(.*)", re.DOTALL)


def _narrowed(corpus: Corpus, condition: str) -> Corpus:
    if not (match := _CONDITION.fullmatch(condition)):
        raise RoleAlignError(f"--where {condition!r} must look like verbnet=Recipient,Goal or 'spr_volition<=2'")
    column, operator, text = match.groups()
    if operator[0] in "<>":
        return corpus.select(**{column: operator + text})
    values = [text] if column in ("text", "head") else [value.strip() or None for value in text.split(",")]
    if operator == "!=":
        excluded = corpus.select(**{column: values}).to_frame(column)[column].unique()
        values = [
            value for value in corpus.to_frame(column)[column].dropna().unique().tolist() if value not in excluded
        ]
    return corpus.select(**{column: values})


def _example(argument: Argument, schemes: tuple[str, ...]) -> str:
    proposition = argument.proposition
    sentence = proposition.sentence
    labels = " ".join(
        filter(None, (argument.label(name) for name in (*schemes, "function") if not scheme(name).groups))
    )
    place = " ".join(str(part) for part in (sentence.document, sentence.sentence) if part is not None)
    context = argument.context() or argument.text or "(no text)"
    return f"{place}  {proposition.roleset or proposition.lemma or ''}  {labels}\n    {context}"


def search(
    sources: Sources = None,
    where: Annotated[
        list[str] | None,
        typer.Option("--where", "-w", help="column=a,b or column!=a or a bound like spr_volition<=2; repeat for AND."),
    ] = None,
    limit: Annotated[int, typer.Option("--limit", "-n", min=0, help="How many to print; 0 for all.")] = 20,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write all matches to this file.")] = None,
    download: Download = False,
    treebank: Treebank = None,
    format: Format = None,
    encoding: Encoding = None,
    column_types: Types = None,
    lexicon_version: LexiconVersion = None,
    strict: Strict = False,
    as_json: Json = False,
) -> None:
    """Print the arguments that meet every condition, in [brackets], with their predicate in *stars*."""
    options = stated(encoding, column_types, lexicon_version)
    found = open_corpus(sources, download=download, treebank=treebank, format=format, options=options, strict=strict)
    for condition in where or ():
        found = _narrowed(found, condition)
    if output:
        check_output(output, found)
        found.write(output)
    with_text_first = found.to_frame("text", categorical=True)["text"].isna().sort_values(kind="stable").index
    shown = with_text_first[: limit or None].tolist()
    if as_json:
        examples = found.to_frame().iloc[shown].assign(context=[found.arguments[row].context() for row in shown])
        print_json({"matches": len(found), "examples": examples})
        return
    for row in [] if output else shown:
        typer.echo(_example(found.arguments[row], found.schemes))
    rest = f", written to {output}" if output else f", {len(shown):,} shown" if len(shown) < len(found) else ""
    typer.echo(f"{len(found):,} {'match' if len(found) == 1 else 'matches'}{rest}", err=True)
