"""Rolesets, VerbNet classes and the maps between them, and how a corpus bears them out."""

from rolealign.lexicon.attestation import Attestation
from rolealign.lexicon.entries import Lexicon
from rolealign.lexicon.frame_profiles import FrameProfile
from rolealign.lexicon.profiles import Profile
from rolealign.lexicon.rolesets import Example, Role, Roleset
from rolealign.lexicon.verb_classes import Feature, Frame, Member, Predicate, Restriction, Slot, Term, VerbClass

__all__ = [
    "Attestation",
    "Example",
    "Feature",
    "Frame",
    "FrameProfile",
    "Lexicon",
    "Member",
    "Predicate",
    "Profile",
    "Restriction",
    "Role",
    "Roleset",
    "Slot",
    "Term",
    "VerbClass",
]
