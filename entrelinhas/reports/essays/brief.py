"""Chooses the few columns that a terminal shows of a teacher's lists."""

from dataclasses import replace

from entrelinhas.queries.rows import Rows


def brief(rows: Rows, columns: str, if_filled: str = "", if_varied: str = "") -> Rows:
    """Of the columns, some are shown only if a row has a value there, or only if the rows differ there.

    A narrow window drops the last ones first.
    """
    filled, varied = if_filled.split(), if_varied.split()
    shown = [
        name
        for name in columns.split()
        if name not in filled or any(_values(rows, name))
        if name not in varied or len(_values(rows, name)) > 1
    ]
    return replace(rows, brief=shown)


def brief_scores(rows: Rows) -> Rows:
    """Who wrote each essay, its marks, and whatever else these rows have to say."""
    key = "source_key" if None in _values(rows, "student") else ""
    final = "final_total" if "human" in _values(rows, "final_source") else ""
    return brief(
        rows,
        f"essay_id student {key} c1 c2 c3 c4 c5 total {final} to_review verdict class_name",
        if_filled="student to_review verdict",
        if_varied="class_name",
    )


def _values(rows: Rows, column: str) -> set[object]:
    at = rows.columns.index(column)
    return {row[at] for row in rows.values}
