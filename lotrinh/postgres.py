from contextlib import AbstractContextManager, nullcontext

from db.embedded.server import embedded_postgres
from lotrinh.settings import Settings


def database_url(settings: Settings) -> AbstractContextManager[str]:
    """The URL that was set, or else that of the embedded server, which runs while the context is open."""
    if settings.database_url:
        return nullcontext(settings.database_url)
    return embedded_postgres(settings.data_dir, settings.cache_dir)
