"""Automatic persisted queries. Each process keeps its own: one that lacks a query says so, and the client sends it."""

import hashlib
from contextlib import suppress
from typing import Any

from cachetools import LRUCache
from cross_web import HTTPException

MOST_CHARACTERS = 4_000_000
DIGEST_LENGTH = 64


class UnknownQuery(Exception):
    pass


class PersistedQueries:
    def __init__(self) -> None:
        self._queries: LRUCache[str, str] = LRUCache(MOST_CHARACTERS, lambda query: DIGEST_LENGTH + len(query))

    def resolve(self, query: str | None, extensions: dict[str, Any] | None) -> str | None:
        """The query to run, which is remembered when it comes with its hash."""
        if (persisted := (extensions or {}).get("persistedQuery")) is None:
            return query
        digest = persisted.get("sha256Hash") if isinstance(persisted, dict) and persisted.get("version") == 1 else None
        if not isinstance(digest, str):
            raise HTTPException(400, "`persistedQuery` takes `version: 1` and a `sha256Hash`.")
        if query is not None:
            self._remember(digest, query)
        if digest not in self._queries:
            raise UnknownQuery
        return self._queries[digest]

    def _remember(self, digest: str, query: str) -> None:
        if hashlib.sha256(query.encode(errors="replace")).hexdigest() != digest:
            raise HTTPException(400, "`sha256Hash` is not the query's hash.")
        with suppress(ValueError):  # larger than the whole cache
            self._queries[digest] = query
