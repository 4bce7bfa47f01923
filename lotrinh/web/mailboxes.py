"""How a worker asks the others a question. The sockets are inherited and nameless, so nobody else reaches them."""

import asyncio
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

PATIENCE_SECONDS = 2  # for a worker that is stalled, starting or dead


class Mailbox:
    """A question is one end of a new socket pair, posted to a worker. That worker writes its answer and closes it."""

    def __init__(self, inbox: socket.socket, others: Sequence[socket.socket]) -> None:
        self._inbox, self._others = inbox, others
        self._replies: set[asyncio.Task[None]] = set()
        for end in (inbox, *others):
            end.setblocking(False)
            end.set_inheritable(False)

    @classmethod
    def for_workers(cls, count: int) -> list["Mailbox"]:
        pairs = [socket.socketpair(type=socket.SOCK_DGRAM) for _ in range(count)]
        return [cls(inbox, [slot for other, slot in pairs if other is not inbox]) for inbox, _ in pairs]

    @classmethod
    def inherited(cls, descriptors: Sequence[int]) -> "Mailbox":
        inbox, *others = (socket.socket(fileno=descriptor) for descriptor in descriptors)
        return cls(inbox, others)

    @property
    def descriptors(self) -> list[int]:
        return [end.fileno() for end in (self._inbox, *self._others)]

    async def ask_others(self) -> list[bytes]:
        """The answers that came whole and in time."""
        return list(filter(None, await asyncio.gather(*map(_ask, self._others))))

    @contextmanager
    def answering(self, answer: Callable[[], bytes]) -> Iterator[None]:
        def on_question() -> None:
            for descriptor in socket.recv_fds(self._inbox, 1, 1)[1]:
                reply = asyncio.create_task(_reply(socket.socket(fileno=descriptor), answer))
                self._replies.add(reply)
                reply.add_done_callback(self._replies.discard)

        loop = asyncio.get_running_loop()
        loop.add_reader(self._inbox.fileno(), on_question)
        try:
            yield
        finally:
            loop.remove_reader(self._inbox.fileno())


async def _ask(worker: socket.socket) -> bytes | None:
    ours, theirs = socket.socketpair()
    reader, writer = await asyncio.open_unix_connection(sock=ours)
    try:
        with theirs:
            socket.send_fds(worker, [b"?"], [theirs.fileno()])
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await reader.readexactly(int.from_bytes(await reader.readexactly(4)))
    except (OSError, asyncio.IncompleteReadError):
        return None
    finally:
        writer.close()


async def _reply(asker: socket.socket, answer: Callable[[], bytes]) -> None:
    with asker, suppress(OSError):  # it may have given up waiting
        asker.setblocking(False)
        asker.set_inheritable(False)
        body = answer()
        await asyncio.get_running_loop().sock_sendall(asker, len(body).to_bytes(4) + body)
