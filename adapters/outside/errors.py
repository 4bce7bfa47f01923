"""No message here holds an address, so none can hold a key."""

from domain.errors import LotrinhError


class Unavailable(LotrinhError):
    """An outside service gave no usable answer. The caller falls back."""


class Rejected(Unavailable):
    """The service is up, and will not answer this one request."""

    def __init__(self, message: str, body: bytes) -> None:
        super().__init__(message)
        self.body = body


class Transient(Exception):
    """A failure that may pass, and that a `RetryPolicy` therefore retries."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Busy(Transient, Unavailable):
    """A lost connection, a 429 or a 5xx."""
