"""Role labels as files spell them: PropBank's, VerbNet's, or a corpus's own."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rolealign import labels
from rolealign.formats.records import quoted
from rolealign.graph import schema, tables
from rolealign.graph.schemes import BUILT_IN, PROPBANK
from rolealign.graph.tables import Row

#: The column for the labels of a scheme that the file does not name and we do not know.
UNNAMED_SCHEME = "role"
#: What marks the predicate's own words among the labels.
VERB = ("V", "C-V")
#: What files put in a cell that has no value.
BLANK = ("_", "-", "")
MISREAD = "labels that would be read as something else, such as V or a|b"
_PART = re.compile(r"(?:([CR])-)*(.+)")
#: CoNLL-2009's Chinese names a modifier by its tag alone.
_BARE_TAGS = re.compile("ADV|ASP|BNF|CND|CRD|DGR|DIR|DIS|EXT|FRQ|LOC|MNR|NEG|PRD|PRP|PSE|PSR|QTY|T|TMP|TPC|VOC")
#: Its Spanish and Catalan join the argument's number and one of AnCora's thematic roles.
_ANCORA = re.compile(r"arg[0-4ALM]-(adv|agt|atr|ben|cau|des|efi|ein|exp|ext|fin|ins|loc|mnr|ori|pat|src|tem|tmp|null)")
_SHORT = re.compile(r"A[0-9AM]\b")


def _without_part(text: str) -> tuple[str | None, str]:
    found = _PART.fullmatch(text)
    return (found[1] and text[0], found[2]) if found else (None, text)


@lru_cache(maxsize=4096)
def _propbank_label(text: str) -> labels.Label | None:
    part, name = _without_part(text)
    label = labels.propbank_label(f"ARGM-{name}" if _BARE_TAGS.fullmatch(name) else name)
    if label and (found := _ANCORA.fullmatch(name)) and "-" not in label.role:
        label = labels.Label(label.role, tag=None if found[1] == "null" else found[1])
    return label and label._replace(part=part or label.part)


def scheme_of(texts: Iterable[str]) -> str:
    """The column that the labels of one file belong in.

    They are PropBank's if half of them are, so that a slip among them is reported. They are another known
    scheme's only if all of them are.
    """
    roles = Counter(text for text in texts if text not in BLANK and text.upper() not in VERB)
    names = {_without_part(text)[1] for text in roles}
    known = sum(count for text, count in roles.items() if _propbank_label(text))
    # Tags such as LOC are Prague's functors too, so they count only beside a label that is PropBank's alone.
    if not roles or (2 * known >= roles.total() and any(map(labels.propbank_label, names))):
        return PROPBANK.name
    fitting = (name for name, scheme in BUILT_IN.items() if names.issubset(scheme.inventory))
    return next(fitting, UNNAMED_SCHEME)


def is_scheme(name: str) -> bool:
    """Whether a file may put its labels in the column `name`."""
    return name in BUILT_IN or not (name in ("", *schema.RESERVED) or schema.dtype_of("arguments", name))


def _usual(argument: Row) -> str:
    return "-".join(argument[name] for name in (PROPBANK.name, "tag", "preposition") if argument.get(name))


def parse(text: str, scheme: str) -> tuple[Row, str | None]:
    """The columns that a label fills, and `C` or `R` if it marks a part of an argument.

    What is no label of PropBank's fills only the column for the label's spelling.
    """
    if scheme != PROPBANK.name:
        part, role = _without_part(text)
        return {scheme: role}, part
    if not (label := _propbank_label(text)):
        part, name = _without_part(text)
        return {schema.SPELLING: name}, part
    columns: Row = {scheme: label.role, "preposition": label.preposition, "tag": label.tag}
    spelled = text[2:] if label.part else text
    return {**columns, schema.SPELLING: None if spelled == _usual(columns) else spelled}, label.part


def unknown_label(text: str) -> str:
    """The message about a label that is not PropBank's, in a file whose others are."""
    return f"{quoted(text)} is no PropBank label, such as ARG0 or ARGM-TMP; its argument was kept without one"


def role_of(argument: Row, scheme: str) -> str | None:
    """An argument's label in `scheme`. Where that is PropBank, a label that we do not know counts too."""
    role = argument.get(scheme)
    if role is None and scheme == PROPBANK.name and argument.get(schema.SPELLING):
        return str(argument[schema.SPELLING]).partition(" ")[0]
    return tables.text(role)


def label_text(argument: Row, scheme: str = PROPBANK.name) -> str:
    """An argument's label in `scheme`, as one word: `ARG3-from` or `Recipient`. It must have one.

    A PropBank label is spelled as it was read. One that has changed since is as short as the old one: `A2` for `A1`.
    """
    if scheme != PROPBANK.name:
        return re.sub(r"\s+", "_", tables.text(argument[scheme]) or "")
    usual, spelled = _usual(argument), str(argument.get(schema.SPELLING) or "").partition(" ")[0]
    if spelled and _usual(parse(spelled, scheme)[0]) == usual:
        return spelled
    return shortened(usual) if _SHORT.match(spelled) else usual


def shortened(label: str) -> str:
    """`ARG0` becomes `A0`, as in the shared tasks."""
    return re.sub("^ARG(?!L)", "A", label)


def reads_back(argument: Row, scheme: str, *, bars: bool = False) -> bool:
    """A user's label may look like a blank, the predicate's mark or a part, or like two where `bars` part labels."""
    label = label_text(argument, scheme)
    if scheme == PROPBANK.name and scheme in argument:
        return _propbank_label(label) is not None
    return label.upper() not in (*BLANK, *VERB) and not _without_part(label)[0] and not (bars and "|" in label)


def spelling_with_parts(argument: Row, parts: Sequence[str]) -> str | None:
    """What to keep of a PropBank argument's spelling: its label, and its parts' too if they are not just like it."""
    label = label_text(argument)
    return argument[schema.SPELLING] if all(part[2:] == label for part in parts) else " ".join([label, *parts])


def part_texts(argument: Row, scheme: str, kinds: Sequence[str]) -> list[str]:
    """The labels of an argument's parts, whose `kinds` are `C` or `R`, in the order of the sentence."""
    label = label_text(argument, scheme)
    spelled, *parts = str(argument.get(schema.SPELLING) or "").split(" ")
    fitting = spelled == label and [part[0].upper() for part in parts] == list(kinds)
    return parts if fitting else [f"{kind}-{label}" for kind in kinds]
