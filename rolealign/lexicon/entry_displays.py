"""Rolesets, classes, frames and examples as a notebook shows them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rolealign.graph import displays
from rolealign.lexicon import example_words

if TYPE_CHECKING:
    from rolealign.lexicon.rolesets import Example, Roleset
    from rolealign.lexicon.verb_classes import Frame, VerbClass


def example(entry: "Example") -> str:
    found = example_words.located(
        entry.text, entry.predicate, (), [(argument.text, argument.words) for argument in entry.arguments]
    )
    arguments = [(words, [argument.label]) for argument, words in zip(entry.arguments, found.arguments, strict=True)]
    return displays.stacked(found.words, [""], (next(iter(found.predicate), None), [None]), arguments, entry.predicate)


def frames(entries: Sequence["Frame"]) -> str:
    rows = [
        (frame.verbnet_class, str(frame), " ".join(frame.examples), " ∧ ".join(map(str, frame.semantics)))
        for frame in entries
    ]
    return displays.table(rows, ("stated in", "syntax", "example", "semantics"))


def _release(entry: "Roleset | VerbClass") -> str:
    return entry.version + (", told from the files" if entry.version_source == "guessed" else "")


def roleset(entry: "Roleset") -> str:
    facts = {
        "release": _release(entry),
        "aliases": ", ".join(f"{alias} ({', '.join(pos)})" for alias, pos in entry.parts_of_speech.items()),
        "VerbNet": ", ".join(entry.verbnet_classes),
        "FrameNet": ", ".join(entry.framenet_frames),
    }
    return displays.panel(
        f"{entry.id}: {entry.name}" if entry.name else entry.id,
        displays.facts(facts),
        displays.table(
            [(role.label, role.description, role.tag) for role in entry.roles], ("role", "description", "tag")
        ),
        displays.folded(f"Examples ({len(entry.examples)})", *map(example, entry.examples)),
        displays.folded(f"Notes ({len(entry.notes)})", displays.table([(note,) for note in entry.notes])),
    )


def verb_class(entry: "VerbClass") -> str:
    facts = {
        "VerbNet": _release(entry),
        "subclass of": entry.parent,
        "subclasses": ", ".join(entry.subclasses),
        "members": ", ".join(entry.members),
    }
    roles = [(role, str(entry.restrictions.get(role, ""))) for role in entry.roles]
    return displays.panel(
        entry.name, displays.facts(facts), displays.table(roles, ("role", "restrictions")), frames(entry.frames)
    )
