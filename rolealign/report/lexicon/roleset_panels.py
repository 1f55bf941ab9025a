"""A roleset beside the classes and the FrameNet frames that it is linked to, with who asserts each link."""

import re
from collections.abc import Callable, Iterator, Sequence

from rolealign import labels
from rolealign.graph import tables
from rolealign.graph.tables import Row
from rolealign.lexicon import Profile, Roleset
from rolealign.lexicon.maps import FRAMES
from rolealign.report.blocks import Card, Drawn, Line, Panel
from rolealign.report.lexicon import drawn_examples
from rolealign.report.lexicon.panel_parts import dotted, starts_folded
from rolealign.stats.wording import counted

_MOST_PATTERNS, _MOST_FRAME_EXAMPLES = 5, 2
_VOICES = {"passive": " (passive)", None: " (voice unknown)"}


def _annotated(rows: Sequence[Row]) -> int:
    return sum(row.get("count", 0) for row in rows if row["source"] == "annotated")


def _sources(rows: Sequence[Row]) -> str:
    """The maps that assert a link, and how many annotations have it."""
    sources = [*dict.fromkeys(row["source"] for row in rows if row["source"] != "annotated")]
    return ", ".join([*(sources or ["no map"]), *([f"{_annotated(rows):,} annotated"] if _annotated(rows) else [])])


def _role_lines(rows: Sequence[Row], spelling: Callable[[str], str]) -> Iterator[Line]:
    pairs = tables.by_key(
        [row for row in rows if "label" in row], lambda row: (row["propbank"], spelling(row["label"]))
    )
    for links in sorted(pairs.values(), key=lambda links: (links[0]["propbank"], -_annotated(links))):
        yield Line(links[0]["propbank"], f"→ {spelling(links[0]['label'])}", _sources(links))


def _cards(
    rows: Sequence[Row], title: Callable[[str], str], spelling: Callable[[str], str], unnamed: str
) -> list[Card]:
    """One card for each class or frame, the most used first."""
    groups = tables.by_key(rows, lambda row: title(row["within"]) if "within" in row else unnamed)
    of_roleset = {name: [row for row in links if "propbank" not in row] for name, links in groups.items()}
    return [
        Card(str(name), _sources(of_roleset[name] or groups[name]), [*_role_lines(groups[name], spelling)])
        for name in sorted(groups, key=lambda name: -_annotated(of_roleset[name]))
    ]


def _roleset_card(entry: Roleset | None, name: str) -> Card:
    if entry is None:
        return Card(name, "The frame files that were read do not describe it.")
    aliases = f"; also {', '.join(entry.aliases)}" if entry.aliases else ""
    lines = [Line(role.label, dotted(role.description, role.tag)) for role in entry.roles]
    folded = {"Examples": [example.text for example in entry.examples if example.text], "Notes": entry.notes}
    return Card(entry.id, f"{FRAMES}{entry.version}{aliases}", lines, folded=folded)


def _examples(profile: Profile, patterns: Sequence[Row], entry: Roleset | None) -> list[Drawn]:
    """The most frequent patterns, and the frame file's examples if the corpus has the words of none."""
    patterns = [row for row in patterns if re.search(r":[^?]", row["pattern"])]  # some function is known
    drawn = [
        drawn_examples.of_proposition(
            profile._index.graph,
            row["example"],
            "propbank",
            f"{row['propositions']:,} × {row['pattern']}{_VOICES.get(row.get('voice'), '')}",
        )
        for row in patterns[:_MOST_PATTERNS]
    ]
    if entry and not any(example.stretches for example in drawn):
        drawn += map(drawn_examples.of_example, entry.examples[:_MOST_FRAME_EXAMPLES])
    return drawn


def panels(profile: Profile) -> Iterator[Panel]:
    index = profile._index
    links, patterns = (
        tables.by_key([*tables.rows(table)], lambda row: row.get("roleset"))
        for table in (profile.links, profile.patterns)
    )
    for place, row in enumerate(tables.rows(profile.rolesets)):
        name, entry = row["roleset"], index.lexicon.rolesets.get(row["roleset"])

        def class_title(number: str, lemma: str = labels.roleset_lemma(name)) -> str:
            current = index.current(number, lemma) or number
            if current in index.names.class_roles:
                return index.lexicon.classes[current].name
            return f"{number} (not in VerbNet {index.names.verbnet})" if index.names.verbnet else number

        by_scheme = tables.by_key(links.get(name, []), lambda link: link["scheme"])
        columns = {
            "PropBank": [_roleset_card(entry, name)],
            "VerbNet": _cards(by_scheme.get("verbnet", []), class_title, index.names.role, "No class named"),
            "FrameNet": _cards(by_scheme.get("framenet", []), str, index.names.element, "No frame named"),
        }
        remark = dotted(row.get("name"), counted(row["propositions"], "use"))
        examples = _examples(profile, patterns.get(name, []), entry)
        yield Panel(name, remark, columns, examples=examples, folded=starts_folded(place, row["propositions"]))
