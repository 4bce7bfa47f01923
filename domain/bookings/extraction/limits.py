from domain.errors import ErrorCode, Refusal

MAX_BYTES = 20 << 20
MAX_UNPACKED_BYTES = 100 << 20
MAX_PAGES = 100
MAX_CHARACTERS = 1_000_000  # 100 dense pages, for the formats that have none
MAX_NESTING = 20
MAX_BOOKINGS = 100
MAX_SECONDS = 20
MAX_MEMORY_BYTES = 1 << 30


def unreadable(reason: str, **params: object) -> Refusal:
    return Refusal(ErrorCode.UNREADABLE_DOCUMENT, reason, **params)


def too_large(reason: str, **params: object) -> Refusal:
    return Refusal(ErrorCode.TOO_LARGE, reason, **params)
