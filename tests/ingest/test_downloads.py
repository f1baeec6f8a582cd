import mimetypes

import pytest

from entrelinhas.ingest.downloads import download
from tests.ingest.makers import serving, write_zip
from tests.service_support import THEME, essay_text
from tests.support import write

OFFICE = "application/vnd.openxmlformats-officedocument"


def name_of(tmp_path, headers, path="get"):
    write(tmp_path / path, "Texto.")
    with serving(tmp_path, headers) as host:
        return download(f"http://{host}/{path}").parts[-1]


@pytest.mark.parametrize(
    ("disposition", "name"),
    [
        ("filename=\"redacao.txt\"; filename*=UTF-8''reda%C3%A7%C3%A3o.txt", "redação.txt"),
        ("FILENAME*=utf-8'pt'reda%C3%A7%C3%A3o.txt; filename=download", "redação.txt"),
        ("filename=a.txt; filename*=ISO-8859-1''reda%E7%E3o.txt", "redação.txt"),
        ("filename=a.txt; filename*0*=UTF-8''reda%C3%A7; filename*1*=%C3%A3o.txt", "redação.txt"),
        ("filename=a.txt; filename*=UTF-8''", "a.txt"),
        ('filename="redação.txt"', "redação.txt"),
        ('filename="redação.txt"'.encode().decode("latin-1"), "redação.txt"),
        ("filename*=UTF-8''..%2Fturma%5Ca%00.txt", "a.txt"),
        ('filename="a; b.txt"', "a; b.txt"),
    ],
)
def test_a_download_has_the_name_that_the_server_gives(tmp_path, disposition, name):
    assert name_of(tmp_path, {"Content-Disposition": f"attachment; {disposition}"}) == name


@pytest.mark.parametrize(
    ("media", "suffix"),
    [
        ("application/x-zip-compressed", ".zip"),
        ("Application/X-Zip; charset=binary", ".zip"),
        ("application/x-pdf", ".pdf"),
        ("application/csv", ".csv"),
        ("text/comma-separated-values", ".csv"),
        ("application/x-ndjson", ".jsonl"),
        ("application/vnd.apache.parquet", ".parquet"),
        (f"{OFFICE}.wordprocessingml.document", ".docx"),
        (f"{OFFICE}.spreadsheetml.sheet", ".xlsx"),
        ("application/vnd.oasis.opendocument.text", ".odt"),
        ("application/vnd.oasis.opendocument.spreadsheet", ".ods"),
    ],
)
def test_a_media_type_gives_the_format_on_a_machine_that_lists_none(tmp_path, monkeypatch, media, suffix):
    monkeypatch.setattr(mimetypes, "guess_extension", lambda _: None)
    assert name_of(tmp_path, {"Content-Type": media}) == f"get{suffix}"


def test_an_archive_from_a_windows_server_is_loaded(workspace, tmp_path):
    write_zip(tmp_path / "get.ashx", {"1.txt": essay_text(1)})
    with serving(tmp_path, {"Content-Type": "application/x-zip-compressed"}) as host:
        assert workspace.ingest_essays(f"http://{host}/get.ashx", prompt=THEME).added[0] == 1
