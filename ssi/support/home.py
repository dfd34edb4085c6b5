"""Where SSI keeps its server, its downloads and its cache."""

import getpass
import os
from contextlib import suppress
from pathlib import Path

import platformdirs

PROJECT_FILE, LOGS = "ssi.toml", "logs"


def default_home() -> Path:
    """`SSI_HOME`, or the system's folder for application data."""
    chosen = os.environ.get("SSI_HOME") or platformdirs.user_data_dir("ssi", appauthor=False)
    return Path(chosen).expanduser().resolve()


def project_folder(start: Path) -> Path | None:
    """The nearest folder, from this one upward, that has a project's settings."""
    folders = [start.resolve(), *start.resolve().parents]
    return next((each for each in folders if os.path.isfile(each / PROJECT_FILE)), None)  # noqa: PTH113


def login_name() -> str:
    """The author of what is done on the command line."""
    with suppress(KeyError, OSError):  # a container's user may have no name
        return getpass.getuser()
    return "someone"


def data_file(relative: str) -> Path | None:
    """A file in the `SSI_DATA` folder, which is read before anything is downloaded."""
    folder = os.environ.get("SSI_DATA")
    path = Path(folder or "", relative).expanduser()
    return path if folder and path.exists() else None


def cache_folder() -> Path:
    return Path(os.environ.get("SSI_CACHE") or default_home() / "cache").expanduser()
