"""Charts of single words' vectors, after Dias's Figures 14 and 18."""

import math
from collections import defaultdict
from html import escape
from typing import Any

from entrelinhas.analysis.patterns.vectors import Vectors
from entrelinhas.reports.charts import ACCENT, GREY, INK, Chart, Records

LEVELS = (0.8, 0.6, 0.4)
HIDDEN_AXIS = {"visible": False}


def rings(words: Records) -> Chart:
    """The words go round the target in their order, each further out the lower its cosine."""
    target = next(word for word in words if word["distance"] == 0)
    others = [word for word in words if word is not target and word["pos"] != "PUNCT"]
    turns = [2 * math.pi * (number + 0.5) / len(others) for number in range(len(others))]
    radii = [1 - word["similarity"] for word in others]
    trace = {
        "x": [0, *(radius * math.sin(turn) for radius, turn in zip(radii, turns, strict=True))],
        "y": [0, *(radius * math.cos(turn) for radius, turn in zip(radii, turns, strict=True))],
        "text": [escape(word["word"]) for word in (target, *others)],
        "hovertext": [f"{word['similarity']:.3f}" for word in (target, *others)],
        "textfont": {
            "color": [ACCENT if word["pos"] == target["pos"] else INK for word in (target, *others)]
        },
        "mode": "text",
        "hoverinfo": "text",
    }
    circles = [
        {
            "type": "circle",
            "x0": level - 1,
            "y0": level - 1,
            "x1": 1 - level,
            "y1": 1 - level,
            "layer": "below",
        }
        | {"line": {"color": GREY, "width": 1, "dash": "dot"}}
        for level in LEVELS
    ]
    # Plotly writes the levels, since it knows the reader's decimal sign.
    scale = {"x": [0] * len(LEVELS), "y": [1 - level for level in LEVELS], "text": LEVELS, "mode": "text"}
    scale |= {
        "texttemplate": "%{text:.1f}",
        "textposition": "top",
        "textfont": {"color": GREY},
        "hoverinfo": "skip",
    }
    layout = {
        "height": 460,
        "showlegend": False,
        "shapes": circles,
        "xaxis": HIDDEN_AXIS,
        "yaxis": HIDDEN_AXIS,
    }
    return {"data": [trace, scale], "layout": layout}


def word_map(vectors: Vectors, words: Records) -> Chart:
    """The first two principal components. Each group has a colour, and all other words are grey."""
    from entrelinhas.analysis.patterns.projection import project

    shown = [number for number, word in enumerate(words) if word["pos"] != "PUNCT"]
    points: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
    for number, (x, y) in zip(shown, project(vectors[shown], "pca", 2).tolist(), strict=True):
        points[words[number]["word_group"] or ""].append(
            (round(x, 3), round(y, 3), escape(words[number]["text"]))
        )
    traces = [
        dict(zip(("x", "y", "text"), zip(*points[group], strict=True), strict=True))
        | {"name": escape(group), "showlegend": bool(group), "mode": "markers", "hoverinfo": "text"}
        | {"marker": {"size": 9} if group else {"size": 4, "color": "#c9ccce"}}
        for group in sorted(points)
    ]
    return {"data": traces, "layout": {"height": 480, "xaxis": HIDDEN_AXIS, "yaxis": HIDDEN_AXIS}}
