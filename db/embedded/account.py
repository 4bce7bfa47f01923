"""The user that Postgres runs as: ourselves, or an unprivileged one when we are root, which Postgres refuses."""

import os
import pwd
import stat
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from domain.errors import LotrinhError

UNPRIVILEGED = ("lotrinh", "postgres", "nobody")


@dataclass(frozen=True)
class SystemUser:
    uid: int
    gid: int

    @property
    def is_ours(self) -> bool:
        return self.uid == os.geteuid()

    def process_options(self) -> dict[str, Any]:
        """For `subprocess`. The environment is bare, so that no PGPORT or LC_ALL of the caller's steers the server."""
        identity = {} if self.is_ours else {"user": self.uid, "group": self.gid, "extra_groups": []}
        return {"cwd": "/", "env": {"PATH": os.defpath, "LC_ALL": "C"}, "stdin": subprocess.DEVNULL, **identity}

    def make_private(self, folder: Path) -> None:
        folder.mkdir(mode=0o700)
        if not self.is_ours:
            os.chown(folder, self.uid, self.gid)

    def make_reachable(self, folder: Path, setting: str) -> None:
        """Makes the folder if need be. One that exists and holds something keeps its permissions, as do its parents."""
        try:
            for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
                missing.mkdir(exist_ok=True)
                self._let_through(missing)
            if not any(folder.iterdir()):
                self._let_through(folder)
        except OSError as error:
            raise LotrinhError(
                f"Cannot use the folder {folder}: {error.strerror}. Set {setting} to another."
            ) from error
        if not self._can_enter(folder):
            closed = next(path for path in (*reversed(folder.parents), folder) if not self._can_enter(path))
            raise LotrinhError(
                f"Postgres cannot run as root, and user '{pwd.getpwuid(self.uid).pw_name}' cannot reach {folder} "
                f"because {closed} is closed to it. Set {setting} to another folder."
            )

    def _let_through(self, folder: Path) -> None:
        if not self.is_ours:
            folder.chmod(folder.stat().st_mode | stat.S_IXGRP | stat.S_IXOTH)

    def _can_enter(self, folder: Path) -> bool:
        return self.is_ours or subprocess.run(["test", "-x", folder], **self.process_options()).returncode == 0


def account_for(cluster: Path) -> SystemUser:
    if os.geteuid() != 0:
        return SystemUser(os.geteuid(), os.getegid())
    if cluster.exists() and (status := cluster.stat()).st_uid != 0:
        return SystemUser(status.st_uid, status.st_gid)
    for name in UNPRIVILEGED:
        try:
            user = pwd.getpwnam(name)
        except KeyError:
            continue
        return SystemUser(user.pw_uid, user.pw_gid)
    raise LotrinhError("Postgres cannot run as root. Add a user named 'lotrinh', or set DATABASE_URL.")
