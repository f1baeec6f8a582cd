"""Answers that a browser saves as a file."""

from urllib.parse import quote

from fastapi.responses import Response

from entrelinhas.reports.gradebook.file_names import file_name

PATIENCE = 120
"""How many seconds a download waits for the work that it needs."""


def download(content: bytes, extension: str, *name: str | None) -> Response:
    """The parts of the name go from the general to the particular."""
    disposition = f"attachment; filename*=utf-8''{quote(file_name(*name))}.{extension}"
    return Response(
        content, headers={"Content-Disposition": disposition}, media_type="application/octet-stream"
    )
