"""One request for a page: its language, its workspace, and how it is answered."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Form, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from markupsafe import Markup

from entrelinhas.errors import EntrelinhasError, PendingError
from entrelinhas.reports import Language
from entrelinhas.reports.rendering import environment
from entrelinhas.translation import translate
from entrelinhas.web.access import LARGEST_UPLOAD
from entrelinhas.web.failures import describe
from entrelinhas.web.uploads import STORED_PLACE
from entrelinhas.workspace.workbench import Workbench

YEAR = 365 * 24 * 3600
MOST_KEPT = 16
DEFAULTS: dict[str, Any] = {
    "sections": None,
    "problems": (),
    "sent": {},
    "outcome": None,
    "largest_upload": LARGEST_UPLOAD,
}


def open_workbench(request: Request) -> Iterator[Workbench]:
    with Workbench(request.app.state.settings) as workbench:
        yield workbench


OpenWorkbench = Annotated[Workbench, Depends(open_workbench)]


class PlainPage:
    """A page that needs no database."""

    def __init__(self, request: Request) -> None:
        self.request, self.root = request, request.scope["root_path"]
        self.language: Language = "en" if request.cookies.get("language") == "en" else "pt"
        self.subject, self.extra = "", dict[str, Any]()
        """What the tables that this page offers are about, besides what its address says."""

    def url(self, path: str | None = None, **changes: object) -> str:
        """A relative address that keeps this page's choices."""
        path = self.request.url.path.removeprefix(f"{self.root}/") if path is None else path
        given = self.request.query_params
        kept = {name: [each for each in given.getlist(name) if each] for name in given}
        choices = {name: value for name, value in (kept | changes).items() if value not in (None, "", [])}
        return f"{path}?{urlencode(choices, doseq=True)}" if choices else path

    def table_url(self, figure: str, kind: str) -> str:
        return self.url(f"tables/{self.subject}/{figure}.{kind}", **self.extra)

    def word(self, problem: str) -> str:
        """The problem in this page's language, with an uploaded file called by its own name."""
        return STORED_PLACE.sub("", translate(problem, self.language))

    def render(self, template: str, **values: Any) -> Markup:
        found = environment(self.language, "entrelinhas.web").get_template(template)
        return Markup(found.render(DEFAULTS | values, workbench=self))

    def show(self, template: str, status: int = 200, **values: Any) -> Response:
        return HTMLResponse(self.render(f"pages/{template}.html", **values), status)

    def go(self, path: str, **remembered: str) -> Response:
        response = RedirectResponse(f"{self.root}/{path}", 303)
        for name, value in remembered.items():
            response.set_cookie(name, value, YEAR, path=self.root, httponly=True)
        return response


class Page(PlainPage):
    def __init__(self, request: Request, workbench: OpenWorkbench) -> None:
        super().__init__(request)
        self.workbench: Workbench = workbench

    def progress(self) -> list[dict[str, Any]]:
        return [row for row in self.workbench.stages().records() if row["pending"] or row["errors"]]

    def later(self, render: Callable[[], Markup], part: str = "live") -> Markup:
        """A slow part of a page, which its script asks for by id once the rest is on the screen."""
        if self.request.headers.get("x-live") != part:
            return self.render("pages/waiting.html", stages=[])
        # Until something is committed, the same request has the same answer.
        kept = self.request.app.state.rendered
        key = (self.url(), part, self.language, self.workbench.state())
        try:
            html: Markup = kept.get(key) or render()
        except PendingError:
            return self.render("pages/waiting.html", stages=self.progress())
        except EntrelinhasError as error:
            return self.render("pages/problems.html", problems=[describe(error)[1]])
        if len(kept) >= MOST_KEPT:
            kept.clear()
        kept[key] = html
        return html


RequestedPage = Annotated[Page, Depends()]
Text = Annotated[str, Form()]


def show_error(request: Request, error: Exception) -> Response:
    status, message = describe(error)
    return PlainPage(request).show("error", status, problems=[message], is_missing=status == 404)
