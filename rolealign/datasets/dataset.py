"""A named dataset: its files on this computer, and the notices that go with them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from rolealign.base.errors import RoleAlignError, unknown
from rolealign.base.paths import expanded
from rolealign.datasets import downloads, resources
from rolealign.datasets.resources import NAMES, RECIPES, PublishedFile


@dataclass(frozen=True)
class Dataset:
    """The files of a named dataset, as `locate` found them.

    Attributes:
        name: One of `NAMES`.
        paths: The files, folders and archives, which `Corpus.read` takes as they are.
        notices: What every report on these files must say, for example that one of them is not the published file.
        skeletons: The archive of trees without words, if the dataset uses one. A dataset that only borrows its syntax,
            as `wsj` does from PropBank's release on OntoNotes, does not have it among its `paths`.
        versions: The releases of its VerbNet and its frame files, as `Corpus.read` takes them in `version`.
        members: For archives that are read only in part, a regular expression that picks the members.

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
    members: Mapping[Path, str] = field(default_factory=dict, compare=False)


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
    recipe = RECIPES[name]
    wanted = resources.select(name)
    licensed = []
    if treebank is not None:
        licensed.append(_licensed_treebank(name, treebank))
        wanted = [entry for entry in wanted if entry.resource != recipe.free_trees]
    copies = _copies(name, wanted, download=download, progress=progress)
    optional = [entry for resource in recipe.optional for entry in resources.files_of(resource)]
    copies |= {entry: path for entry in optional if (path := resources.find(entry))}
    paths = [*copies.values(), *licensed]
    if recipe.folder:
        paths += sorted(Path(__file__).with_name(recipe.folder).glob("[!.]*"))

    notices = [*recipe.notices, *(entry.if_absent for entry in optional if entry.if_absent and entry not in copies)]
    notices += [text for entry, path in copies.items() if (text := downloads.notice(entry, path))]
    skeletons = None
    if recipe.skeletons:
        entry = resources.files_of(recipe.skeletons)[0]
        if skeletons := resources.find(entry):
            copies[entry] = skeletons
        elif recipe.no_skeletons and not licensed:
            notices.append(recipe.no_skeletons)
    patterns = recipe.members_to_read
    members = {path: patterns[entry.resource] for entry, path in copies.items() if entry.resource in patterns}
    return Dataset(name, tuple(paths), tuple(notices), skeletons, recipe.versions, members)


def _copies(name: str, wanted: list[PublishedFile], *, download: bool, progress: bool) -> dict[PublishedFile, Path]:
    """Where each of the `wanted` files is, in their order, once the missing ones have been downloaded."""
    present = {entry: path for entry in wanted if (path := resources.find(entry))}
    missing = [entry for entry in wanted if entry not in present]
    if missing and not download:
        raise _not_found(name, missing)
    fetched = downloads.download(missing, resources.cache_folder(), progress=progress)
    return {entry: present.get(entry) or fetched[entry].path for entry in wanted}


def _licensed_treebank(name: str, treebank: str | os.PathLike[str]) -> Path:
    ending = RECIPES[name].licensed_trees
    if not ending:
        taking = " or ".join(repr(other) for other, recipe in RECIPES.items() if recipe.licensed_trees)
        raise RoleAlignError(f"a treebank can be given only for {taking}; {name!r} has its own syntax")
    if not os.fspath(treebank) or not (path := expanded(treebank)).exists():
        raise RoleAlignError(
            f"no treebank at {os.fspath(treebank)!r}; give the folder or archive that holds its {ending} files"
        )
    return path


def _not_found(name: str, missing: list[PublishedFile]) -> RoleAlignError:
    data = resources.data_folder()
    if data is None:
        places = ["ROLEALIGN_DATA (not set)"]
    else:
        places = [f"ROLEALIGN_DATA ({data}{'' if os.path.isdir(data) else ', which is not a folder'})"]  # noqa: PTH112
    places.append(f"the cache ({resources.cache_folder()})")
    if any(map(resources.in_nltk, missing)):
        places.append(f"NLTK's folders ({', '.join(map(str, dict.fromkeys(resources.nltk_folders())))})")
    count, them = ("1 file", "it") if len(missing) == 1 else (f"{len(missing)} files", "them")
    lines = [
        f"{name} lacks {count}. Add --download (in Python, download=True) or run `rolealign fetch {name}`,"
        f" or put {them} under ROLEALIGN_DATA yourself:",
        *(f"  {entry.path} ({entry.title} {entry.version}), from {entry.url}" for entry in missing),
        f"Looked in {'; '.join(places)}.",
    ]
    return RoleAlignError("\n".join(lines))
