"""The app's settings. The field ``max_boards`` is read from ``LIFEBOARD_MAX_BOARDS``, and so on."""

import os
import re
import secrets
from contextlib import closing, suppress
from dataclasses import dataclass, field, fields
from functools import partial
from pathlib import Path
from sqlite3 import connect
from typing import Any
from urllib.parse import unquote

from platformdirs import user_data_dir

from . import disk


class BadSetting(ValueError):
    pass


@dataclass(frozen=True)
class Settings:
    data: str = field(default_factory=lambda: user_data_dir("lifeboard", appauthor=False))
    database_url: str = field(default="", repr=False)
    secret_key: str = field(default="", repr=False)
    old_secret_keys: str = field(default="", repr=False)
    public_url: str = ""
    trusted_hosts: str = ""
    proxies: int = 0
    threads: int = 16
    patterns: str = ""
    retention_days: int = 0
    max_boards: int = 200
    max_links: int = 200
    max_classes: int = 100
    max_pupils: int = 200
    max_megabytes: int = 512
    max_database_megabytes: int = 0
    compute_seconds: int = 1800

    @classmethod
    def from_environment(cls, **defaults: Any) -> "Settings":
        values = defaults
        for setting in fields(cls):
            name = f"LIFEBOARD_{setting.name.upper()}"
            if text := os.environ.get(name, "").strip():
                if setting.type is int and not re.fullmatch("[0-9]{1,12}", text):
                    raise BadSetting(f"{name} must be a whole number, not {text!r}.")
                values[setting.name] = int(text) if setting.type is int else text
        settings = cls(**values)
        if settings.public_url and not re.match(r"https?://\S+$", settings.public_url):
            raise BadSetting("LIFEBOARD_PUBLIC_URL must start with http:// or https://.")
        return settings

    def database(self) -> str:
        """Return the database's URL. The default is a file in the data folder."""
        if self.database_url:
            return self.database_url
        path = self._folder() / "lifeboard.sqlite3"
        if not path.exists():
            _copy_misplaced_database(path)
        return "sqlite:///" + str(path).replace("%", "%25").replace("?", "%3F")

    def secret(self) -> str:
        """Return the key that signs cookies, generating it on first use if none is set."""
        if self.secret_key:
            return self.secret_key
        path = self._folder() / "secret-key"
        return _read_key(path) or _generate_key(path)

    def _folder(self) -> Path:
        folder = Path(self.data).expanduser().resolve()
        missing = [each for each in (folder, *folder.parents) if not each.exists()]
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for made in missing:
            disk.sync_folder(made.parent)
        return folder


def _copy_misplaced_database(path: Path) -> None:
    """Upgrade from release 1.0, which took "%" and "?" in the data folder's name for URL syntax.

    The old file is left where it is, because it may be in another server's data folder.
    """
    misplaced, copy = Path(unquote(str(path).partition("?")[0])), path.with_suffix(".copy")
    if misplaced.is_file():
        with path.with_suffix(".lock").open("w") as lock:
            disk.lock_file(lock.fileno())  # several processes may start at once
            if not path.exists():
                with closing(connect(misplaced)) as old, closing(connect(copy)) as new:
                    old.backup(new)
                copy.replace(path)
                disk.sync_folder(path.parent)


def _read_key(path: Path) -> str:
    """Return the saved key, or "" if there is none or a power cut left it empty or zeroed."""
    return path.read_text("utf-8").strip().strip("\0") if path.exists() else ""


def _generate_key(path: Path) -> str:
    """Write a new key to the disk. If several processes start together, the first one's is kept."""
    with open(path, "ab", buffering=0, opener=partial(os.open, mode=0o600)) as file:
        disk.lock_file(file.fileno())
        if not _read_key(path):
            with suppress(OSError):  # some file systems have no permissions
                path.chmod(0o600)
            file.truncate(0)
            file.write(secrets.token_hex(32).encode())
        disk.sync_file(file.fileno())
    disk.sync_folder(path.parent)
    return _read_key(path)


def listed(setting: str) -> list[str]:
    """Split a comma-separated setting into its items."""
    return setting.replace(",", " ").split()
