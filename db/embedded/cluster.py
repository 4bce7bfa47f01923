"""One folder of Postgres data, and the server process on it. Callers take turns: see `sharing`."""

import hashlib
import logging
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from db.embedded.account import SystemUser
from db.embedded.locks import is_locked, locked
from domain.errors import LotrinhError

ROLE = "lotrinh"
SOCKET = ".s.PGSQL.5432"
LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
TIMEOUT_SECONDS = 120  # recovery after a crash replays the log first
# Postgres's "fast" shutdown, and then its "immediate" one, which kills what is left of it after 5 seconds. That loses
# no commit, since the next start replays the log.
SHUTDOWNS = ((signal.SIGINT, 3), (signal.SIGQUIT, 7))

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Cluster:
    folder: Path
    programs: Path
    account: SystemUser

    @property
    def url(self) -> str:
        return f"postgresql://{ROLE}@/postgres?host={quote(str(self._socket_dir))}&port=5432&sslmode=disable"

    def start(self) -> None:
        """Returns once the server takes connections. One that is already running is adopted."""
        if not self.folder.exists():
            self._create()
        deadline, launched = time.monotonic() + TIMEOUT_SECONDS, False
        while not self._is_ready():
            if time.monotonic() > deadline or (launched and not self._is_alive()):
                raise LotrinhError(f"The embedded Postgres did not start: {self._last_complaint()} (see {self._log})")
            if not launched and not self._is_alive():
                self._launch()
                launched = True
            time.sleep(0.02)

    def revive(self) -> None:
        """Starts a server that has died. Data that has vanished is not replaced by an empty database."""
        if self.folder.exists() and not self._is_alive():
            log.warning("The embedded Postgres has ended, and is being started again")
            self.start()

    def stop(self) -> None:
        for shutdown, seconds in SHUTDOWNS:
            if self._is_alive() and (state := self._state()):
                with suppress(ProcessLookupError):
                    os.kill(int(state[0]), shutdown)
                    os.kill(int(state[0]), signal.SIGCONT)  # in case it is paused
            deadline = time.monotonic() + seconds
            while self._is_alive() and time.monotonic() < deadline:
                time.sleep(0.01)
        if self._socket_dir != self.folder:
            with suppress(OSError):
                self._socket_dir.rmdir()

    def _create(self) -> None:
        # Made under another name, so that a kill halfway leaves no half of a cluster.
        draft = self.folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        self.account.make_private(draft)
        options = [f"--username={ROLE}", "--auth=trust", "--encoding=UTF8", f"--locale={LOCALE}"]
        command = [str(self.programs / "initdb"), *options, str(draft)]
        result = subprocess.run(command, capture_output=True, text=True, **self.account.process_options())
        if result.returncode != 0:
            raise LotrinhError(f"Cannot make a database in {self.folder}: {' '.join(result.stderr.split())}")
        draft.rename(self.folder)

    def _launch(self) -> None:
        self._claim_socket_dir()
        # No server is alive, so these are stale. Postgres would believe them if their PID had been reused.
        for leftover in (self.folder / "postmaster.pid", self._socket_dir / f"{SOCKET}.lock"):
            leftover.unlink(missing_ok=True)
        options = {"listen_addresses": "", "unix_socket_directories": self._socket_dir, "timezone": "UTC", "jit": "off"}
        command = [str(self.programs / "postgres"), "-D", str(self.folder), *(f"--{k}={v}" for k, v in options.items())]
        with suppress(FileNotFoundError):
            self._log.replace(self._log.with_suffix(".log.1"))  # it may tell why the last server ended
        with locked(self._life) as life, self._log.open("w") as output:
            os.fchmod(output.fileno(), 0o600)
            process = subprocess.Popen(
                command,
                stdout=output,
                stderr=output,
                pass_fds=[life.fileno()],
                start_new_session=True,  # Ctrl-C is for us; others may still be using the server
                **self.account.process_options(),
            )
        threading.Thread(target=process.wait, daemon=True).start()

    def _claim_socket_dir(self) -> None:
        with suppress(FileExistsError):
            self.account.make_private(self._socket_dir)
        status = self._socket_dir.lstat()
        if status.st_uid != self.account.uid or (self._socket_dir != self.folder and status.st_mode & 0o077):
            raise LotrinhError(f"{self._socket_dir} belongs to another user, or is open to others.")

    def _is_alive(self) -> bool:
        return is_locked(self._life)

    def _is_ready(self) -> bool:
        return self._is_alive() and self._state()[7:8] == ["ready"] and _answers(self._socket_dir / SOCKET)

    def _state(self) -> list[str]:
        """The lines of postmaster.pid: the first is the PID, the eighth the status."""
        try:
            return [line.strip() for line in (self.folder / "postmaster.pid").read_text().splitlines()]
        except FileNotFoundError:
            return []

    def _last_complaint(self) -> str:
        text = self._log.read_text(errors="replace")
        return str((re.findall(r"(?:FATAL|PANIC): +(.*)", text) or text.splitlines() or ["no reason given"])[-1])

    @property
    def _life(self) -> Path:
        """A lock that every process of the server inherits, and so is held exactly as long as one lives."""
        return self.folder.with_suffix(".alive")

    @property
    def _log(self) -> Path:
        return self.folder.with_suffix(".log")

    @property
    def _socket_dir(self) -> Path:
        # A socket's path ends at about 100 bytes, and both Postgres and asyncpg read it from a list.
        if re.fullmatch(r"[\w./-]{1,80}", str(self.folder), re.ASCII):
            return self.folder
        return Path("/tmp", f"lotrinh-{hashlib.sha256(bytes(self.folder)).hexdigest()[:16]}")


def _answers(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as client:
        return client.connect_ex(str(path)) == 0
