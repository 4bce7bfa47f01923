"""The port is claimed first, so that one in use fails at once, and opened last, when the server can plan."""

import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from domain.errors import LotrinhError


def claim(host: str, port: int) -> socket.socket:
    with _explained(host, port):
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, kind, protocol, _, address = min(found, key=lambda choice: choice[0] != socket.AF_INET)
        listener = socket.socket(family, kind, protocol)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        return listener


def listen(listener: socket.socket) -> str:
    """Starts taking connections, and returns the origin that they should go to."""
    host, port = listener.getsockname()[:2]
    with _explained(host, port):
        listener.listen()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@contextmanager
def _explained(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise LotrinhError(f"Port {port} on {host} is already in use. Choose another with --port.") from error
        raise LotrinhError(f"Cannot listen on {host}:{port}: {getattr(error, 'strerror', error)}.") from error
