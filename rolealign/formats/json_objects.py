"""The objects of a JSON file that has a sentence in each, read so that a damaged one costs no other."""

import json
import re
from collections.abc import Iterator

from rolealign.formats.files import File
from rolealign.formats.records import Records

#: A list's brackets and commas, comment lines, and the fence that a language model puts around code.
BETWEEN_OBJECTS = re.compile(r"(?:[\s,\[\]]|```\w*|(?:#|//).*)*")


def objects(file: File, records: Records) -> Iterator[tuple[int, object]]:
    """The objects of a file that has one, a list of them, or one on each line. None stands for a damaged one."""
    text, decoder = file.text, json.JSONDecoder()
    position, counted, line = 0, 0, 1
    while (between := BETWEEN_OBJECTS.match(text, position)) and (start := between.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            entry, position = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            reason = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else "it nests too deeply"
            records.report("bad-record", file.name, line, f"this sentence was left out: it is no JSON ({reason})")
            indent = re.sub(r"\S", " ", text[text.rfind("\n", 0, start) + 1 : start])
            following = text.find(f"\n{indent}{{", start)
            entry, position = None, following if following >= 0 else len(text)
        yield line, entry
