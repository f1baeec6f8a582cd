"""The templates' environment, shared by the reports and the workbench."""

import base64
import hashlib
from datetime import date, datetime
from functools import cache
from importlib.metadata import distribution, version
from pathlib import Path
from typing import Any

import jinja2
from babel import Locale, dates, numbers
from markupsafe import Markup

from entrelinhas.reports import charts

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
    """`t(english, portuguese)` picks a wording. Those of `packages` are added to the reports' templates."""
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
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    made.filters |= {"number": number, "percent": percent, "day": day}
    made.globals |= {
        "t": lambda english, portuguese: portuguese if language == "pt" else english,
        "locale": LOCALES[language].replace("_", "-"),
        "charts": charts,
        "version": version("entrelinhas"),
        "now": lambda: datetime.now().astimezone(),
    }
    return made


def render_report(subject: str, language: str, **values: Any) -> str:
    """One file that needs no network, and is not allowed any."""
    templates = environment(language)
    body = templates.get_template(f"{subject}.html").render(values, workbench=None, sections=None)
    sources = [PLOTLY, STATIC / "charts.js", STATIC / "map.js"] if "<figure" in body else []
    scripts = [path.read_text(encoding="utf-8") for path in sources]
    hashes = [base64.b64encode(hashlib.sha256(each.encode()).digest()).decode() for each in scripts]
    return templates.get_template("report.html").render(
        subject=subject,
        body=Markup(body),
        style=Markup((STATIC / "style.css").read_text(encoding="utf-8")),
        scripts=map(Markup, scripts),
        policy=POLICY + (" ".join(f"'sha256-{each}'" for each in hashes) or "'none'"),
    )
