"""The one place that decides what a caller may learn from an error."""

from typing import Any

import structlog
from graphql import FieldNode, GraphQLError
from strawberry.exceptions import MissingQueryError
from strawberry.schema.exceptions import CannotGetOperationTypeError, InvalidOperationTypeError

from domain.errors import ErrorCode, LotrinhError, Refusal, Unauthenticated
from domain.i18n import Language
from domain.rate_limits import Overloaded, TryLater
from schema.basics import params_of

MALFORMED = (GraphQLError, MissingQueryError, CannotGetOperationTypeError, InvalidOperationTypeError)
RETRY_SECONDS = 2

log = structlog.get_logger(__name__)


def present(error: GraphQLError) -> None:
    """Gives the error a code. One that we did not expect is logged, and its message replaced."""
    cause = _cause_of(error)
    if isinstance(cause, Refusal):
        error.extensions = {"code": cause.code.value, "reason": cause.reason, "params": params_of(cause, Language.EN)}
        error.extensions |= {"field": list(cause.field)} if cause.field else {}
    elif isinstance(cause, Unauthenticated):
        error.extensions = {"code": "UNAUTHENTICATED"}
    elif isinstance(cause, TryLater):
        error.extensions = extensions_of(cause)
    elif isinstance(cause, LotrinhError):
        error.extensions = log_as_unavailable(cause)["extensions"]
    elif _blames_the_request(error, cause):
        error.extensions = {"code": ErrorCode.INVALID.value}
    else:
        masked = log_and_mask(cause, path=error.path)
        error.message, error.extensions = masked["message"], masked["extensions"]


def extensions_of(refusal: TryLater) -> dict[str, Any]:
    return {"code": "BUSY" if isinstance(refusal, Overloaded) else "RATE_LIMITED", "retryAfter": refusal.seconds}


def log_as_unavailable(failure: LotrinhError) -> dict[str, Any]:
    """Something that we depend on has failed, and its message is fit to show."""
    log.warning("Unavailable", cause=str(failure), because=repr(failure.__cause__))
    return {"message": str(failure), "extensions": {"code": "UNAVAILABLE", "retryAfter": RETRY_SECONDS}}


def log_and_mask(failure: BaseException, **details: object) -> dict[str, Any]:
    log.error("Unexpected error", exc_info=failure, **details)
    request_id = structlog.contextvars.get_contextvars().get("request_id")
    return {
        "message": "Something went wrong on our side. The server's log has the cause, under this request's ID.",
        "extensions": {"code": "INTERNAL_SERVER_ERROR", "requestId": request_id},
    }


def _cause_of(error: Exception) -> Exception:
    while isinstance(error, GraphQLError) and error.original_error:
        error = error.original_error
    return error


def _blames_the_request(error: GraphQLError, cause: Exception) -> bool:
    if not error.nodes:
        return isinstance(cause, MALFORMED)
    # An error that points at a field while it runs is a resolver's. Any other points at the caller's own text.
    return not (error.path and isinstance(error.nodes[0], FieldNode))
