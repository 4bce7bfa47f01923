"""The one model process that a user's workers and commands share on a host. Whoever first needs it starts it."""

import asyncio
import base64
import fcntl
import hashlib
import json
import os
import socket
import stat
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import Literal

from adapters.embeddings.models import EMBEDDER, RERANKER
from adapters.one_off import ONE_THREAD
from domain.errors import LotrinhError

Task = Literal["question", "tokens", "judge", "document", "remember"]

PROTOCOL = 1  # raise it when a request or reply changes, so that two versions on one host keep apart
MAX_LINE_BYTES = 2**24
SOCKETS = Path(f"/tmp/lotrinh-models-{os.geteuid()}")  # the cache folder may be read-only, or its path too long


class ModelProcess:
    """The process lives while anyone holds a lease, which is an idle connection: the kernel ends it with its holder."""

    def __init__(self, cache_dir: Path) -> None:
        self._cache_dir = cache_dir
        identity = repr((PROTOCOL, EMBEDDER.folder(cache_dir), RERANKER.folder(cache_dir)))
        self.address = SOCKETS / hashlib.sha256(identity.encode()).hexdigest()[:16]
        self._lease: socket.socket | None = None
        self._leasing = asyncio.Lock()

    async def ask(self, task: Task, texts: Sequence[str], question: str = "") -> list[bytes]:
        """An answer for each text."""
        request = json.dumps({"task": task, "texts": texts, "question": question}).encode() + b"\n"
        # It may have been killed, or have been ending as we came. Then a new one is asked.
        line = await self._exchange(request) or await self._exchange(request)
        if not line:
            raise LotrinhError("The process that runs the search models ended unexpectedly.")
        reply = json.loads(line)
        if "failure" in reply:
            raise LotrinhError(reply["failure"])
        return [base64.b64decode(part) for part in reply["parts"]]

    def release(self) -> None:
        if self._lease:
            self._lease.close()
            self._lease = None

    async def _exchange(self, request: bytes) -> bytes | None:
        lease = await self._hold()
        try:
            reader, writer = await asyncio.open_unix_connection(self.address, limit=MAX_LINE_BYTES)
            with closing(writer):
                writer.write(request)
                return await reader.readuntil()
        except (OSError, asyncio.IncompleteReadError):
            if self._lease is lease:
                self.release()
            return None

    async def _hold(self) -> socket.socket:
        async with self._leasing:
            if not (self._lease and _is_open(self._lease) and self.address.exists()):
                self.release()
                try:
                    self._lease = await asyncio.to_thread(self._connect_or_start)
                except OSError as error:
                    raise LotrinhError(f"Cannot start the process that runs the search models: {error}.") from error
            return self._lease

    def _connect_or_start(self) -> socket.socket:
        with _locked_private_folder(self.address.parent):
            with suppress(FileNotFoundError, ConnectionRefusedError):
                return _connect(self.address)
            self.address.unlink(missing_ok=True)
            # The process inherits a socket that already listens, so nobody has to wait or poll for its start.
            with socket.socket(socket.AF_UNIX) as listener:
                listener.bind(str(self.address))
                listener.listen(socket.SOMAXCONN)
                lease = _connect(self.address)
                child = subprocess.Popen(
                    (sys.executable, "-P", "-m", "adapters.embeddings.server", self._cache_dir),
                    stdin=listener.fileno(),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | ONE_THREAD,
                    start_new_session=True,  # Ctrl-C at one server must not take it from another
                )
            Thread(target=child.wait, daemon=True).start()  # or it would linger as a zombie
            return lease


@contextmanager
def _locked_private_folder(folder: Path) -> Iterator[None]:
    """Documents pass through the socket, so a folder that someone else could have prepared is refused."""
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.geteuid() or found.st_mode & 0o077:
        raise LotrinhError(f"{folder} is not a folder that only this user can open. Delete it.")
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _connect(address: Path) -> socket.socket:
    with ExitStack() as on_failure:
        connection = on_failure.enter_context(socket.socket(socket.AF_UNIX))
        connection.setblocking(False)
        connection.connect(str(address))
        on_failure.pop_all()
        return connection


def _is_open(lease: socket.socket) -> bool:
    try:
        return bool(lease.recv(1))
    except OSError as error:
        return isinstance(error, BlockingIOError)
