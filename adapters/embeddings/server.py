"""`python -m adapters.embeddings.server CACHE_DIR` serves the models on the socket that is its standard input.

A connection carries one JSON line each way, or stays silent to keep the process alive. It ends with the last one.
"""

import asyncio
import base64
import json
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

from adapters.embeddings.process import MAX_LINE_BYTES
from adapters.embeddings.tasks import Tasks


async def serve(listener: socket.socket, tasks: Tasks) -> None:
    connections: set[asyncio.StreamWriter] = set()

    async def attend(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connections.add(writer)
        try:
            with suppress(OSError, asyncio.IncompleteReadError):
                replying = asyncio.create_task(_reply(tasks, await reader.readuntil(), writer))
                try:
                    await reader.read()
                finally:
                    replying.cancel()  # a caller that hangs up no longer wants it
        finally:
            writer.close()
            connections.remove(writer)
            if not connections:
                _exit(listener)

    server = await asyncio.start_unix_server(attend, sock=listener, limit=MAX_LINE_BYTES, backlog=socket.SOMAXCONN)
    await server.serve_forever()


async def _reply(tasks: Tasks, request: bytes, writer: asyncio.StreamWriter) -> None:
    reply: dict[str, object]
    try:
        reply = {"parts": [base64.b64encode(part).decode() for part in await tasks.answer(**json.loads(request))]}
    except Exception as error:
        reply = {"failure": str(error).partition("\n")[0]}
    writer.write(json.dumps(reply).encode() + b"\n")


def _exit(listener: socket.socket) -> None:
    with suppress(OSError):
        Path(listener.getsockname()).unlink()
    os._exit(0)  # an ordinary exit would wait for the threads


if __name__ == "__main__":
    asyncio.run(serve(socket.socket(fileno=sys.stdin.fileno()), Tasks(Path(sys.argv[1]))))
