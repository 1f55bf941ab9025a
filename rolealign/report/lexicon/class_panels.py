"""A VerbNet class with its frames, sorted by whether the corpus attests them, and the patterns that it lacks."""

from collections.abc import Iterator, Sequence

import pandas as pd

from rolealign.graph import tables
from rolealign.graph.tables import Row
from rolealign.lexicon import Frame, Profile, VerbClass
from rolealign.report.blocks import Card, Line, Panel
from rolealign.report.lexicon import drawn_examples
from rolealign.report.lexicon.panel_parts import dotted, starts_folded
from rolealign.stats.wording import counted

_MOST_LACKING, _MOST_MEMBERS = 5, 25


def _frame_card(profile: Profile, frame: Frame, entry: VerbClass, counts: pd.DataFrame) -> tuple[int, Card]:
    """The number of clear uses, and the card."""
    rows = counts[(counts["stated_in"] == frame.verbnet_class) & (counts["number"] == frame.number)]
    compared, fitting, clear = (int(rows[name].sum()) for name in ("propositions", "fitting", "clear"))
    remarks = [frame.primary or "", f"from {frame.verbnet_class}" if frame.verbnet_class != entry.id else ""]
    if compared:
        remarks.append(f"{fitting:,} of {counted(compared, 'use')} fit" + (f", {clear:,} clearly" if fitting else ""))
    if incomplete := int(rows["incomplete"].sum()):
        remarks.append(f"{incomplete:,} with an unlabelled argument may fit")
    lines = [Line("e.g.", text) for text in frame.examples[:1]]
    folded = {"Semantics": [*map(str, frame.semantics)], "More examples": frame.examples[1:]}
    example = next(iter(rows.loc[rows["clear"] > 0, "example"]), None)
    drawn = drawn_examples.with_verbnet_roles(profile._index.graph, example)
    share = clear / compared if clear else None
    return clear, Card(str(frame), dotted(*remarks), lines, share, drawn, folded)


def _lacking_cards(profile: Profile, rows: Sequence[Row]) -> Iterator[Card]:
    for row in rows[:_MOST_LACKING]:
        drawn = drawn_examples.with_verbnet_roles(profile._index.graph, row["example"])
        verbs = ", ".join(row.get("lemmas", "").split(", ")[:4]) if profile.kind == "class" else ""
        remark = dotted(counted(row["propositions"], "use"), row.get("voice"), verbs)
        yield Card(row["pattern"], remark, share=row["share"], examples=drawn)
    if rest := rows[_MOST_LACKING:]:
        uses = counted(sum(row["propositions"] for row in rest), "use")
        yield Card(counted(len(rest), "rarer pattern"), f"{uses}, listed in the table of lacking patterns")


def _facts(profile: Profile, entry: VerbClass) -> Iterator[Line]:
    roles = (f"{role} [{restriction}]" if restriction else role for role, restriction in entry.restrictions.items())
    yield Line("Roles", ", ".join(roles) or ", ".join(entry.roles))
    shown = entry.members if profile.kind == "class" else entry.members[:_MOST_MEMBERS]
    more = f" and {len(entry.members) - len(shown):,} more" if len(shown) < len(entry.members) else ""
    yield Line("Members", ", ".join(shown) + more or "none of its own")
    for verb in entry.verbs if profile.kind != "class" else ():
        if verb.lemma in set(profile.verbs["lemma"]) and (verb.wordnet or verb.features):
            senses = f"WordNet {', '.join(verb.wordnet)}" if verb.wordnet else ""
            yield Line(verb.lemma, dotted(", ".join(verb.features), senses))


def panels(profile: Profile) -> Iterator[Panel]:
    """On the page of a class, each subclass shows only the frames that it adds."""
    attestation, entries = profile.attestation, profile._index.lexicon.classes
    for place, row in enumerate(tables.rows(profile.classes.dropna(subset="name"))):
        entry = entries[row["verbnet_class"]]
        if profile.kind == "class":
            counts = attestation.frames
        else:
            counts = attestation.verb_frames[attestation.verb_frames["verbnet_class"] == entry.id]
        is_subclass = profile.kind == "class" and place > 0
        frames = [frame for frame in entry.frames if not is_subclass or frame.verbnet_class == entry.id]
        cards = sorted((_frame_card(profile, frame, entry, counts) for frame in frames), key=lambda pair: -pair[0])
        lacking = [*tables.rows(attestation.lacking[attestation.lacking["verbnet_class"] == entry.id])]
        added = " that it adds" if is_subclass else ""
        columns = {f"Frames{added}": [card for _, card in cards]}
        if len(counts):
            columns = {
                f"Attested frames{added}": [card for clear, card in cards if clear],
                f"Other frames{added}": [card for clear, card in cards if not clear],
                "Patterns that VerbNet lacks": [*_lacking_cards(profile, lacking)],
            }
        listing = profile.verbs.loc[(profile.verbs["verbnet_class"] == entry.id) & profile.verbs["listed"], "lemma"]
        members = counted(len(listing), "member") if profile.kind == "class" else ", ".join(listing)
        remark = dotted(members, counted(row["propositions"], "use"))
        folded = starts_folded(place, row["propositions"])
        yield Panel(entry.name, remark, columns, [*_facts(profile, entry)], folded=folded)
