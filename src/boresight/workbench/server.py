"""The routes of the workbench, and running them on the loopback address."""

import asyncio
import errno
import os
import socket
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import uvicorn
from fastapi import Depends, FastAPI, HTTPException, Request, Response, status

from boresight._base import limits
from boresight._base.errors import BoresightError
from boresight._base.text import plain
from boresight.workbench import page, questions
from boresight.workbench.guards import ADDRESS, check_caller, read_body

T = TypeVar("T")

_PAGE_POLICY = (
    f"default-src 'self'; script-src 'self' '{page.digest(page.import_map())}'; "
    "img-src blob: data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_REPLAY_POLICY = "frame-ancestors 'self'"  # a replay carries the rest of its policy itself
_JSON, _HTML = "application/json", "text/html"


def create_app(is_ready: Callable[[], bool]) -> FastAPI:
    """The workbench. Until `is_ready()`, its page says that answers may wait on the compiler."""
    app = FastAPI(openapi_url=None, dependencies=[Depends(check_caller)])
    # One question at a time from each queue: that bounds memory, and the caches need no locks.
    workers = defaultdict[str, ThreadPoolExecutor](lambda: ThreadPoolExecutor(1))

    async def work(topic: str, function: Callable[..., str], *arguments: Any) -> str:
        worker = workers[questions.queue_of(topic)]
        return await asyncio.wrap_future(worker.submit(function, *arguments))

    @app.get("/")
    async def front_page() -> Response:
        return _reply(page.render(is_ready()), _HTML)

    @app.get("/ready")
    async def ready() -> bool:
        return is_ready()

    @app.get("/replay")
    async def replay(battle: str = "") -> Response:
        try:
            return _reply(await work("battle", questions.replay, battle), _HTML, _REPLAY_POLICY)
        except BoresightError as error:
            raise HTTPException(status.HTTP_400_BAD_REQUEST, plain(error)) from None

    @app.get("/assets/{name}")
    async def asset(name: str) -> Response:
        return _reply(*_found(page.assets().get(name)))

    @app.post("/ask/{topic}")
    async def ask(topic: str, request: Request) -> Response:
        answerer = _found(questions.ANSWERERS.get(topic))
        body = await read_body(request, limits.QUESTION_BYTES)
        return _reply(await work(topic, questions.answer, answerer, body), _JSON)

    @app.post("/open/{kind}")
    async def open_file(kind: str, request: Request, name: str = "the file") -> Response:
        opener = _found(questions.OPENERS.get(kind))
        body = await read_body(request, opener.limit)
        return _reply(await work(kind, questions.open_file, opener, name, body), _JSON)

    return app


def listen(port: int) -> socket.socket:
    """A socket on the loopback address. Port 0 takes any that is free."""
    # Only a socket that names its protocol has Nagle's delay turned off by asyncio.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":  # elsewhere this would let two servers share the port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((ADDRESS, port))
        listener.listen()
    except OSError as error:
        listener.close()
        fault = "is taken" if error.errno == errno.EADDRINUSE else f"is barred: {error.strerror}"
        raise BoresightError(
            f"port {port} {fault}. Choose another with --port, or any free one with --port 0"
        ) from None
    return listener


def serve(listener: socket.socket, warm_up: Callable[[], None]) -> None:
    """Answer until interrupted. `warm_up` runs meanwhile, so that the page opens at once."""
    warming = threading.Thread(target=warm_up, daemon=True)
    warming.start()
    app = create_app(lambda: not warming.is_alive())
    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_keep_alive=600)
    uvicorn.Server(config).run([listener])


def _reply(content: str | bytes, media_type: str, policy: str = _PAGE_POLICY) -> Response:
    headers = {
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
    }
    return Response(content, headers=headers, media_type=media_type)


def _found(entry: T | None) -> T:
    if entry is None:
        raise HTTPException(status.HTTP_404_NOT_FOUND)
    return entry
