"""What the reports share: their figures, and the writing of their file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from entrelinhas.errors import UsageError
from entrelinhas.files import replacing
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.arguments import File, resolve
from entrelinhas.workspace.session import Session

if TYPE_CHECKING:
    from entrelinhas.queries.figures import Figures


@contextmanager
def open_figures(
    session: Session, subject: str, pseudonyms: bool = False, /, **parameters: Any
) -> Iterator["Figures"]:
    from entrelinhas.queries.figures import Figures
    from entrelinhas.queries.snapshot import snapshot

    with snapshot(session.connection, pseudonyms) as taken:
        yield Figures(taken, subject, **parameters)


def write_report(session: Session, output: File, subject: str, language: str, **values: Any) -> Rows:
    from entrelinhas.reports.rendering import LOCALES, render_report

    path = report_path(output)
    html = render_report(subject, resolve(language, LOCALES, "language"), **values)
    return write_file(path, html.encode())


def write_file(path: Path, content: bytes) -> Rows:
    with replacing(path) as draft:
        draft.write_bytes(content)
    return Rows.one(file=str(path), bytes=len(content))


def report_path(output: File) -> Path:
    path = Path(output).expanduser()
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(
            "A report is an HTML file, so its name must end in .html. A browser prints it to PDF."
        )
    return path
