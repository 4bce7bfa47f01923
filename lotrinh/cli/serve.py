import socket
from typing import TYPE_CHECKING, Annotated

import typer

from lotrinh.cli.runner import one_line_errors, run
from lotrinh.web.port import claim

if TYPE_CHECKING:
    from db.database import Database
    from lotrinh.settings import Settings


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 for every interface.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 takes a free one.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="How many processes serve; up to one for each core.")] = 1,
    worker_of: Annotated[list[int] | None, typer.Option(hidden=True, help="A parent's port, then a mailbox.")] = None,
) -> None:
    """Migrate, load the catalog if it changed, and serve the API with GraphiQL at /graphql."""
    with one_line_errors():
        listener = claim(host, port) if worker_of is None else socket.socket(fileno=worker_of[0])

    async def work(settings: "Settings", database: "Database") -> None:
        from lotrinh.web import server
        from lotrinh.web.mailboxes import Mailbox

        if worker_of is None:
            await server.lead(settings, database, listener, workers)
        else:
            await server.follow(settings, database, listener, Mailbox.inherited(worker_of[1:]))

    run(work)
