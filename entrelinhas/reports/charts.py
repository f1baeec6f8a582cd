"""Charts, as the plain data that Plotly's script draws. Their common look is in static/charts.js."""

import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from itertools import count
from typing import Any

Records = Sequence[dict[str, Any]]
Chart = dict[str, Any]

INK, ACCENT, GREY, PALE = "#1f5f6b", "#c0562f", "#8a8f94", "#d7e7e8"
PASSAGE = ("occurrence_id", "before", "form", "after", "book", "chapter")
MOST_TICKS = 6
HEAT = [[0, "#f7f6f1"], [0.4, "#b9d9d9"], [1, "#62adb2"]]


def bars(
    rows: Records, x: str, y: str, titles: Sequence[str], mark: float | None = None, note: str = ""
) -> Chart:
    """A histogram, with a line at `mark`."""
    chart = _chart(
        [{"type": "bar", **_columns(rows, x=x, y=y), "marker": {"color": INK}}], titles, bargap=0.08
    )
    if rows and all(isinstance(row[y], int) for row in rows):
        chart["layout"]["yaxis"] |= {"dtick": _whole_step(max(row[y] for row in rows)), "tickformat": ",d"}
    if mark is not None:
        place = {"x0": mark, "x1": mark, "yref": "paper", "y0": 0, "y1": 1}
        chart["layout"]["shapes"] = [{"type": "line", **place, "line": {"color": ACCENT, "dash": "dash"}}]
        words = {"text": note, "showarrow": False, "font": {"color": ACCENT}, "yanchor": "bottom"}
        chart["layout"]["annotations"] = [{"x": mark, "yref": "paper", "y": 1, **words}]
    return chart


