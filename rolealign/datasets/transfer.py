"""The transfer of one file: from where, in how many tries, and what must hold before it is put in place."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from time import sleep
from urllib.parse import quote, urlsplit
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from rolealign.atomic import replacing
from rolealign.datasets import digests
from rolealign.datasets.resources import Entry
from rolealign.errors import RoleAlignError
from rolealign.progress import track

_PAUSES = (1, 3)  # seconds before the second and the third try
_TIMEOUT = 30  # seconds of silence, not of the whole download
_CHUNK = 1 << 16


class _Failure(Exception):
    """A try that failed; `final` if another would fail too."""

    def __init__(self, reason: str, *, final: bool = False) -> None:
        super().__init__(reason)
        self.final = final


def address(entry: Entry) -> str:
    """The file's address on `ROLEALIGN_MIRROR` if that is set, else its publisher's."""
    mirror = os.environ.get("ROLEALIGN_MIRROR", "").strip()
    if not mirror:
        return entry.url
    try:
        parts = urlsplit(mirror)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable:  # the value is not shown, since a password cannot be found in an address that does not parse
        raise RoleAlignError(
            "ROLEALIGN_MIRROR must be an http:// or https:// address, such as https://example.org:8080/data;"
            " for a folder, set ROLEALIGN_DATA instead"
        )
    return parts._replace(path=f"{parts.path.rstrip('/')}/{quote(entry.path)}").geturl()


def shown(url: str) -> str:
    """An address without its user name and password."""
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


def download(entry: Entry, target: Path, *, progress: bool) -> str:
    """Put a verified copy at `target` and return its digest. On failure `target` stays as it was."""
    url = address(entry)
    pauses = list(_PAUSES)
    while True:
        try:
            with replacing(target) as part:
                _receive(url, part, target.name, progress=progress)
                digest = _verify(entry, part)
                if entry.keep:
                    _trim(entry, part)
            return digest
        except _Failure as failure:
            if failure.final or not pauses:
                remedy = "Set" if url == entry.url else "Check"
                raise RoleAlignError(
                    f"could not download {shown(url)}: {failure}. {remedy} ROLEALIGN_MIRROR, try again later,"
                    f" or put your own copy at {target}"
                ) from failure
            if progress:
                print(f"{target.name}: {failure}; trying again", file=sys.stderr)
            sleep(pauses.pop(0))


@contextmanager
def _network_errors() -> Iterator[None]:
    # These are OSErrors, which would otherwise pass for a failure to write.
    import requests

    try:
        yield
    except requests.exceptions.SSLError as error:
        raise _Failure("no secure connection could be made (a certificate or TLS error)") from error
    except requests.Timeout as error:
        raise _Failure(f"no answer in {_TIMEOUT} seconds") from error
    except requests.ConnectionError as error:
        raise _Failure("no connection, or it was lost") from error
    except requests.exceptions.ChunkedEncodingError as error:
        raise _Failure("the download was cut short") from error
    except requests.RequestException as error:
        raise _Failure(f"the request failed ({type(error).__name__})", final=True) from error


def _receive(url: str, part: Path, name: str, *, progress: bool) -> None:
    import requests

    # Uncompressed, so that the length in the header is the file's.
    headers = {"Accept-Encoding": "identity"}
    with (
        part.open("wb") as file,
        _network_errors(),
        requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT) as response,
    ):
        status = response.status_code
        if status != 200:
            raise _Failure(f"the server answered {status}", final=status < 500 and status not in (408, 429))
        length = response.headers.get("Content-Length", "")
        chunks = -(-int(length) // _CHUNK) if length.isdecimal() else None
        file.writelines(track(response.iter_content(_CHUNK), name, show=progress, total=chunks))


def _verify(entry: Entry, part: Path) -> str:
    digest = digests.measure(entry, part)
    if not entry.accepts(digest):
        raise _Failure(f"it is not the expected file (its digest is {digest}, not {entry.digest})")
    return digest


def _trim(entry: Entry, part: Path) -> None:
    """Cut a repository's archive down to the resource, packed in the same way whatever the server sent."""
    packed = BytesIO()
    try:
        with ZipFile(part) as whole, ZipFile(packed, "w") as trimmed:
            for name, member in digests.members(whole, entry.members + entry.keep):
                kept = ZipInfo(f"{Path(entry.path).stem}/{name}")
                kept.external_attr = 0o644 << 16
                trimmed.writestr(kept, whole.read(member), ZIP_DEFLATED)
    except digests.DAMAGED as error:
        raise _Failure("the archive is damaged") from error
    part.write_bytes(packed.getvalue())
