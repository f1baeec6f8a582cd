"""Runs the workbench and the API in a thread, beside the workers."""

import mimetypes
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

import psycopg
import uvicorn
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles

from entrelinhas.discovery import modules_in
from entrelinhas.errors import EntrelinhasError, InputError
from entrelinhas.reports.rendering import PLOTLY, STATIC
from entrelinhas.settings import Settings
from entrelinhas.web import api
from entrelinhas.web.access import Gate, pages_root, token_in
from entrelinhas.web.page import show_error

DEFAULT_PORT = 8642
STOP_SECONDS = 3
# Windows's registry often calls a script plain text, and a browser then refuses to run it.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}


def create_app(settings: Settings, token: str) -> Gate:
    # FastAPI's own documentation pages load their scripts from the internet.
    pages = FastAPI(openapi_url=None)
    for module in modules_in("entrelinhas.web.pages"):
        pages.include_router(module.router)
    for error in (EntrelinhasError, psycopg.Error, HTTPException, RequestValidationError):
        pages.add_exception_handler(error, show_error)
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    pages.mount("/static/reports", StaticFiles(directory=STATIC))
    pages.mount("/static/web", StaticFiles(packages=[("entrelinhas.web", "static")]))
    pages.mount("/static/plotly", StaticFiles(directory=PLOTLY.parent))
    app = api.create_api()
    app.mount(pages_root(token), pages)
    app.state.settings = pages.state.settings = settings
    pages.state.rendered = {}
    return Gate(app, token)


@contextmanager
def serving(settings: Settings, host: str = "127.0.0.1", port: int | None = None) -> Iterator[str]:
    """Yields the address to open, token included. It only shows and queues: a worker must run beside it."""
    token = token_in(settings.home)
    config = uvicorn.Config(
        create_app(settings, token),
        # An access log would hold the token and students' names.
        log_level="error",
        # Windows's own loop stops listening for good when a client hangs up while being accepted.
        loop="asyncio:SelectorEventLoop",
        lifespan="off",
        ws="none",
        server_header=False,
        timeout_graceful_shutdown=STOP_SECONDS,
    )
    server = uvicorn.Server(config)
    with _listen(host, port) as listener:
        # asyncio sets this only on its own sockets. Without it, a small page waits 40 ms for an ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        shown = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        try:
            yield f"http://{shown}:{listener.getsockname()[1]}/?token={token}"
        finally:
            server.should_exit = True
            thread.join(STOP_SECONDS + 1)


def _listen(host: str, port: int | None) -> socket.socket:
    """With no port given, it takes any free one if the usual one is in use or reserved."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, DEFAULT_PORT if port is None else port), family=family)
    except OSError as error:
        if port is None:
            return _listen(host, 0)
        raise InputError(f"It cannot listen on {host} ({error}). Try another --host or --port.") from error
