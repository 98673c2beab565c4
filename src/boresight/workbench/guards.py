"""Keeping the workbench to its own page, and requests within their limits."""

from fastapi import HTTPException, Request, status
from starlette.requests import ClientDisconnect

ADDRESS = "127.0.0.1"

_OWN_NAMES = (ADDRESS, "localhost")
_OWN_SITES = ("same-origin", "none")  # `none` is the user, at the address bar


async def check_caller(request: Request) -> None:
    """Refuse another site's page, and a name that has only been made to point here."""
    host = request.headers.get("host", "")
    name, _, port = host.lower().partition(":")
    if name not in _OWN_NAMES or (port and not port.isdecimal()):
        raise _forbidden(f"the workbench answers only as {' or '.join(_OWN_NAMES)}")
    own_origin = f"http://{host}"
    foreign = request.headers.get("origin", own_origin) != own_origin
    led_here = request.headers.get("sec-fetch-site", "none") not in _OWN_SITES
    # A link may lead to the page itself, which does no work.
    if foreign or (led_here and request.scope["path"] != "/"):
        raise _forbidden("the workbench answers only its own page")


async def read_body(request: Request, limit: int) -> bytes:
    """A request's body. One that is past the limit is refused before any of it is read."""
    length = request.headers.get("content-length", "")
    if not length.isdecimal() or "transfer-encoding" in request.headers:
        raise HTTPException(status.HTTP_411_LENGTH_REQUIRED, "give the body's Content-Length")
    if int(length) > limit:
        raise HTTPException(413, f"{int(length):,} bytes is past the limit of {limit:,}")
    try:
        return await request.body()
    except ClientDisconnect:  # the page was closed, which is nothing to log
        raise HTTPException(status.HTTP_400_BAD_REQUEST) from None


def _forbidden(reason: str) -> HTTPException:
    return HTTPException(status.HTTP_403_FORBIDDEN, reason)
