"""The JSON API. Each module has a `router`, whose paths follow /api."""

from importlib.metadata import version

import psycopg
from fastapi import Depends, FastAPI, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer

from entrelinhas.discovery import modules_in
from entrelinhas.errors import EntrelinhasError
from entrelinhas.web.failures import describe


def create_api() -> FastAPI:
    api = FastAPI(
        title="Entrelinhas",
        version=version("entrelinhas"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
    )
    # The gate checks the token. This only says so in the OpenAPI document.
    bearer = Depends(HTTPBearer(auto_error=False))
    for module in modules_in(__name__):
        api.include_router(module.router, prefix="/api", dependencies=[bearer])
    for error in (EntrelinhasError, psycopg.Error):
        api.add_exception_handler(error, _refuse)
    return api


def _refuse(_: Request, error: Exception) -> JSONResponse:
    status, message = describe(error)
    return JSONResponse({"detail": message}, status)