def progress(rows: Records, names: Sequence[str], titles: Sequence[str]) -> Chart:
    """The mean grade with its interval, beside the mean that the same themes have."""
    days = [row["period"].isoformat() for row in rows]
    spread = {"array": [row["margin"] for row in rows], "color": INK, "thickness": 1, "width": 3}
    own = {"y": [row["mean"] for row in rows], "error_y": spread, "line": {"color": INK}, "name": names[0]}
    themes = {
        "y": [row["theme_mean"] for row in rows],
        "line": {"color": ACCENT, "dash": "dot"},
        "name": names[1],
    }
    chart = _chart(
        [{"x": days, "mode": "lines+markers", **each} for each in (themes, own)], titles, showlegend=True
    )
    dates = {"week": "%d/%m/%y", "month": "%m/%Y", "year": "%Y"}[rows[0]["unit"]]
    chart["layout"]["xaxis"] |= {"tickformat": dates, "tickvals": days[:: len(days) // 7 + 1]}
    chart["layout"]["yaxis"] |= {"autorangeoptions": {"clipmin": 0, "clipmax": 1000}}
    chart["layout"]["height"] = 330
    return chart


def course(totals: Sequence[Sequence[float | None]], names: Sequence[str], days: Sequence[str]) -> Chart:
    """A student's totals beside the class's. Essays go by number, as several may have one date."""
    looks = {"color": INK}, {"color": ACCENT, "dash": "dot"}
    traces = [
        {"y": list(each), "name": name, "mode": "lines+markers", "line": look, "hovertemplate": "%{y:.0f}"}
        for each, name, look in zip(totals, names, looks, strict=True)
    ]
    chart = _chart(traces, ("", ""), showlegend=True)
    chart["layout"]["xaxis"] |= _ticks(days, 12)
    chart["layout"]["yaxis"] |= {"range": [-30, 1030], "dtick": 200}
    return chart


def lines(rows: Records, x: str, y: str, by: str, titles: Sequence[str], renamed: Mapping[str, str]) -> Chart:
    traces = [
        {"name": _text(renamed.get(name, name)), **_columns(part, x=x, y=y)}
        for name, part in _grouped(rows, by).items()
    ]
    chart = _chart(traces, titles, showlegend=True)
    chart["layout"]["xaxis"]["dtick"] = 1
    return chart


def boxes(rows: Records, titles: Sequence[str]) -> Chart:
    """The whiskers reach the 5th and 95th percentiles."""
    spread = _columns(rows, lowerfence="low", q1="q1", median="median", q3="q3", upperfence="high")
    trace = {"type": "box", "orientation": "h", "y": list(range(len(rows))), **spread}
    chart = _chart([trace | {"line": {"color": INK, "width": 1.5}, "fillcolor": PALE}], titles)
    return _with_rows(chart, [row["name"] for row in rows], 38)


def heat(
    rows: Records,
    x: str,
    y: str,
    z: str,
    decimals: int = 1,
    names: Sequence[str] = (),
    renamed: Mapping[str, str] | None = None,
) -> Chart:
    """`names` are the columns that label x and y, where those are only positions."""
    across, down = (
        {row[key]: (renamed or {}).get(row[name], row[name]) for row in rows}
        for key, name in zip((x, y), names or (x, y), strict=True)
    )
    cells = {(row[x], row[y]): row[z] for row in rows}
    trace = {"type": "heatmap", "z": [[cells.get((one, other)) for one in across] for other in down]}
    look = {"colorscale": HEAT, "showscale": False, "xgap": 2, "ygap": 2, "hoverinfo": "skip"}
    chart = _chart(
        [
            trace
            | look
            | {"texttemplate": f"%{{z:.{decimals}f}}", "textfont": {"size": 12, "color": "#1b2326"}}
        ],
        ("", ""),
    )
    chart["layout"]["xaxis"] |= _ticks(list(across.values()), 13, 3) | {"side": "top"}
    chart["narrowest"] = 2.6 * len(across) + 0.45 * min(44, max(len(str(name)) for name in down.values())) + 4
    return _with_rows(chart, list(down.values()), 27)


def strips(rows: Records, books: Sequence[str], title: str) -> Chart:
    """A line for each book, with a tick where each member falls. A click opens its passage."""
    traces = [
        {
            "name": _text(name, 32),
            "x": [row["percent_of_book"] for row in part],
            "y": [books.index(row["book"]) for row in part],
            "mode": "markers",
            "marker": {"symbol": "line-ns-open", "size": 20, "line": {"width": 2}},
            "hoverinfo": "text",
            "text": [_text(row["before"] + row["form"] + row["after"], 50, 3) for row in part],
            "customdata": [{key: row[key] for key in PASSAGE} for row in part],
        }
        for name, part in _grouped(rows, "label").items()
    ]
    chart = _chart(traces, (title, ""), showlegend=len(traces) > 1)
    chart["layout"]["xaxis"] |= {"range": [-1, 101], "ticksuffix": "%"}
    _with_rows(chart, books, 44)["layout"]["yaxis"] |= _ticks(books, 18, 2) | {"showgrid": True}
    chart["layout"]["height"] += 10 * len(traces)
    return chart | {"narrowest": 40 if len(traces) > 1 else 0}


def contrasts(rows: Records, title: str) -> Chart:
    """Each feature's log ratio, with its interval where there is one."""

    def reach(end: str) -> list[float | None]:
        return [None if row[end] is None else row[end] - row["log_ratio"] for row in rows]

    spread = {
        "array": reach("log_ratio_high"),
        "arrayminus": [gap and -gap for gap in reach("log_ratio_low")],
    }
    colours = [INK if row["log_ratio"] > 0 else ACCENT for row in rows]
    trace = {"type": "bar", "orientation": "h", **_columns(rows, x="log_ratio"), "hoverinfo": "x"}
    look = {"marker": {"color": colours}, "error_x": spread | {"color": GREY, "thickness": 1}}
    return _with_rows(_chart([trace | look], (title, "")), [row["feature"] for row in rows], 25) | {
        "narrowest": 32
    }


def _chart(traces: list[dict[str, Any]], titles: Sequence[str], **layout: Any) -> Chart:
    axes = {
        name: {"title": {"text": _text(title)}}
        for name, title in zip(("xaxis", "yaxis"), titles, strict=True)
    }
    return {"data": traces, "layout": {"height": 290, "showlegend": False, **axes, **layout}}


def _whole_step(highest: int) -> int:
    """Left to itself, Plotly would mark half an essay on the axis of a small count."""
    steps = (factor * 10**power for power in count() for factor in (1, 2, 5))
    return int(next(step for step in steps if highest <= MOST_TICKS * step))


def _with_rows(chart: Chart, names: Sequence[str], height: int) -> Chart:
    """Rows go by number, so that two with one name stay apart."""
    ticks = _ticks(names, 46, 3)
    lines = max((text.count("<br>") + 1 for text in ticks["ticktext"]), default=1)
    chart["layout"]["yaxis"] |= ticks | {"range": [len(names) - 0.5, -0.5]}
    chart["layout"]["height"] = 90 + max(height, 15 * lines) * len(names)
    return chart


def _ticks(names: Sequence[str], width: int, lines: int = 1) -> dict[str, Any]:
    texts = [_text(name, width, lines) for name in names]
    return {
        "tickvals": list(range(len(names))),
        "ticktext": texts,
        "showgrid": False,
        "zeroline": False,
        "ticks": "",
    }


def _columns(rows: Records, **names: str) -> dict[str, list[Any]]:
    return {key: [row[name] for row in rows] for key, name in names.items()}


def _grouped(rows: Records, name: str) -> dict[Any, list[dict[str, Any]]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[name]].append(row)
    return groups


def _text(value: object, width: int = 80, lines: int = 1) -> str:
    """Plotly reads tags in its labels, links among them. A template may break between its choices."""
    text = str(value).replace("|", "| ")
    wrapped = textwrap.wrap(text, width, max_lines=lines, placeholder="…", break_long_words=lines == 1)
    return "<br>".join(escape(line.replace("| ", "|"), quote=False) for line in wrapped)
