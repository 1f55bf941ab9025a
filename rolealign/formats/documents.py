"""One name for a document, and for the treebank whose tokens it counts, however a file spells its path."""

import re

PENN, ONTONOTES = "ptb", "ontonotes"
_SUFFIXES = re.compile(
    r"(\.(gz|txt|xml|mrg|parse|tree|props?|conll\w*|\w*_conll|\w*_skel|[ct]sv|jsonl))+$", re.IGNORECASE
)
_EWT = re.compile(r"(?:^|/)(answers|email|newsgroup|reviews|weblog)/(?:\d\d|penntree)/[^/]+$")
_ONTONOTES = re.compile(r"(?:^|/)(bc|bn|mz|nw|pt|tc|wb)/\w+/\d\d/[^/]+$")


def document_name(path: str) -> str:
    """`nw/wsj/00/wsj_0001.parse` is `wsj_0001`; `ewt/reviews/00/351561.xml` is `reviews-351561`, as in UD."""
    path = re.sub(r"@.*@on$", "", path.replace("\\", "/"))
    stem = _SUFFIXES.sub("", path.rpartition("/")[2]) or path
    if re.fullmatch(r"wsj_\d{4}", stem, re.IGNORECASE):
        return stem.lower()
    genre = _EWT.search(path) or _ONTONOTES.search(path)
    return f"{genre[1]}-{stem}" if genre else stem


def treebank_of(path: str) -> str | None:
    """Which treebank a file name points to, if it says."""
    suffix = path.lower().removesuffix(".gz").rpartition(".")[2]
    if suffix == "mrg":
        return PENN
    return ONTONOTES if suffix in ("parse", "tree") or path.endswith("@on") else None


def split_of(path: str) -> str | None:
    """`train`, `dev` or `test`, where a file is named as UD names them."""
    found = re.search(r"(?:^|[-_.])(train|dev|test)(?=[-_.]|$)", path.rpartition("/")[2].lower())
    return found[1] if found else None
