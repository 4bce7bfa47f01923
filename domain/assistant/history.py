from domain.assistant.model import Conversation
from domain.errors import ErrorCode, Refusal
from domain.pagination import Page, PageRequest


def page_of_turns(conversation: Conversation, request: PageRequest) -> Page[int]:
    """Newest first. Turns have no gaps, so a page needs no query, and a turn's number is its cursor."""
    newest = conversation.turn_count
    if request.after is not None:
        if not (request.after.isascii() and request.after.isdigit() and len(request.after) < 10):
            raise Refusal(ErrorCode.INVALID, "This is not a cursor of this list.", "after")
        newest = min(newest, int(request.after) - 1)
    numbers = list(range(newest, 0, -1)[: request.first])
    cursors = [str(number) for number in numbers]
    return Page(numbers, cursors, newest > len(numbers), request.after is not None, conversation.turn_count)
