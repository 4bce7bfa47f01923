"""`lotrinh models`. It needs no database."""

from pathlib import Path

import typer

from domain.errors import LotrinhError
from lotrinh.cli.runner import one_line_errors

commands = typer.Typer(help="Manage the models that passage search uses.", no_args_is_help=True)


@commands.command()
def fetch() -> None:
    """Download the models (1 GB, kept as 260 MB) and embed the bundled guides. What is already done is skipped."""
    import asyncio

    from adapters.embeddings import download
    from adapters.embeddings.models import EMBEDDER, RERANKER
    from lotrinh.settings import read_settings

    with one_line_errors():
        cache_dir = read_settings().cache_dir
        for model in (EMBEDDER, RERANKER):
            if not model.is_in(cache_dir):
                typer.echo(f"Fetching {model.name}", err=True)
                download.fetch(model, cache_dir)
        count = asyncio.run(_embed_bundled(cache_dir))
    typer.echo(f"The models, and the vectors of {count:,} passages, are in {cache_dir / 'models'}.")


async def _embed_bundled(cache_dir: Path) -> int:
    from rich.console import Console
    from rich.progress import track

    from adapters.catalog_files import read_bundled
    from adapters.embeddings.local import LocalModels
    from adapters.embeddings.models import EMBEDDER
    from domain.catalog.names import atlas_of
    from domain.retrieval.corpus import bundled_passages, embedded_text
    from domain.retrieval.index import BATCH
    from domain.retrieval.profiles import profiles_of

    contents, console, models = read_bundled(), Console(stderr=True), LocalModels(cache_dir)
    atlas = atlas_of(contents.destinations, ())
    passages = bundled_passages(atlas, profiles_of(atlas, contents.sites), contents.sites, contents.restaurants)
    try:
        for start in track(
            range(0, len(passages), BATCH), "Embedding", console=console, disable=not console.is_terminal
        ):
            texts = [embedded_text(passage) for passage in passages[start : start + BATCH]]
            if await models.embed_public(texts) is None:
                raise LotrinhError(f"The model cannot be run. Delete {EMBEDDER.folder(cache_dir)}, and fetch it again.")
    finally:
        await models.close()
    return len(passages)
