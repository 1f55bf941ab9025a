"""The transfer of one file: from where, in how many tries, and what must hold before it is put in place."""

import math
import os
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, urlsplit
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from rolealign.atomic import replacing
from rolealign.datasets import digests
from rolealign.datasets.resources import Entry
from rolealign.errors import RoleAlignError
from rolealign.progress import track

if TYPE_CHECKING:
    from requests import Response

_RETRIES = 2
_RETRIED_STATUSES = (408, 429, *range(500, 600))
_BACKOFF = 2  # The second try follows at once, and the third after twice this many seconds.
_TIMEOUT = 30  # seconds of silence, not of the whole download
_CHUNK = 1 << 16


class _WrongAnswer(Exception):
    """The server answered, but not with the expected file."""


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
    import requests

    url = address(entry)
    with replacing(target) as part:
        try:
            return _receive(url, entry, part, progress=progress)
        except (requests.RequestException, _WrongAnswer) as error:
            remedy = "Set" if url == entry.url else "Check"
            raise RoleAlignError(
                f"could not download {shown(url)}: {_reason(error)}. {remedy} ROLEALIGN_MIRROR, try again later,"
                f" or put your own copy at {target}"
            ) from error


def _reason(error: Exception) -> str:
    import requests

    if isinstance(error, _WrongAnswer):
        return str(error)
    if isinstance(error, requests.exceptions.SSLError):
        return "no secure connection could be made (a certificate or TLS error)"
    if isinstance(error, requests.ConnectionError):
        return f"no connection, or no answer in {_TIMEOUT} seconds"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the download was cut short"
    return f"the request failed ({type(error).__name__})"


def _receive(url: str, entry: Entry, part: Path, *, progress: bool) -> str:
    """Ask for a file until a sound copy is at `part` or no retry is left, and return its digest."""
    import requests
    from urllib3 import Retry

    retries = Retry(
        _RETRIES,
        backoff_factor=_BACKOFF,
        status_forcelist=_RETRIED_STATUSES,
        raise_on_status=False,
        respect_retry_after_header=False,
    )
    while True:
        with requests.Session() as session:
            for scheme in ("http://", "https://"):
                session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retries))
            # Uncompressed, so that the length in the header is the file's.
            response = session.get(url, headers={"Accept-Encoding": "identity"}, stream=True, timeout=_TIMEOUT)
            with response:
                if response.status_code != 200:
                    raise _WrongAnswer(f"the server answered {response.status_code}")
                try:
                    return _save(response, entry, part, progress=progress)
                except (requests.RequestException, _WrongAnswer):
                    # urllib3 retries only until the headers arrive, so a bad body is charged to its count here.
                    remaining = response.raw.retries
                    if not remaining or not remaining.total:
                        raise
        retries = remaining.increment()
        retries.sleep()


def _save(response: "Response", entry: Entry, part: Path, *, progress: bool) -> str:
    length = response.headers.get("Content-Length", "")
    chunks = math.ceil(int(length) / _CHUNK) if length.isdecimal() else None
    with part.open("wb") as file:
        file.writelines(track(response.iter_content(_CHUNK), Path(entry.path).name, show=progress, total=chunks))
    digest = digests.measure(entry, part)
    if not entry.accepts(digest):
        raise _WrongAnswer(f"it is not the expected file (its digest is {digest}, not {entry.digest})")
    if entry.keep:
        _trim(entry, part)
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
        raise _WrongAnswer("the archive is damaged") from error
    part.write_bytes(packed.getvalue())
