"""Who may come in. Nothing is parsed or read for a request that lacks the token."""

import hmac
import secrets
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from entrelinhas.errors import InputError
from entrelinhas.files import make_private_folder, replacing
from entrelinhas.reports.rendering import POLICY

COOKIE = "entrelinhas"
SHORTEST_TOKEN = 16
LARGEST_UPLOAD = 256 << 20
LARGEST_JSON = 1 << 20
HEADERS = {
    "Content-Security-Policy": f"{POLICY}'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def token_in(home: Path) -> str:
    """It is kept between runs, so that a school's platform and bookmarks go on working."""
    path = home / "token"
    if not path.exists():
        make_private_folder(home)
        with replacing(path) as draft:
            draft.write_text(secrets.token_urlsafe(24), encoding="ascii")
    if len(token := path.read_text(encoding="utf-8-sig").strip()) < SHORTEST_TOKEN:
        raise InputError(f"The token in {path} is too short to be safe. Delete the file to get a new one.")
    return token


def pages_root(token: str) -> str:
    """A browser sends a cookie to every port of its host, those that other local users listen on included.

    So the cookie is confined to this path, which they cannot know.
    """
    return f"/{_derived(token, 'path')[:16]}"


class Gate:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token
        self._root, self._session = pages_root(token), _derived(token, "cookie")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        await (self._turn_away(Request(scope)) or self._app)(scope, receive, send_guarded)

    def _turn_away(self, request: Request) -> Response | None:
        path, headers = request.scope["path"], request.headers
        if path == "/" and _same(request.query_params.get("token", ""), self._token):
            response = RedirectResponse(f"{self._root}/", 303)
            is_secure = request.scope["scheme"] == "https"
            response.set_cookie(COOKIE, self._session, path=self._root, httponly=True, secure=is_secure)
            return response
        if is_api := path.startswith("/api/"):
            if not _same(headers.get("authorization", ""), f"Bearer {self._token}"):
                asked = {"WWW-Authenticate": "Bearer"}
                return PlainTextResponse("Send the header Authorization: Bearer TOKEN.", 401, asked)
        elif not (
            path.startswith(f"{self._root}/") and _same(request.cookies.get(COOKIE, ""), self._session)
        ):
            return PlainTextResponse(
                "Abra o endereço que `entrelinhas serve` mostrou, com o token.\n"
                "Open the address that `entrelinhas serve` printed, with its token.",
                401,
            )
        if request.method in ("GET", "HEAD"):
            return None
        if not is_api and headers.get("origin", "").partition("://")[2] != headers.get("host"):
            return PlainTextResponse("A form must come from the workbench's own pages.", 403)
        if "transfer-encoding" in headers:
            return PlainTextResponse("Send a Content-Length.", 411)
        largest = LARGEST_JSON if is_api else LARGEST_UPLOAD
        if int(headers.get("content-length", 0)) > largest:
            return PlainTextResponse(
                f"O limite é de {largest >> 20} MB por vez.\nThe limit is {largest >> 20} MB at a time.", 413
            )
        return None


def _derived(token: str, purpose: str) -> str:
    return hmac.new(token.encode(), purpose.encode(), "sha256").hexdigest()


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())
