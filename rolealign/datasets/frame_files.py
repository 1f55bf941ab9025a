"""Finding the frames of one release of PropBank among the resources on this computer."""

from pathlib import Path

from rolealign.datasets import folders, resources
from rolealign.errors import RoleAlignError, unknown


def find_frames(release: str) -> Path:
    """The archive or folder that holds them. PropBank I's frames come with its annotation."""
    by_release = {entry.frames_release: entry for entry in resources.ENTRIES if entry.frames_release}
    if release not in by_release:
        raise unknown("release of the frames", release, by_release)
    if path := folders.find(by_release[release]):
        return path
    raise RoleAlignError(
        f"the frames of release {release} were not read, and are not among the datasets' files; read them with the"
        f" corpus, or run `rolealign fetch {by_release[release].resource}`"
    )
