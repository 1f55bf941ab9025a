"""A named dataset: its files on this computer, and the notices that go with them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from rolealign.datasets import downloads, folders, resources
from rolealign.datasets.resources import NAMES, Entry
from rolealign.errors import RoleAlignError, unknown
from rolealign.locations import expanded

SAMPLE = Path(__file__).with_name("sample")
_SAMPLE_NOTICE = (
    "This is the bundled sample. Its sentences were written by a language model, and its labels and ratings"
    " are model-labelled. It shows what the tool does and is no evidence about English."
)
_RELEASE = "propbank-release"
_NO_SKELETONS = (
    "Most arguments have no grammatical function, because only a sample of the Penn Treebank is free."
    f" `rolealign fetch {_RELEASE}` gets OntoNotes' skeleton trees, which give one to most of them."
)
_TREES = {"wsj": ".mrg", "ontonotes": ".parse"}
_VERSIONS = {
    name: {"verbnet": verbnet, "frames": frames}
    for name, verbnet, frames in (
        ("sample", "3.3", "1"),
        ("wsj", "3.3", "1"),
        ("ewt", "3.4", "3.4"),
        ("ontonotes", "3.3", "3.1"),
    )
}


@dataclass(frozen=True)
class Dataset:
    """The files of a named dataset, as `locate` found them.

    Attributes:
        name: One of `NAMES`.
        paths: The files, folders and archives, which `Corpus.read` takes as they are.
        notices: What every report on these files must say, for example that one of them is not the published file.
        skeletons: PropBank's release on OntoNotes, if the dataset uses it. `wsj` only borrows its syntax, and does not
            have it among its `paths`.
        versions: The releases of its VerbNet and its frame files, as `Corpus.read` takes them in `version`.

    Examples:
        >>> from rolealign import Corpus, datasets
        >>> sample = datasets.locate("sample")
        >>> len(Corpus.read(*sample.paths).sentences)
        108
    """

    name: str
    paths: tuple[Path, ...]
    notices: tuple[str, ...] = ()
    skeletons: Path | None = None
    versions: Mapping[str, str] | None = field(default=None, compare=False)


def locate(
    name: str, *, download: bool = False, treebank: str | os.PathLike[str] | None = None, progress: bool = False
) -> Dataset:
    """Find a dataset under `ROLEALIGN_DATA`, in the cache or in NLTK's folders, in that order.

    A file that is found is used as it is, even if it differs from the published one.

    Args:
        name: One of `NAMES`.
        download: Fetch the missing files into the cache. Without this, the network is never used.
        treebank: Your licensed trees. For `wsj` that is the full Penn Treebank, which takes the place of NLTK's
            sample. For `ontonotes` it is the `.parse` files, which give it words.
        progress: Show how far each download has come.

    Returns:
        The paths that were found, and the notices that go with them.

    Raises:
        RoleAlignError: If the name is unknown, a download fails, or files are missing. The message then lists each
            missing file with its address, and the folders that were searched.

    Examples:
        >>> from rolealign import datasets
        >>> [path.name for path in datasets.locate("sample").paths]
        ['dependencies.conllu', 'frames', 'prop.txt', 'protoroles.tsv', 'semlink', 'treebank', 'verbnet']
    """
    if name not in NAMES:
        raise unknown("dataset", name, NAMES)
    licensed = () if treebank is None else (_licensed_treebank(name, treebank),)
    if name == "sample":
        return Dataset(name, tuple(sorted(SAMPLE.glob("[!.]*"))), (_SAMPLE_NOTICE,), versions=_VERSIONS[name])
    wanted = [entry for entry in resources.select(name) if not (licensed and entry.resource == "treebank")]
    found = {entry: path for entry in wanted if (path := folders.find(entry))}
    if missing := [entry for entry in wanted if entry not in found]:
        if not download:
            raise _not_found(name, missing)
        new = downloads.download(missing, folders.cache_folder(), progress=progress)
        found |= {entry: fetched.path for entry, fetched in new.items()}
    notices = [text for entry in wanted if (text := downloads.notice(entry, found[entry]))]
    release = [entry for entry in resources.entries() if entry.resource == _RELEASE and name in _TREES]
    skeletons = next(map(folders.find, release), None)
    if release and not (licensed or skeletons):
        notices.append(_NO_SKELETONS)
    return Dataset(name, (*(found[entry] for entry in wanted), *licensed), tuple(notices), skeletons, _VERSIONS[name])


def _licensed_treebank(name: str, treebank: str | os.PathLike[str]) -> Path:
    if name not in _TREES:
        raise RoleAlignError(f"a treebank can be given only for 'wsj' or 'ontonotes'; {name!r} has its own syntax")
    if not os.fspath(treebank) or not (path := expanded(treebank)).exists():
        raise RoleAlignError(
            f"no treebank at {os.fspath(treebank)!r}; give the folder or archive that holds its {_TREES[name]} files"
        )
    return path


def _not_found(name: str, missing: list[Entry]) -> RoleAlignError:
    data = folders.data_folder()
    if data is None:
        places = ["ROLEALIGN_DATA (not set)"]
    else:
        places = [f"ROLEALIGN_DATA ({data}{'' if os.path.isdir(data) else ', which is not a folder'})"]  # noqa: PTH112
    places.append(f"the cache ({folders.cache_folder()})")
    if any(map(folders.in_nltk, missing)):
        places.append(f"NLTK's folders ({', '.join(map(str, dict.fromkeys(folders.nltk_folders())))})")
    count, them = ("1 file", "it") if len(missing) == 1 else (f"{len(missing)} files", "them")
    lines = [
        f"{name} lacks {count}. Add --download (in Python, download=True) or run `rolealign fetch {name}`,"
        f" or put {them} under ROLEALIGN_DATA yourself:",
        *(f"  {entry.path} ({entry.title} {entry.version}), from {entry.url}" for entry in missing),
        f"Looked in {'; '.join(places)}.",
    ]
    return RoleAlignError("\n".join(lines))
