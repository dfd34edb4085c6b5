"""Files fetched on first use, each pinned by its SHA-256."""

import hashlib
import os
import zipfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ssi.support.errors import ResourceError, writing
from ssi.support.files import whole_file
from ssi.support.home import default_home
from ssi.support.progress import Progress, Silent

if TYPE_CHECKING:
    import requests

_TRIES_AGAIN = 3
_LONGEST_WAIT = 120
"""Seconds, whatever a server's Retry-After asks for."""


class Host(NamedTuple):
    variable: str
    """The environment variable that names a mirror."""
    default: str

    @property
    def address(self) -> str:
        return (os.environ.get(self.variable) or self.default).rstrip("/")


class Downloader:
    """A folder of checked files. A missing or damaged one is fetched when it is asked for."""

    def __init__(self, home: Path | None = None, progress: Progress | None = None) -> None:
        self.folder = (home or default_home()) / "downloads"
        self.progress = progress or Silent()

    def fetch(self, host: Host, path: str, sha256: str, name: str) -> Path:
        """The file at `path` on a host, kept under `name`."""
        target = self.folder / name
        if target.is_file() and _digest(target) == sha256:
            return target
        mirror = f". Check {host.variable}" if os.environ.get(host.variable) else ""
        failed = f"cannot download {target.name}: {{}}{mirror}".format
        with writing(target):
            target.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(target) as draft:
            kind = _download(f"{host.address}/{path}".rstrip("/"), draft, failed)
            if _digest(draft) != sha256:
                damaged = "it is damaged (wrong SHA-256) and was discarded; run the command again"
                page = "the server sent a web page in its place"
                raise ResourceError(failed(page if "html" in kind else damaged))
        return target

    def jar(self, coordinates: str, sha256: str) -> Path:
        """A Maven artifact: `group:artifact:version`, and perhaps `:classifier`."""
        group, artifact, version, *classifier = coordinates.split(":")
        name = "-".join([artifact, version, *classifier]) + ".jar"
        path = "/".join([*group.split("."), artifact, version, name])
        return self.fetch(_maven(), path, sha256, f"maven/{group}.{name}")


def unzip(archive: Path, ending: str = "") -> dict[str, bytes]:
    """The members whose names have this ending, by their names without folders."""
    try:
        with zipfile.ZipFile(archive) as packed:
            members = [m for m in packed.infolist() if m.filename.endswith(ending)]
            return {Path(m.filename).name: packed.read(m) for m in members if not m.is_dir()}
    except zipfile.BadZipFile as error:
        raise ResourceError(f"{archive} is damaged: {error}") from error


@cache
def _maven() -> Host:
    """`hatch_build.py` puts Maven Central's address in the package's metadata."""
    from importlib.metadata import metadata

    urls = dict(line.split(", ") for line in metadata("ssi").get_all("Project-URL", []))
    return Host("SSI_MAVEN_URL", urls["Jars"])


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def _session() -> "requests.Session":
    """One for all files: setting up a secure connection takes longer than fetching most jars."""
    import requests
    from urllib3 import Retry

    retry = Retry(
        _TRIES_AGAIN,
        connect=1,
        backoff_factor=1,
        status_forcelist=[429, 500, 502, 503, 504],
        raise_on_status=False,
        retry_after_max=_LONGEST_WAIT,
    )
    session = requests.Session()
    for scheme in "http://", "https://":
        session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retry))
    return session


def _download(url: str, path: Path, failed: Callable[[str], str]) -> str:
    """Gives the content's type. No message repeats the URL, which may hold a password."""
    import requests

    try:
        with path.open("wb") as file, _session().get(url, stream=True, timeout=60) as response:
            if not response.ok:
                status = f"HTTP {response.status_code} {response.reason}"
                raise ResourceError(failed(f"the server answered {status}"))
            file.writelines(response.iter_content(2**16))
            return response.headers.get("Content-Type", "")
    except ValueError as error:
        raise ResourceError(failed("its address is no http:// or https:// URL")) from error
    except requests.RequestException as error:
        raise ResourceError(failed(f"the server gave no file ({type(error).__name__})")) from error
