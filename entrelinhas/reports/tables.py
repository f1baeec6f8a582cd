"""Tables as files that Excel opens correctly in Brazil."""

import csv
import io
from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.rows import Rows
from entrelinhas.reports.spreadsheet import as_cell, flat
from entrelinhas.translation import Message

MOST_ROWS = 1_048_575
LONGEST_CELL = 32_767
WIDEST_COLUMN = 420


def as_csv(rows: Rows, language: str) -> bytes:
    """In Portuguese, with semicolons and decimal commas. The byte order mark tells Excel that it is UTF-8."""
    is_brazilian, text = language == "pt", io.StringIO()

    def cell(value: object) -> object:
        plain = flat(
            value.replace(tzinfo=None).isoformat(" ", "seconds") if type(value) is datetime else value
        )
        return repr(plain).replace(".", ",") if is_brazilian and isinstance(plain, float) else as_cell(plain)

    writer = csv.writer(text, delimiter=";" if is_brazilian else ",")
    writer.writerows(map(cell, row) for row in [tuple(rows.columns), *rows.values])
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Rows, language: str) -> bytes:
    """Text is stored as text, so it needs no apostrophe."""
    from xlsxwriter import Workbook

    if len(rows.values) > MOST_ROWS:
        raise InputError(
            Message(
                "A sheet holds {limit:,} rows, and this has {rows:,}. Use .csv.",
                limit=MOST_ROWS,
                rows=len(rows.values),
            )
        )
    file, day = io.BytesIO(), "dd/mm/yyyy" if language == "pt" else "yyyy-mm-dd"
    with Workbook(file, {"in_memory": True, "remove_timezone": True}) as book:
        sheet, bold = (
            book.add_worksheet("Planilha1" if language == "pt" else None),
            book.add_format({"bold": True}),
        )
        dates: dict[type, object] = {date: book.add_format({"num_format": day})}
        dates[datetime] = book.add_format({"num_format": f"{day} hh:mm"})
        for line, row in enumerate([tuple(rows.columns), *rows.values]):
            for column, given in enumerate(row):
                value = given if isinstance(given, bool | date) else flat(given)
                if not isinstance(value, str):
                    sheet.write(line, column, value, dates.get(type(value)))
                elif len(value) <= LONGEST_CELL:
                    sheet.write_string(line, column, value, None if line else bold)
                else:
                    raise InputError(
                        f"Row {line} has {len(value):,} characters in {rows.columns[column]}, and a "
                        f"cell holds {LONGEST_CELL:,}. Leave that column out, or use .csv."
                    )
        sheet.freeze_panes(1, 0)
        sheet.autofit(WIDEST_COLUMN)
    return file.getvalue()


WRITERS = {"csv": as_csv, "xlsx": as_xlsx}


def table_writer(path: Path) -> Callable[[Rows, str], bytes]:
    if (write := WRITERS.get(path.suffix.lower()[1:])) is None:
        raise UsageError("The file must end in .csv or .xlsx.")
    return write
