"""Made-up classes and a second book, all model-written, and a workbench to visit."""

import json
from contextlib import ExitStack
from threading import Thread
from urllib.parse import urlsplit

import pypdfium2
import requests
from bs4 import BeautifulSoup

import entrelinhas
from entrelinhas.web.server import serving
from tests.essays.school import SUBJECTS, compose
from tests.service_support import write_table

MARKUP = "<img src=x onerror=alert(1)></script><script>alert(2)</script>"
STUDENTS = {
    "Berenice Pradera": "3A",
    "Otávio Quental": "3A",
    "Zuleica Xavier": "3A",
    "Wagner Ulhoa": "=1+1",
    "Iracema Fontoura": "=1+1",
}
SECOND_BOOK = "\n".join(
    f"No porto, o escravo {verb} a carga, e a senhora {verb} a carta. "
    f"Perto dali, um criado {verb} o <b>cesto</b>."
    for verb in ("levou", "trouxe", "pesou", "guardou", "deixou", "abriu")
)


def write_classes(path):
    """Each student writes on three themes, a month apart, and signs. A teacher has marked the first two."""
    lines = [("id", "aluno", "e-mail", "turma", "data", "tema", "redação", "notas", "corretor", "apelido")]
    for month, subject in enumerate(SUBJECTS[:3], 3):
        for seed, (name, class_name) in enumerate(STUDENTS.items()):
            essay, marks = compose(subject, seed + 50)
            marks[3] -= 80
            text = f"{essay.text} Eu, {name.split()[0]}, digo {MARKUP}.\nAssinado: {name.upper()}"
            graded = (json.dumps(marks), "Helena") if month < 5 else ("", "")
            email = f"{name.split()[1].lower()}@escola.example"
            who = (f"{name} {month}", name, email, class_name, f"2026-0{month}-10")
            lines.append((*who, essay.prompt_title, text if seed != 2 or month < 5 else "", *graded, name))
    return write_table(path, lines)


def names_in(text):
    return {part for name in STUDENTS for part in name.split() if part.lower() in text.lower()}


def read_report(path):
    """The report's markup, without the scripts that draw it."""
    soup = BeautifulSoup(path.read_text(encoding="utf-8"), "lxml")
    return soup.main


def table_after(markup, heading):
    table = markup.find("h2", string=heading).find_next("table")
    return [[" ".join(cell.get_text().split()) for cell in row.find_all(["th", "td"])] for row in table("tr")]


def go_to(page, name):
    page.locator("nav").get_by_role("link", name=name, exact=True).click()


def download(page, control, folder):
    with page.expect_download() as started:
        control.click()
    started.value.save_as(file := folder / started.value.suggested_filename)
    return file


def printed(page):
    """The text of each page that the browser prints."""
    pages = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    return [each.get_textpage().get_text_range() for each in pages]


def click_point(page, point):
    """Plotly takes clicks on a layer above its points."""
    point.scroll_into_view_if_needed()
    box = point.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.locator(".hovertext").wait_for()
    page.mouse.down()
    page.mouse.up()


class Site(ExitStack):
    """A running workbench, and a session that has opened its address."""

    def __init__(self, workspace, with_worker=False):
        super().__init__()
        self.address = self.enter_context(serving(workspace.settings, port=0))
        self.origin, self.token = self.address.split("/?token=")
        self.session = self.enter_context(requests.Session())
        self.root = self.session.get(self.address).url
        self.port = urlsplit(self.origin).port
        if with_worker:
            worker = self.enter_context(entrelinhas.open(**workspace.settings.model_dump()))
            thread = Thread(target=worker.work, args=[True])
            thread.start()
            self.callback(thread.join)
            self.callback(worker.stop)

    def get(self, path, **parameters):
        return self.session.get(self.root + path, params=parameters, headers={"X-Live": "live"})

    def post(self, path, files=None, **fields):
        return self.session.post(self.root + path, fields, files=files, headers={"Origin": self.origin})

    def api(self, path, body=None, method=None, **parameters):
        headers = {"Authorization": f"Bearer {self.token}"}
        method = method or ("GET" if body is None else "POST")
        return requests.request(
            method, f"{self.origin}/api/{path}", json=body, params=parameters, headers=headers
        )
