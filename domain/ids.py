"""Random IDs that name their kind."""

import secrets


def new_id(kind: str) -> str:
    return f"{kind}_{secrets.token_hex(16)}"


def is_id(kind: str, text: str) -> bool:
    """Whether `new_id` could have made it. Anything else need not be looked up."""
    prefix, _, secret = text.partition("_")
    return prefix == kind and len(secret) == 32 and secret.isascii() and secret.isalnum()
