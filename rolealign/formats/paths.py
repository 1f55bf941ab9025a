"""What a path tells of a document: its name, its genre, its treebank, its split and its language."""

import re
from functools import lru_cache

PENN, ONTONOTES = "ptb", "ontonotes"
TREEBANKS = (PENN, ONTONOTES)
#: The annotator of an adjudicated proposition.
GOLD = "gold"
_SUFFIXES = re.compile(
    r"(\.(gz|txt|xml|mrg|parse|tree|props?|conll\w*|\w*_conll|\w*_skel|[ct]sv|jsonl?|spans|bio|allennlp|deep_srl))+$",
    re.IGNORECASE,
)
_WEB_GENRES, _ONTONOTES_GENRES = "answers|email|newsgroup|reviews|weblog", "bc|bn|mz|nw|pt|tc|wb"
_EWT = re.compile(rf"(?:^|/)({_WEB_GENRES})/(?:\d\d|penntree)/[^/]+$")
_ONTONOTES = re.compile(rf"(?:^|/)({_ONTONOTES_GENRES})/([^/]+)/\d\d/[^/]+$")
_PREFIXED = re.compile(rf"({_WEB_GENRES}|{_ONTONOTES_GENRES})-(.+)")
_WSJ = re.compile(r"wsj_\d{4}", re.IGNORECASE)
_GUM = re.compile(r"GUM_([a-z]+)_.+")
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
    return (_SUFFIXES.sub("", name) if "." in name else name) or path


def folders(path: str) -> tuple[str, ...]:
    """The folders of a path, from the nearest outward."""
    if not path:
        return ()
    return tuple(part for part in reversed(_tidy(path).split("/")[:-1]) if part not in ("", "."))


def _in_release(path: str) -> re.Match[str] | None:
    """The folders in which the English Web Treebank or OntoNotes keeps a document, of which the first is its genre."""
    path = _tidy(path)
    return _EWT.search(path) or _ONTONOTES.search(path) if "/" in path else None


def is_wsj(name: str) -> bool:
    return _WSJ.fullmatch(name) is not None


@lru_cache(maxsize=2**14)
def document_name(path: str) -> str:
    """`nw/wsj/00/wsj_0001.parse` is `wsj_0001`; `ewt/reviews/00/351561.xml` is `reviews-351561`, as in UD."""
    stem = base_name(path)
    if is_wsj(stem):
        return stem.lower()
    found = _in_release(path)
    prefixed = found and (found.re is _EWT or re.fullmatch(r"\w+", found[2]))  # not so `p2.5_a2e`, as released
    return f"{found[1]}-{stem}" if found and prefixed else stem


@lru_cache(maxsize=2**14)
def genre_and_stem(path: str) -> tuple[str | None, str]:
    """The genre in a document's path or name, if there is one, and the base name without it."""
    stem = base_name(path)
    if is_wsj(stem):
        return "nw", stem.lower()
    if found := _PREFIXED.fullmatch(stem):
        return found[1], found[2]
    found = _in_release(path) or _GUM.fullmatch(stem)
    return found[1] if found else None, stem


def shelf(path: str) -> tuple[str, ...]:
    """The section, source and genre by which OntoNotes tells its documents apart, if the path has them."""
    return folders(path)[:3] if path and _ONTONOTES.search(_tidy(path)) else ()


def treebank_of(path: str) -> str | None:
    """Which treebank a file name points to, if it says."""
    suffix = path.lower().removesuffix(".gz").rpartition(".")[2]
    if suffix == "mrg":
        return PENN
    return ONTONOTES if suffix in ("parse", "tree") or path.endswith("@on") else None


def split_of(path: str) -> str | None:
    """`train`, `dev` or `test`, where a file is named as UD names them. OntoNotes' `dev_09_c2e_0001` is a document."""
    if shelf(path) or re.search(r"_[a-z]2e_\d{4}$", base_name(path)):
        return None
    found = re.search(r"(?:^|[-_.])(train|dev|test)(?=[-_.]|$)", path.rpartition("/")[2].lower())
    return found[1] if found else None


def language_of(path: str) -> str | None:
    """The language's code, where a file is named as UD names them: `fi_tdt-ud-dev.conllu`."""
    found = _UD_FILE.match(path.rpartition("/")[2])
    return found[1] if found else None


def annotator_of(path: str) -> str | None:
    """`gold` or `auto`, where a file is named as CoNLL-2012 names them: `.v4_gold_conll`."""
    found = re.search(r"[._](gold|auto)_(?:conll|skel)(?:\.gz)?$", path.lower())
    return found[1] if found else None
