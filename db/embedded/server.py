"""Processes share one server: the first one in starts it, and the last one out stops it."""

import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from db.embedded.account import account_for
from db.embedded.cluster import Cluster
from db.embedded.locks import is_locked, locked
from db.embedded.programs import installed_programs
from domain.errors import LotrinhError

WATCH_SECONDS = 1.0

log = logging.getLogger(__name__)


@contextmanager
def embedded_postgres(data_dir: Path, cache_dir: Path) -> Iterator[str]:
    """Yields the URL of a running server whose data lies in `data_dir`."""
    with ExitStack() as stack:
        try:
            cluster = _cluster(data_dir, cache_dir)
            stack.enter_context(_using(cluster))
        except OSError as error:
            raise LotrinhError(f"Cannot use {error.filename or data_dir}: {error.strerror}.") from error
        yield cluster.url


def _cluster(data_dir: Path, cache_dir: Path) -> Cluster:
    folder = data_dir / "postgres"
    account = account_for(folder)
    account.make_reachable(data_dir, "LOTRINH_DATA_DIR")
    account.make_reachable(cache_dir, "LOTRINH_CACHE_DIR")
    return Cluster(folder, installed_programs(cache_dir), account)


@contextmanager
def _using(cluster: Cluster) -> Iterator[None]:
    turn, users = cluster.folder.with_suffix(".turn"), cluster.folder.with_suffix(".users")
    with ExitStack() as membership:
        try:
            with locked(turn):
                membership.enter_context(locked(users, shared=True))
                cluster.start()
            with _kept_alive(cluster, turn):
                yield
        finally:
            with locked(turn):
                membership.close()
                if not is_locked(users):
                    cluster.stop()


@contextmanager
def _kept_alive(cluster: Cluster, turn: Path) -> Iterator[None]:
    """Nobody else looks after this server, so its users start it again when it dies."""
    leaving = threading.Event()

    def watch() -> None:
        while not leaving.wait(WATCH_SECONDS):
            try:
                with locked(turn):
                    cluster.revive()
            except (LotrinhError, OSError) as error:
                log.error("%s", error)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        leaving.set()
        watcher.join()
