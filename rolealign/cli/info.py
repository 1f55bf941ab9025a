"""`rolealign info`: what a corpus holds."""

from typing import Annotated

import typer

from rolealign.cli.options import Json, Reading, Sources, file_and_line, print_json
from rolealign.graph import tables


def info(
    sources: Sources = None,
    findings: Annotated[bool, typer.Option("--findings", help="List every finding.")] = False,
    *,
    reading: Reading,
    as_json: Json = False,
) -> None:
    """Show the layers, counts, coverage and findings of a corpus."""
    corpus = reading.open(sources)
    counts = {
        "sentences": len(corpus.sentences),
        "propositions": len(corpus.propositions),
        "arguments": len(corpus),
        "judgments": len(corpus.judgments),
        "rolesets": len(corpus.lexicon.rolesets),
        "verbnet_classes": len(corpus.lexicon.classes),
        "links": len(corpus.lexicon.table("links")),
    }
    found, coverage = corpus.findings, corpus.coverage()
    codes = found["code"].value_counts().to_dict()
    if as_json:
        result = {"counts": counts, "layers": corpus.layers, "coverage": coverage, "finding_counts": codes}
        print_json({**result, **({"findings": found} if findings else {}), "provenance": corpus.provenance.to_dict()})
        return
    sections = {
        "Sources": [f"{source.name} ({', '.join(source.formats)})" for source in corpus.provenance.resources],
        "Layers": [
            f"{row['name']:<24}{row['propositions']:>10,} propositions{row['arguments']:>10,} arguments"
            for row in tables.rows(corpus.layers)
        ],
        "Counts": [f"{name.replace('_', ' '):<24}{count:>10,}" for name, count in counts.items() if count],
        "Arguments with each layer": [
            f"{layer:<24}{count:>10,}{share:>8.1%}" for layer, count, share in coverage.to_numpy() if len(corpus)
        ],
        "Findings": [f"{code:<24}{count:>10,}" for code, count in codes.items()] or ["none"],
        "Notices": list(corpus.provenance.notices),
    }
    typer.echo("\n\n".join("\n  ".join([title, *lines]) for title, lines in sections.items() if lines))
    for row in tables.rows(found) if findings else ():
        typer.echo(f"{file_and_line(row)}: {row['code']}: {row['message']}")
