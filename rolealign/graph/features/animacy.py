"""Whether a noun or a name stands for something animate, by its commonest sense in WordNet."""

from collections.abc import Iterable

from rolealign.graph.languages import Language
from rolealign.graph.wordnet import WordNet


def _is_a(noun: str, kinds: Iterable[str], nouns: WordNet) -> bool:
    """Whether the commonest sense of `noun` is that of one of `kinds`, or lies below it."""
    sense = nouns.commonest.get(noun.lower())
    above = nouns.lineage(sense) if sense else []
    return any(nouns.commonest.get(kind.lower()) in above for kind in kinds)


def of_noun(noun: str, nouns: WordNet, language: Language) -> bool | None:
    """None for a noun that WordNet lacks, or that may be either: a `doubtful` one, or one as general as *group*."""
    animate = language.wordnet["animate"]
    if _is_a(noun, animate, nouns):
        return True
    is_general = any(_is_a(kind, [noun], nouns) for kind in animate)
    if is_general or _is_a(noun, language.wordnet["doubtful"], nouns) or noun.lower() not in nouns.commonest:
        return None
    return False


def of_name(name: str, nouns: WordNet, language: Language) -> bool:
    """A name is that of a person or an organisation, unless WordNet knows it as a place, a time or the like."""
    return not _is_a(name, language.wordnet["inanimate_names"], nouns)
