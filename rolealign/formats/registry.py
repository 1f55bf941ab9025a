"""All readers, in the order in which they are asked to recognise a file, and all writers."""

from rolealign.formats import (
    conll2009,
    conllu,
    conllup,
    frames,
    jsonl,
    penn,
    propbank,
    semlink_maps,
    semlink_tokens,
    span_columns,
    spr,
    table,
    verbnet,
)
from rolealign.formats.codec import Reader, Writer

_READING = (
    frames, verbnet, semlink_maps, jsonl, conllup, semlink_tokens, propbank, conll2009, conllu, span_columns, penn,
    spr, table,
)  # fmt: skip
READERS: dict[str, Reader] = {reader.name: reader for module in _READING for reader in module.READERS}
WRITERS: dict[str, Writer] = {
    writer.name: writer
    for module in (conllup, conllu, conll2009, propbank, semlink_tokens, jsonl, table)
    for writer in module.WRITERS
}
