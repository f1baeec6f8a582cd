"""Saved analyses, which later work does not change."""

from importlib.metadata import version
from pathlib import Path
from typing import Unpack

from psycopg.types.json import Jsonb

from entrelinhas.analysis.patterns.choices import DEFAULT_SHARE, FEWEST_MEMBERS, MOST_NEIGHBOURS
from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line, fold
from entrelinhas.queries.books import analyses
from entrelinhas.queries.rows import Rows
from entrelinhas.reports import Language
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workers.stages import MINING
from entrelinhas.workspace.arguments import File, listed, resolve
from entrelinhas.workspace.books.jobs import ready_mining
from entrelinhas.workspace.books.method import Method, MethodOptions
from entrelinhas.workspace.books.names import LONGEST_NAME
from entrelinhas.workspace.books.sides import chosen_sides
from entrelinhas.workspace.books.subcorpora import Conditions
from entrelinhas.workspace.books.topics.names import find_topic
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


def analysis_save(
    session: Session,
    name: str,
    topic: str | None = None,
    *,
    focus: Conditions = None,
    reference: Conditions = None,
    **options: Unpack[MethodOptions],
) -> Rows:
    """Fix a topic's books, method, families, sketches, distribution and keyness under a name.

    Pending work is finished first. Keyness compares `focus` with `reference`, by default as the report does.
    """
    name, method, topic = clean_line(name), Method(**options), find_topic(session, topic)
    if not fold(name) or len(name) > LONGEST_NAME:
        raise UsageError(Message("An analysis needs a short name, such as artigo-2027."))
    if fold(name) in map(fold, _analysis_names(session)):
        raise InputError(
            Message(
                "An analysis named {name!r} is already saved, and stays as it is. Choose another name.",
                name=name,
            )
        )
    session.catch_up(*MINING)
    sides = chosen_sides(session, method, focus, reference)
    mining_id = ready_mining(session, topic, method).mining_id
    stated = {
        "version": version("entrelinhas"),
        "fewest_members": FEWEST_MEMBERS,
        "most_neighbours": MOST_NEIGHBOURS,
        "conditions": listed(method.where),
        "focus": sides["focus_named"],
        "reference": listed(reference),
    }
    saved = {"name": name, "mining_id": mining_id, "default_share": DEFAULT_SHARE, "stated": Jsonb(stated)}
    with session.connection.transaction():
        session.connection.execute(SQL["one_snapshot"])
        if not (analysis_id := scalar(session.connection, SQL["save"], **saved)):
            raise InputError(
                Message(
                    "Nothing was saved: the topic has no pairs, or is changing. See `entrelinhas status`."
                )
            )
        session.connection.execute(
            SQL["save_tables"], {"analysis_id": analysis_id, "mining_id": mining_id, **sides}
        )
    return analyses.analyses(session.connection, name)


def analysis_list(session: Session) -> Rows:
    """List the saved analyses."""
    return analyses.analyses(session.connection)


def analysis_show(
    session: Session,
    name: str,
    members: bool = False,
    *,
    sketches: bool = False,
    distribution: bool = False,
    keyness: bool = False,
) -> Rows:
    """Show a saved analysis's families, their members with quotations, or one of its other tables."""
    asked: dict[analyses.Part, bool] = {
        "members": members,
        "sketches": sketches,
        "distribution": distribution,
        "keyness": keyness,
    }
    which, *others = [part for part, is_asked in asked.items() if is_asked] or ["patterns"]
    if others:
        raise UsageError("Give only one of --members, --sketches, --distribution and --keyness.")
    return analyses.part(session.connection, _analysis(session, name), which)


def analysis_export(session: Session, name: str, output: File, language: Language = "pt") -> Rows:
    """Write a saved analysis as .html, .md or .json, with its quotations and its method."""
    from entrelinhas.reports.books.analysis import write_analysis

    write_analysis(
        analyses.whole(session.connection, _analysis(session, name)), Path(output).expanduser(), language
    )
    return Rows.one(file=str(output))


def analysis_remove(session: Session, name: str) -> Rows:
    """Delete a saved analysis."""
    session.connection.execute(SQL["remove"], {"name": _analysis(session, name)})
    return analysis_list(session)


def _analysis_names(session: Session) -> list[str]:
    return [row[0] for row in analyses.analyses(session.connection).values]


def _analysis(session: Session, name: str) -> str:
    return resolve(name, _analysis_names(session), "analysis")
