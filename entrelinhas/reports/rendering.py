"""The templates' environment, shared by the reports and the workbench."""

import base64
import hashlib
from collections.abc import Callable
from datetime import date, datetime
from functools import cache
from importlib.metadata import distribution, version
from pathlib import Path
from typing import Any

import jinja2
from babel import Locale, dates, numbers
from markupsafe import Markup, escape

from entrelinhas.queries.essays.marks import StoredMark
from entrelinhas.reports import charts
from entrelinhas.reports.essays.corrections import EMPHASIS, KINDS, correction
from entrelinhas.translation import Message, catalogue, fill

STATIC = Path(__file__).with_name("static")
# Found without importing the package, which is slow and is used for nothing else.
PLOTLY = Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js")))
LOCALES = {"pt": "pt_BR", "en": "en_GB"}
MISSING = "–"
POLICY = (
    "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src data: blob:; base-uri 'self'; "
    "form-action 'self'; connect-src 'self'; script-src "
)


@cache
def environment(language: str, *packages: str) -> jinja2.Environment:
    """The templates of `packages` are added to those of the reports."""
    locale = Locale.parse(LOCALES[language])

    marks = str.maketrans(
        {",": numbers.get_group_symbol(locale), ".": numbers.get_decimal_symbol(locale), "-": "−"}
    )

    def number(value: float | None, decimals: int = 0, signed: bool = False) -> str:
        """Babel's own formatting would take a fifth of the time of a page of tables."""
        if value is None:
            return MISSING
        rounded = round(value, decimals) + 0
        return "+" * (signed and rounded > 0) + f"{rounded:,.{decimals}f}".translate(marks)

    def percent(share: float | None) -> str:
        return MISSING if share is None else numbers.format_percent(share, locale=locale)

    def day(value: date | None, skeleton: str = "yMd") -> str:
        return dates.format_skeleton(skeleton, value, locale=locale) if value else MISSING

    made = jinja2.Environment(
        loader=jinja2.ChoiceLoader(
            [jinja2.PackageLoader(name) for name in (*packages, "entrelinhas.reports")]
        ),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    made.filters |= {"number": number, "percent": percent, "day": day, "emphasised": _emphasised}
    made.tests["message"] = lambda text: isinstance(text, Message)
    made.globals |= _gettext_functions(language)
    made.globals |= {
        "locale": LOCALES[language].replace("_", "-"),
        "charts": charts,
        "kinds": {kind: name.translated(language) for kind, name in KINDS.items()},
        "correction": lambda row: correction(row["text"], StoredMark.among(row), language),
        "version": version("entrelinhas"),
        "now": lambda: datetime.now().astimezone(),
    }
    return made


def _emphasised(text: str) -> Markup:
    """Words between asterisks, in italics."""
    return Markup(EMPHASIS.sub(r"<i>\1</i>", str(escape(text))))


def _gettext_functions(language: str) -> dict[str, Callable[..., str]]:
    """They fill `{placeholders}` as a message does, and give plain text, which is escaped like any other.

    Jinja's own would trust a translation as markup, even inside an attribute or a chart's data.
    """
    found = catalogue(language)
    return {
        "gettext": lambda text, /, **values: fill(found.gettext(text), values),
        "pgettext": lambda context, text, /, **values: fill(found.pgettext(context, text), values),
        "ngettext": lambda one, many, count, /, **values: fill(
            found.ngettext(one, many, count), {"count": count, **values}
        ),
    }


def render_report(subject: str, language: str, title: str | None = None, /, **values: Any) -> str:
    """One file that needs no network, and is not allowed any."""
    templates = environment(language)
    body = templates.get_template(f"{subject}.html").render(values, workbench=None, sections=None)
    sources = [PLOTLY, STATIC / "charts.js", STATIC / "map.js"] if "<figure" in body else []
    styles = [STATIC / "style.css"]
    if subject == "sheets":
        sources, styles = [STATIC / "sheets.js"], [*styles, STATIC / "sheets.css"]
    scripts = [path.read_text(encoding="utf-8") for path in sources]
    hashes = [base64.b64encode(hashlib.sha256(each.encode()).digest()).decode() for each in scripts]
    return templates.get_template("report.html").render(
        subject=subject,
        title=title,
        body=Markup(body),
        style=Markup("".join(path.read_text(encoding="utf-8") for path in styles)),
        scripts=map(Markup, scripts),
        policy=POLICY + (" ".join(f"'sha256-{each}'" for each in hashes) or "'none'"),
    )
