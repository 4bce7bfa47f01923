"""One HTTP request, and what its answer means."""

import httpx

from adapters.outside.errors import Busy, Rejected, Unavailable
from adapters.outside.retries import retry_after

MAX_BODY_BYTES = 32 << 20
ABOUT_THE_REQUEST = {400, 404, 410, 413, 414, 422}  # any other failure would meet the next request too


async def exchange(client: httpx.AsyncClient, name: str, url: httpx.URL) -> bytes:
    body = bytearray()
    try:
        async with client.stream("GET", url) as response:
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise Unavailable(f"{name} sent more than {MAX_BODY_BYTES >> 20} MB.")
    except httpx.HTTPError as error:
        raise Busy(f"{name} could not be reached ({type(error).__name__}).") from None
    if response.is_success:
        return bytes(body)
    message = f"{name} answered with HTTP {response.status_code}."
    if response.status_code == 429 or response.is_server_error:
        raise Busy(message, retry_after(response))
    if response.status_code in ABOUT_THE_REQUEST:
        raise Rejected(message, bytes(body))
    raise Unavailable(message)
