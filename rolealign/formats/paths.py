"""What a path tells of a document: its name, its genre, its treebank, its split and its language."""

import re
from functools import lru_cache

from rolealign.base.text_collections import COLLECTIONS, OTHER_NAMES, TextCollection, by_unique_name

PENN, ONTONOTES = "ptb", "ontonotes"
TREEBANKS = (PENN, ONTONOTES)
#: The annotator of an adjudicated proposition.
GOLD = "gold"
_SUFFIXES = re.compile(
    r"(\.(gz|txt|xml|mrg|parse|tree|props?|conll\w*|\w*_conll|\w*_skel|[ct]sv|jsonl?|spans|bio|allennlp|deep_srl"
    r"|[au]mr))+$",
    re.IGNORECASE,
)
_UD_FILE = re.compile(r"([a-z]{2,3})(?:_[a-z0-9]+)?-u[dp]-(?:train|dev|test)\b")
#: What stands for the file, and so for the document, of records that were given in memory.
IN_MEMORY = "records"


def _tidy(path: str) -> str:
    path = path.replace("\\", "/")
    return re.sub(r"@.*@on$", "", path) if "@" in path else path


def base_name(path: str) -> str:
    """The last part of a path, without the endings of file formats."""
    path = _tidy(path)
    name = path.rpartition("/")[2]
    name = (_SUFFIXES.sub("", name) if "." in name else name) or path
    return OTHER_NAMES.get(name, name)


def folders(path: str) -> tuple[str, ...]:
    """The folders of a path, from the nearest outward."""
    if not path:
        return ()
    return tuple(part for part in reversed(_tidy(path).split("/")[:-1]) if part not in ("", "."))


def _release_folders(collection: TextCollection, path: str) -> tuple[str, ...]:
    """The folders from the genre's down to the document, if the path is laid out as the collection's release is."""
    if not collection.folders:
        return ()
    genres = "|".join(collection.genres)
    match = re.search(rf"(?:^|/)((?:{genres})/(?:{collection.folders}))/[^/]+$", _tidy(path))
    return tuple(match[1].split("/")) if match else ()


def is_wsj(name: str) -> bool:
    return by_unique_name(name) is COLLECTIONS["wsj"]


@lru_cache(maxsize=2**14)
def document_name(path: str) -> str:
    """`nw/wsj/00/wsj_0001.parse` is `wsj_0001`; `ewt/reviews/00/351561.xml` is `reviews-351561`, as in UD."""
    stem = base_name(path)
    if by_unique_name(stem):
        return stem.lower()
    for collection in COLLECTIONS.values():
        in_release = _release_folders(collection, path)
        # A document in a folder such as `p2.5_a2e` keeps the name that it was released under.
        if in_release and re.fullmatch(r"\w+", "".join(in_release)):
            return f"{in_release[0]}-{stem}"
    return stem


@lru_cache(maxsize=2**14)
def genre_and_stem(path: str) -> tuple[str | None, str]:
    """The genre in a document's path or name, if there is one, and the base name without it."""
    stem = base_name(path)
    if collection := by_unique_name(stem):
        return collection.genre, stem.lower()
    prefix, _, rest = stem.partition("-")
    if rest and any(prefix in collection.genres for collection in COLLECTIONS.values()):
        return prefix, rest
    for collection in COLLECTIONS.values():
        if in_release := _release_folders(collection, path):
            return in_release[0], stem
        if collection.genre_in_name and (match := re.fullmatch(collection.genre_in_name, stem)):
            return match[1], stem
    return None, stem


def shelf(path: str) -> tuple[str, ...]:
    """The folders that tell a document from others of its name, in a collection whose names recur."""
    for collection in COLLECTIONS.values():
        if collection.names_recur and (in_release := _release_folders(collection, path)):
            return in_release[::-1]
    return ()


def treebank_of(path: str) -> str | None:
    """Which treebank a file name points to, if it says."""
    suffix = path.lower().removesuffix(".gz").rpartition(".")[2]
    if suffix == "mrg":
        return PENN
    return ONTONOTES if suffix in ("parse", "tree") or path.endswith("@on") else None


@lru_cache(maxsize=2**14)
def split_of(path: str) -> str | None:
    """`train`, `dev` or `test`, where a file is named as UD names them and is not a single document."""
    if shelf(path):
        return None
    for collection in COLLECTIONS.values():
        if collection.not_a_split and re.fullmatch(collection.not_a_split, base_name(path)):
            return None
    match = re.search(r"(?:^|[-_.])(train|dev|test)(?=[-_.]|$)", path.rpartition("/")[2].lower())
    return match[1] if match else None


def language_of(path: str) -> str | None:
    """The language's code, where a file is named as UD names them: `fi_tdt-ud-dev.conllu`."""
    match = _UD_FILE.match(path.rpartition("/")[2])
    return match[1] if match else None


@lru_cache(maxsize=2**14)
def annotator_of(path: str) -> str | None:
    """`gold` or `auto`, where a file is named as CoNLL-2012 names them: `.v4_gold_conll`."""
    match = re.search(r"[._](gold|auto)_(?:conll|skel)(?:\.gz)?$", path.lower())
    return match[1] if match else None
