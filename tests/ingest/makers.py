"""Writes small files in each format, and serves files on loopback."""

import ctypes
import io
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import docx
import odfdo
import openpyxl
import pypdfium2
from pypdfium2 import raw


def write_xlsx(path, merged=None, stray=None, **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if merged:
            sheet.merge_cells(merged)
        if stray:
            sheet[stray] = "x"
    workbook.save(path)
    return path


def write_docx(path, lines, table=(), **properties):
    document = docx.Document()
    if table:
        for cell, text in zip(document.add_table(1, len(table)).rows[0].cells, table, strict=True):
            cell.text = text
    for line in lines:
        document.add_paragraph(line)
    for name, value in properties.items():
        setattr(document.core_properties, name, value)
    document.save(path)
    return path


def write_odt(path, lines, table=()):
    document = odfdo.Document("text")
    document.body.clear()
    if table:
        document.body.append(_odf_table("Cabeçalho", [table]))
    for line in lines:
        document.body.append(odfdo.Paragraph(line))
    document.save(path)
    return path


def write_ods(path, merged=None, stray=None, **sheets):
    document = odfdo.Document("spreadsheet")
    document.body.clear()
    for name, rows in sheets.items():
        sheet = _odf_table(name, rows)
        if merged:
            sheet.set_span(merged)
        if stray:
            sheet.set_value(stray, "x")
        document.body.append(sheet)
    document.save(path)
    return path


def _odf_table(name, rows):
    table = odfdo.Table(name)
    table.set_values(rows)
    return table


def write_pdf(path, *pages):
    with pypdfium2.PdfDocument.new() as pdf:
        for lines in pages:
            page = pdf.new_page(600, 800)
            for number, line in enumerate(lines):
                text = raw.FPDFPageObj_NewTextObj(pdf, b"Helvetica", 10)
                encoded = ctypes.create_string_buffer(f"{line}\0".encode("utf-16-le"))
                raw.FPDFText_SetText(text, ctypes.cast(encoded, raw.FPDF_WIDESTRING))
                raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, 50, 760 - 13 * number)
                raw.FPDFPage_InsertObject(page, text)
            page.gen_content()
        pdf.save(path)
    return path


def write_zip(path, members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    path.write_bytes(data.getvalue())
    return path


@contextmanager
def serving(folder, headers=None):
    headers = headers or {}

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def send_header(self, name, value):
            if name.title() not in headers:
                super().send_header(name, value)

        def end_headers(self):
            for name, value in headers.items():
                super().send_header(name, value)
            super().end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()
